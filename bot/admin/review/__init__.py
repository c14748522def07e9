"""Reviewing conversations: the inbox, search and transcripts. `tutee logs` shares its queries."""
