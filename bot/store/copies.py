"""Copying the database for a backup, and readying a copy to take its place."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from sqlite_utils import Database

from bot.store import inbox, keys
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
    """Take from the replaced database, if it can be read, what a restore must not undo.

    Telegram offers its last updates again, a page that is still open knows the old ids, and what
    admins have done stays done.
    Returns how many of its messages were still waiting for their turn.
    """
    waiting = 0
    if not replaced.exists():
        return waiting
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(replaced)) as old:
        for row in old.execute("SELECT source, update_id, at FROM inbox WHERE payload IS NULL"):
            db.execute("INSERT OR IGNORE INTO inbox (source, update_id, at) VALUES (?, ?, ?)", row)
        for name, last in old.execute("SELECT name, seq FROM sqlite_sequence"):
            db.execute("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", (last, name))
        [(waiting,)] = old.execute("SELECT count(payload) FROM inbox WHERE NOT held")
        # Another installation's hashes and pseudonyms would mean nothing here.
        if keys.digest(db, "") == keys.digest(Database(old, execute_plugins=False), ""):
            _carry_over_admins(db, old)
    return waiting


def _carry_over_admins(db: Database, old: sqlite3.Connection) -> None:
    """Either may be the later one, so each block stands unless the audit shows it lifted since."""
    entries = "SELECT at, account, action, subject FROM audit ORDER BY id"
    known = set(map(tuple, db.execute(entries)))
    db.conn.executemany(
        "INSERT INTO audit (at, account, action, subject) VALUES (?, ?, ?, ?)",
        [entry for entry in old.execute(entries) if entry not in known],
    )
    db.conn.executemany(
        "INSERT INTO blocks (digest, pseudonym, at, told) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (digest) DO UPDATE SET pseudonym = excluded.pseudonym, at = excluded.at,"
        " told = excluded.told WHERE excluded.at >= at",
        old.execute("SELECT digest, pseudonym, at, told FROM blocks ORDER BY id"),
    )
    db.execute(
        "DELETE FROM blocks WHERE at < (SELECT max(at) FROM audit"
        " WHERE action = 'unblocked' AND subject = pseudonym)"
    )


def damage(store: Store) -> str | None:
    """The first thing that SQLite finds wrong."""
    try:
        found = store.db.execute("PRAGMA quick_check(1)").fetchall()[0][0]
    except sqlite3.DatabaseError as error:
        return str(error)
    return None if found == "ok" else " ".join(found.split())
