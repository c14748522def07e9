"""What was said: each turn and its replies."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlite_utils import Database

from bot.messages import Reply
from bot.store.identities import Ids


@dataclass(frozen=True)
class Entry:
    """What a turn turned out to be."""

    text: str
    photos: Sequence[int] = ()
    #: Earlier photos that the message replied to.
    about: Sequence[int] = ()
    pressed: bool = False
    intent: str | None = None
    confidence: float | None = None
    names: Sequence[str] = ()
    #: Why Tutee asked, or kept quiet.
    why: str | None = None
    milliseconds: float | None = None


def open_turn(db: Database, ids: Ids) -> int:
    turn = db.execute(
        "INSERT INTO turns (chat_id, person_id, at, text) VALUES (?, ?, ?, '')",
        (ids.chat, ids.person, time.time()),
    ).lastrowid
    assert turn is not None
    return turn


def close_turn(db: Database, ids: Ids, turn: int, entry: Entry, said: Sequence[Reply]) -> None:
    fields: dict[str, Any] = dict(vars(entry))
    for key in ("photos", "about", "names"):
        fields[key] = json.dumps(list(fields[key]), ensure_ascii=False)
    columns = ", ".join(f"{key} = :{key}" for key in fields)
    db.execute(f"UPDATE turns SET {columns} WHERE id = :id", fields | {"id": turn})
    for reply in said:
        db.execute(
            "INSERT INTO replies (turn_id, person_id, body) VALUES (?, ?, ?)",
            (turn, ids.person, json.dumps(reply.to_json(), ensure_ascii=False)),
        )


def correct(db: Database, turn: int, intent: str) -> None:
    db.execute("UPDATE turns SET corrected_intent = ? WHERE id = ?", (intent, turn))


def replies(db: Database, turn: int) -> list[Reply]:
    rows = db.execute("SELECT body FROM replies WHERE turn_id = ? ORDER BY id", (turn,))
    return [Reply.from_json(json.loads(row[0])) for row in rows]
