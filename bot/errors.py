"""Errors whose text is meant for the person who ran the command."""


class TuteeError(Exception):
    """Something the operator can mend. The text names the cause and the remedy."""
