"""Raw updates, kept from the moment they arrive until their turn commits."""

import json
import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sqlite_utils import Database

# Longer than Telegram offers an update again (a day), and shorter than the quiet spell
# after which it may use the same id for a new one (a week).
REMEMBER_SECONDS = 3 * 24 * 3600
ALBUM_SECONDS = 600


@dataclass(frozen=True)
class Arrival:
    update_id: int
    #: None for an update that needs no turn, which leaves only its id.
    payload: dict[str, Any] | None
    #: The album that it belongs to, and what that album's latecomers need to know of it.
    album: str | None = None
    item: dict[str, Any] | None = None


def add(db: Database, source: str, arrivals: Iterable[Arrival]) -> list[int | None]:
    """Store a batch. Returns each one's receipt, or None if it has been seen before."""
    now = time.time()
    db.execute("DELETE FROM inbox WHERE at < ? AND payload IS NULL", (now - REMEMBER_SECONDS,))
    receipts = []
    for new in arrivals:
        cursor = db.execute(
            "INSERT OR IGNORE INTO inbox (source, update_id, at, payload, album, item)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            (source, new.update_id, now, _dump(new.payload), new.album, _dump(new.item)),
        )
        receipts.append(cursor.lastrowid if cursor.rowcount else None)
    return receipts


def waiting(db: Database, source: str) -> list[tuple[int, dict[str, Any]]]:
    """The receipt and payload of every unhandled update, in order of arrival."""
    rows = db.execute(
        "SELECT id, payload FROM inbox WHERE source = ? AND payload IS NOT NULL ORDER BY id",
        (source,),
    )
    return [(receipt, json.loads(payload)) for receipt, payload in rows]


def mark_handled(db: Database, receipts: Iterable[int]) -> None:
    for receipt in receipts:
        db.execute("UPDATE inbox SET payload = NULL WHERE id = ?", (receipt,))


def discard(db: Database, receipts: Iterable[int]) -> None:
    """Keep nothing but the id of updates that turned out to be meant for someone else."""
    for receipt in receipts:
        db.execute(
            "UPDATE inbox SET payload = NULL, album = NULL, item = NULL WHERE id = ?", (receipt,)
        )


def handled_items(db: Database, album: str) -> list[dict[str, Any]]:
    """The items of an album that have already had their turn."""
    rows = db.execute(
        "SELECT item FROM inbox WHERE album = ? AND payload IS NULL ORDER BY id", (album,)
    )
    return [json.loads(row[0]) for row in rows]


def forget_albums(db: Database) -> None:
    """Clear what is kept of albums that are too old to get any more items."""
    db.execute(
        "UPDATE inbox SET album = NULL, item = NULL WHERE album IN"
        " (SELECT album FROM inbox WHERE album IS NOT NULL GROUP BY album"
        "  HAVING max(at) < ? AND count(payload) = 0)",
        (time.time() - ALBUM_SECONDS,),
    )


def _dump(value: dict[str, Any] | None) -> str | None:
    return None if value is None else json.dumps(value)
