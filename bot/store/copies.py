"""Copying the database for a backup, and readying a copy to take its place."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from sqlite_utils import Database

from bot.store import inbox
from bot.store.database import BUSY_SECONDS, Store


def copy(database: Path, target: Path) -> None:
    """One moment of it, less the messages in transit. Writers carry on meanwhile."""
    target.touch(mode=0o600)
    with (
        closing(sqlite3.connect(database, BUSY_SECONDS)) as source,
        closing(sqlite3.connect(target)) as new,
    ):
        source.backup(new)
        new.execute("PRAGMA secure_delete = ON")
        with new:
            drop_messages_in_transit(Database(new, execute_plugins=False))


def drop_messages_in_transit(db: Database) -> None:
    """By the time of a restore, these have been handled and sent."""
    waiting = "SELECT id FROM inbox WHERE payload IS NOT NULL OR item IS NOT NULL"
    db.execute("DELETE FROM outbox")
    db.execute("DELETE FROM unconfirmed")
    inbox.discard(db, [row[0] for row in db.execute(waiting).fetchall()])


def carry_over(db: Database, replaced: Path) -> int:
    """Take from the replaced database, if it can be read, what must never happen twice.

    Telegram offers its last updates again, and a page that is still open knows the old ids.
    Returns how many of its messages were still waiting for their turn.
    """
    if not replaced.exists():
        return 0
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(replaced)) as old:
        for row in old.execute("SELECT source, update_id, at FROM inbox WHERE payload IS NULL"):
            db.execute("INSERT OR IGNORE INTO inbox (source, update_id, at) VALUES (?, ?, ?)", row)
        for name, last in old.execute("SELECT name, seq FROM sqlite_sequence"):
            db.execute("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", (last, name))
        return old.execute("SELECT count(payload) FROM inbox WHERE NOT held").fetchone()[0]
    return 0


def damage(store: Store) -> str | None:
    """The first thing that SQLite finds wrong."""
    try:
        found = store.db.execute("PRAGMA quick_check(1)").fetchall()[0][0]
    except sqlite3.DatabaseError as error:
        return str(error)
    return None if found == "ok" else " ".join(found.split())
