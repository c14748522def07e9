"""People under their pseudonyms, blocking and erasing them, and invites."""
