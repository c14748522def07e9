"""Everything with a user, a socket or a database."""
