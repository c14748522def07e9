"""Messages, kept from the moment they arrive until their turn commits."""

import json
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlite_utils import Database

from bot.store.identities import Ids

# Longer than Telegram offers an update again (a day), and shorter than the quiet spell
# after which it may use the same id for a new one (a week).
REMEMBER_SECONDS = 3 * 24 * 3600
ALBUM_SECONDS = 600
HOLD_SECONDS = 24 * 3600

# The values of `held`: waiting for consent, and waiting since the request for it went out.
_HELD, _ASKED = 1, 2
_THEIRS = "person_id = ? AND chat_id = ? AND held"
_ONLY_THE_ID = (
    "UPDATE inbox SET chat_id = NULL, person_id = NULL, payload = NULL, held = 0,"
    " album = NULL, item = NULL, ref = NULL, caption = NULL"
)


@dataclass(frozen=True)
class Arrival:
    chat: int
    #: None for a group member whom we do not know, and who may not be talking to us.
    person: int | None
    payload: dict[str, Any]
    #: The album that it belongs to, and what that album's latecomers need to know of it.
    album: str | None = None
    item: dict[str, Any] | None = None
    #: For a photo: its message, and a digest by which to tell whether an edit changed it.
    ref: str | None = None
    caption: str | None = None


@dataclass(frozen=True)
class Stored:
    receipt: int
    chat: int
    payload: dict[str, Any]
    #: How many runs began its turn and died before the commit.
    tries: int


def note(db: Database, source: str, update_id: int) -> int | None:
    """Store an update's id alone. Returns its receipt, or None if it has been seen before."""
    cursor = db.execute(
        "INSERT OR IGNORE INTO inbox (source, update_id, at) VALUES (?, ?, ?)",
        (source, update_id, time.time()),
    )
    return cursor.lastrowid if cursor.rowcount else None


def keep(db: Database, receipt: int, new: Arrival) -> None:
    item = json.dumps(new.item) if new.item else None
    db.execute(
        "UPDATE inbox SET chat_id = :chat, person_id = :person, payload = :payload,"
        " album = :album, item = :item, ref = :ref, caption = :caption WHERE id = :id",
        vars(new) | {"payload": json.dumps(new.payload), "item": item, "id": receipt},
    )


def waiting(db: Database, source: str) -> list[Stored]:
    """What has yet to have its turn, in order, less what waits for a consent that was asked for."""
    return _stored(
        db,
        "source = ? AND NOT (held AND EXISTS (SELECT 1 FROM inbox AS other"
        " WHERE other.person_id = inbox.person_id AND other.chat_id = inbox.chat_id"
        " AND other.held = ?))",
        (source, _ASKED),
    )


def backlog(db: Database, person: int) -> int:
    query = "SELECT count(*) FROM inbox WHERE person_id = ? AND (payload IS NULL) = 0"
    return db.execute(query, (person,)).fetchone()[0]


def unhandled(db: Database, receipt: int) -> bool:
    found = db.execute("SELECT 1 FROM inbox WHERE id = ? AND payload IS NOT NULL", (receipt,))
    return found.fetchone() is not None


def begin(db: Database, receipts: Iterable[int], person: int) -> None:
    """Count an attempt before it is made, because one that kills the process leaves no trace."""
    for receipt in receipts:
        db.execute(
            "UPDATE inbox SET tries = tries + 1, held = 0, person_id = ? WHERE id = ?",
            (person, receipt),
        )


def mark_handled(db: Database, receipts: Iterable[int]) -> None:
    for receipt in receipts:
        db.execute("UPDATE inbox SET payload = NULL WHERE id = ?", (receipt,))
        db.execute(f"{_ONLY_THE_ID} WHERE id = ? AND ref IS NULL AND album IS NULL", (receipt,))


def discard(db: Database, receipts: Iterable[int]) -> None:
    for receipt in receipts:
        db.execute(f"{_ONLY_THE_ID} WHERE id = ?", (receipt,))


