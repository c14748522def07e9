"""Channels translate between their own messages and ours, and do nothing else."""
