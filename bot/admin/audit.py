"""The log of what accounts did. An entry holds pseudonyms and ids, never a person's words."""

from bot.admin.queries import add_audit as record

__all__ = ["record"]
