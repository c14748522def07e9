"""Pilots a study with simulated teachers, who talk through the real dialogue."""
