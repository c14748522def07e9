"""The sentences that admins have labelled for training, and the replies that they have fixed."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass
from sqlite3 import Row

from sqlite_utils import Database


@dataclass(frozen=True)
class Example:
    id: int
    text: str
    intent: str
    #: None leaves it to the model to find them.
    names: tuple[str, ...] | None
    source: str
    turn_id: int | None
    #: Where it was said. None for an admin's own.
    channel: str | None


def said(db: Database, turn: int) -> Row | None:
    """A turn's `text`, `intent`, `pressed`, `person_id`, `chat_id` and `channel`."""
    return db.execute(
        "SELECT text, intent, pressed, person_id, chat_id, channel FROM turns"
        " JOIN chats ON chats.id = chat_id WHERE turns.id = ?",
        (turn,),
    ).fetchone()


def keep_turn(db: Database, turn: int, intent: str, names: Sequence[str] | None) -> None:
    db.execute(
        "INSERT INTO training_examples (at, text, intent, names, source, person_id, chat_id,"
        " turn_id) SELECT ?, text, ?, ?, 'donated', person_id, chat_id, id FROM turns WHERE id = ?"
        " ON CONFLICT (turn_id) DO UPDATE SET intent = excluded.intent, names = excluded.names",
        (time.time(), intent, _as_json(names), turn),
    )


def keep_written(
    db: Database, text: str, intent: str, names: Sequence[str] | None, source: str
) -> int:
    """The same sentence again takes the new label, and keeps its id."""
    for earlier in _select(db, "person_id IS NULL AND text = ?", text):
        db.execute(
            "UPDATE training_examples SET intent = ?, names = ? WHERE id = ?",
            (intent, _as_json(names), earlier.id),
        )
        return earlier.id
    example = db.execute(
        "INSERT INTO training_examples (at, text, intent, names, source) VALUES (?, ?, ?, ?, ?)",
        (time.time(), text, intent, _as_json(names), source),
    ).lastrowid
    assert example is not None
    return example


def drop(db: Database, example: int) -> None:
    db.execute("DELETE FROM training_examples WHERE id = ?", (example,))


def of_turn(db: Database, turn: int) -> Example | None:
    return next(iter(_select(db, "turn_id = ?", turn)), None)


def every(db: Database) -> list[Example]:
    return _select(db, "1 ORDER BY e.id")


def of_version(db: Database, version: int) -> list[Example]:
    used = "SELECT example_id FROM trained_on WHERE version_id = ?"
    return _select(db, f"e.id IN ({used}) ORDER BY e.id", version)


def newest(db: Database, label: str | None, skip: int, limit: int) -> list[Example]:
    condition = "intent = coalesce(?, intent) ORDER BY e.id DESC LIMIT ? OFFSET ?"
    return _select(db, condition, label, limit, skip)


def counts(db: Database) -> dict[str, int]:
    rows = db.execute("SELECT intent, count(*) FROM training_examples GROUP BY intent")
    return dict(map(tuple, rows))


def replies(db: Database) -> dict[str, str]:
    return dict(map(tuple, db.execute("SELECT label, text FROM fixed_replies")))


def set_reply(db: Database, label: str, text: str) -> None:
    """An empty text removes it."""
    db.execute("DELETE FROM fixed_replies WHERE label = ?", (label,))
    if text:
        db.execute("INSERT INTO fixed_replies VALUES (?, ?)", (label, text))


def _as_json(names: Sequence[str] | None) -> str | None:
    return None if names is None else json.dumps(list(names), ensure_ascii=False)


def _select(db: Database, condition: str, *values: object) -> list[Example]:
    rows = db.execute(
        "SELECT e.id, text, intent, names, source, turn_id, channel FROM training_examples e"
        f" LEFT JOIN chats ON chats.id = chat_id WHERE {condition}",
        values,
    )
    return [
        Example(number, text, intent, names and tuple(json.loads(names)), *rest)
        for number, text, intent, names, *rest in rows
    ]
