"""What was said: each turn and its replies.

A row of `turns` has these marks, each 0 or 1, set in the turn's own commit:

- `not_understood`: Tutee said that it did not follow, asked what was meant, or called the message
  beyond it. Never a button.
- `corrected`: this message contradicted an answer of Tutee's about a photo. It is on the correcting
  turn, once for an answer. A "no" to Tutee's own question is no correction.
- `undone`: this message took back a change.
- `failed`: the turn crashed, and `failures` has the reason.
- `waiting`: it ended on Tutee's open question, on a misunderstanding, or inside a study's protocol.
  A conversation whose last turn is so is abandoned after `conversations.ABANDONED_SECONDS`.
- `unprompted`: a reminder. The person said nothing, so leave it out of any count of messages.

`learned` is a JSON list of what it taught (see `lessons.of_events`). `corrected_intent` and
`corrected_names` (a JSON list) are NULL unless someone has said what was really meant.

`conversations` has a row for each chat, with its real `channel`, its `study` and its `purpose`.
Join it by `chat_id` and keep `purpose = 'live'` to leave out previews and simulations.
"""

import json
import time
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from sqlite_utils import Database

from bot.messages import Reply
from bot.store import conversations, lessons, search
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
    #: For a routine or a list of commands, each word's tag, with spaces between them.
    tags: str = ""
    #: Why Tutee asked, or kept quiet.
    why: str | None = None
    milliseconds: float | None = None
    not_understood: bool = False
    undone: bool = False
    failed: bool = False
    #: Whether a question of Tutee's is open.
    waiting: bool = False
    unprompted: bool = False


def open_turn(db: Database, ids: Ids) -> int:
    turn = db.execute(
        "INSERT INTO turns (chat_id, person_id, at, text) VALUES (?, ?, ?, '')",
        (ids.chat, ids.person, time.time()),
    ).lastrowid
    assert turn is not None
    return turn


def close_turn(db: Database, ids: Ids, turn: int, entry: Entry, said: Sequence[Reply]) -> None:
    fields: dict[str, Any] = dict(vars(entry))
    fields["learned"] = learned = _learned(db, turn)
    fields["corrected"] = lessons.correct_an_answer(db, ids.chat, turn, learned)
    fields["waiting"] = entry.waiting or entry.not_understood
    for (status,) in db.execute("SELECT status FROM participants WHERE chat_id = ?", (ids.chat,)):
        fields["waiting"] = status in ("active", "timed_out")
    for key in ("photos", "about", "names", "learned"):
        fields[key] = json.dumps(list(fields[key]), ensure_ascii=False)
    columns = ", ".join(f"{key} = :{key}" for key in fields)
    db.execute(f"UPDATE turns SET {columns} WHERE id = :id", fields | {"id": turn})
    for reply in said:
        db.execute(
            "INSERT INTO replies (turn_id, person_id, body) VALUES (?, ?, ?)",
            (turn, ids.person, json.dumps(reply.to_json(), ensure_ascii=False)),
        )
    conversations.follow(db, ids.chat, turn)
    search.index(db, turn, turn)


def add_unprompted(db: Database, ids: Ids, reply: Reply) -> int:
    """Log what Tutee says of its own accord. An abandoned conversation stays so."""
    query = "SELECT 1 FROM conversations WHERE chat_id = ? AND waiting AND last_turn > reviewed"
    waiting = db.execute(query, (ids.chat,)).fetchone() is not None
    turn = open_turn(db, ids)
    close_turn(db, ids, turn, Entry("", waiting=waiting, unprompted=True), [reply])
    return turn


def _learned(db: Database, turn: int) -> list[lessons.Lesson]:
    # Events have no index by turn, but this turn's are the newest.
    newest = db.query("SELECT * FROM events ORDER BY id DESC")
    its = list(takewhile(lambda event: event["turn_id"] == turn, newest))
    newest.close()
    return lessons.of_events(db, reversed(its))


def correct(db: Database, turn: int, intent: str, names: Sequence[str] | None = None) -> None:
    """Record what was really meant. What the chat was taught stays as it is."""
    db.execute(
        "UPDATE turns SET corrected_intent = ?, corrected_names = coalesce(?, corrected_names)"
        " WHERE id = ?",
        (intent, None if names is None else json.dumps(list(names), ensure_ascii=False), turn),
    )


def replies(db: Database, turn: int) -> list[Reply]:
    rows = db.execute("SELECT body FROM replies WHERE turn_id = ? ORDER BY id", (turn,))
    return [Reply.from_json(json.loads(row[0])) for row in rows]


def newest(db: Database) -> int:
    """The latest turn's id, or 0."""
    return db.execute("SELECT coalesce(max(id), 0) FROM turns").fetchone()[0]


def began(db: Database) -> float | None:
    """The time of the oldest turn."""
    return db.execute("SELECT (SELECT at FROM turns ORDER BY id LIMIT 1)").fetchone()[0]


def first_since(db: Database, moment: float) -> int:
    """The id that parts earlier turns from those at or after this moment. Ids follow time."""
    query = "SELECT at FROM turns WHERE id >= ? ORDER BY id LIMIT 1"
    ids = range(newest(db) + 1 if newest(db) else 0)
    return bisect_left(ids, moment, key=lambda turn: db.execute(query, (turn,)).fetchone()[0])
