"""Whom the admins have blocked, as keyed hashes, so that erasing oneself does not lift a block."""

import time
from sqlite3 import Row

from sqlite_utils import Database

from bot.store import inbox, keys, participants, personal, reminders

#: The others are the owner's own.
CHANNELS = ("telegram", participants.CHANNEL)


def add(db: Database, person: int, pseudonym: str) -> None:
    """What they have sent and is still waiting goes unread."""
    db.execute(
        "INSERT OR IGNORE INTO blocks (digest, pseudonym, at) VALUES (?, ?, ?)",
        (_digest(db, *_outside_address(db, person)), pseudonym, time.time()),
    )
    reminders.stop(db, person)
    waiting = "SELECT id FROM inbox WHERE person_id = ? AND payload IS NOT NULL"
    inbox.discard(db, [row[0] for row in db.execute(waiting, (person,)).fetchall()])


def stop_reminders(db: Database) -> None:
    """Of all who are blocked, for blocks that did not come through `add`."""
    for (person,) in db.execute("SELECT DISTINCT person_id FROM reminders").fetchall():
        if of_person(db, person):
            reminders.stop(db, person)


def remove(db: Database, block: int) -> None:
    db.execute("DELETE FROM blocks WHERE id = ?", (block,))


def find(db: Database, channel: str, address: str) -> Row | None:
    query = "SELECT * FROM blocks WHERE digest = ?"
    return db.execute(query, (_digest(db, channel, address),)).fetchone()


def of_person(db: Database, person: int) -> Row | None:
    return find(db, *_outside_address(db, person))


def every(db: Database) -> list[Row]:
    return db.execute("SELECT * FROM blocks ORDER BY id DESC").fetchall()


def mark_told(db: Database, block: int) -> bool:
    """True the first time."""
    told = db.execute("UPDATE blocks SET told = 1 WHERE id = ? AND NOT told", (block,))
    return bool(told.rowcount)


def _outside_address(db: Database, person: int) -> tuple[str, str]:
    """A participant's own address is new in every study."""
    participant = participants.of_person(db, person)
    if participant and participant.outside_id:
        return participant.channel, participant.outside_id
    return personal.address(db, person)


def _digest(db: Database, channel: str, address: str) -> str:
    return keys.digest(db, f"block {channel}:{address}")
