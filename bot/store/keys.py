"""Hashes that nobody can compute without this database."""

from sqlite_utils import Database

from bot.store import ledger


def digest(db: Database, subject: str) -> str:
    key = db.execute("SELECT value FROM settings WHERE key = 'pseudonym_key'").fetchone()[0]
    return ledger.digest(key.encode(), subject)
