"""Routines: taught in plain words, kept as typed trees, and walked step by step."""
