"""The truth: one SQLite file. Each module holds the queries for a few of its tables."""

from bot.store.database import Store

__all__ = ["Store"]