def hold(db: Database, receipts: Iterable[int], ids: Ids) -> None:
    """Put messages by until their sender has consented."""
    for receipt in receipts:
        db.execute(
            "UPDATE inbox SET held = ?, person_id = ? WHERE id = ?", (_HELD, ids.person, receipt)
        )


def mark_asked(db: Database, ids: Ids) -> None:
    db.execute(f"UPDATE inbox SET held = ? WHERE {_THEIRS}", (_ASKED, ids.person, ids.chat))


def release(db: Database, source: str, ids: Ids) -> list[Stored]:
    """End the wait of a person's messages in a chat, and return them in order."""
    expire_held(db)
    theirs = (source, ids.person, ids.chat)
    released = _stored(db, f"source = ? AND {_THEIRS}", theirs)
    db.execute(f"UPDATE inbox SET held = 0 WHERE source = ? AND {_THEIRS}", theirs)
    return released


def discard_held(db: Database, ids: Ids) -> None:
    db.execute(f"{_ONLY_THE_ID} WHERE {_THEIRS}", (ids.person, ids.chat))


def handled_items(db: Database, album: str) -> list[dict[str, Any]]:
    """The items of an album that have already had their turn."""
    rows = db.execute(
        "SELECT item FROM inbox WHERE album = ? AND payload IS NULL AND item IS NOT NULL"
        " ORDER BY id",
        (album,),
    )
    return [json.loads(row[0]) for row in rows]


def caption(db: Database, chat: int | None, ref: str) -> str | None:
    """The digest of a photo's message as we last saw it, if we kept the message."""
    recent = db.execute("SELECT caption FROM inbox WHERE ref = ? ORDER BY id DESC", (ref,))
    older = "SELECT caption FROM photo_refs WHERE chat_id = ? AND ref = ? AND caption IS NOT NULL"
    row = recent.fetchone() or db.execute(older, (chat, ref)).fetchone()
    return row[0] if row else None


def captions(db: Database, album: str) -> dict[str, str]:
    """The same for each item of an album."""
    rows = db.execute(
        "SELECT ref, caption FROM inbox WHERE album = ? AND ref IS NOT NULL ORDER BY id", (album,)
    )
    return {row[0]: row[1] for row in rows}


def expire(db: Database) -> None:
    """Clear old ids, messages held in vain, and albums too old to get any more items."""
    expire_held(db)
    db.execute(
        "UPDATE inbox SET item = NULL WHERE album IN"
        " (SELECT album FROM inbox WHERE item IS NOT NULL GROUP BY album"
        "  HAVING max(at) < ? AND count(payload) = 0)",
        (time.time() - ALBUM_SECONDS,),
    )
    forget_old(db)


def expire_held(db: Database) -> None:
    db.execute(
        f"{_ONLY_THE_ID} WHERE payload IS NOT NULL AND held AND at < ?",
        (time.time() - HOLD_SECONDS,),
    )


def forget_old(db: Database) -> None:
    oldest = time.time() - REMEMBER_SECONDS
    for row in db.execute(
        "SELECT caption, chat_id, ref FROM inbox WHERE at < ? AND payload IS NULL ORDER BY at",
        (oldest,),
    ).fetchall():
        db.execute("UPDATE photo_refs SET caption = ? WHERE chat_id = ? AND ref = ?", tuple(row))
    db.execute("DELETE FROM inbox WHERE at < ? AND payload IS NULL", (oldest,))


def _stored(db: Database, condition: str, values: Sequence[object]) -> list[Stored]:
    rows = db.execute(
        "SELECT id, chat_id, payload, tries FROM inbox"
        f" WHERE payload IS NOT NULL AND {condition} ORDER BY id",
        values,
    )
    return [Stored(row[0], row[1], json.loads(row[2]), row[3]) for row in rows]
