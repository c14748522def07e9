"""Studies: their design, taking part, simulation and results.

The activity itself is in `activity`, so that commands which need no dialogue start quickly.
"""
