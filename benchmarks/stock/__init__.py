"""The bot that one would build from stock parts, to time Tutee against. See docs/speed.md."""
