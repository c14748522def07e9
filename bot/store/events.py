"""Teaching as a list of events, each with the rows it changed, so that any can be undone."""

import json
import time
from dataclasses import dataclass, field
from typing import Any, Literal

from sqlite_utils import Database

from bot.store.identities import Ids

UNDO_TURNS = 20
UNDO_SECONDS = 24 * 3600

Table = Literal["concepts", "facts", "labels", "photos", "routines"]
Row = dict[str, Any]
#: A row before and after. None before is an insert, and None after a deletion.
Change = tuple[Table, Row | None, Row | None]


class Overtaken(Exception):
    """What a turn changed has been changed again by someone else."""


@dataclass
class Event:
    kind: str
    concept: int | None = None
    photo: int | None = None
    changes: list[Change] = field(default_factory=list)


@dataclass
class Edit:
    """Builds an event, applying each change as it is made."""

    db: Database
    ids: Ids
    event: Event

    def insert(self, table: Table, **fields: Any) -> int:
        row = _put(self.db, table, None, fields | {"person_id": self.ids.person})
        self.event.changes.append((table, None, _get(self.db, table, row)))
        return row

    def update(self, table: Table, row: int, **fields: Any) -> None:
        before = _get(self.db, table, row)
        assert before is not None
        _put(self.db, table, before, before | fields)
        self.event.changes.append((table, before, before | fields))

    def delete(self, table: Table, row: int) -> None:
        before = _get(self.db, table, row)
        _put(self.db, table, before, None)
        self.event.changes.append((table, before, None))

    def record(self, turn: int) -> None:
        event = self.event
        self.db.execute(
            "INSERT INTO events (knowledge_id, person_id, turn_id, at, kind, concept_id, photo_id,"
            " changes) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(self.ids.knowledge, self.ids.person, turn, time.time()),
                *(event.kind, event.concept, event.photo, json.dumps(event.changes)),
            ),
        )


def last_undoable(db: Database, ids: Ids) -> int | None:
    """The turn of this person's latest change that can still be undone."""
    return db.execute(
        "SELECT max(turn_id) FROM events"
        " WHERE knowledge_id = ? AND person_id = ? AND changes IS NOT NULL AND NOT undone"
        " AND at > ?",
        (ids.knowledge, ids.person, time.time() - UNDO_SECONDS),
    ).fetchone()[0]


def undo(db: Database, knowledge: int, turn: int, again: bool = False) -> list[Event]:
    """Take back all of a turn's events, or none; or, `again`, put them back. Returns them."""
    rows = db.execute(
        "SELECT * FROM events WHERE knowledge_id = ? AND turn_id = ? AND changes IS NOT NULL"
        " AND undone = ? ORDER BY id",
        (knowledge, turn, again),
    ).fetchall()
    events = []
    with db.atomic():
        for row in rows if again else reversed(rows):
            changes: list[Change] = json.loads(row["changes"])
            for table, before, after in changes if again else reversed(changes):
                _revert(db, table, *((after, before) if again else (before, after)))
            db.execute("UPDATE events SET undone = ? WHERE id = ?", (not again, row["id"]))
            events.append(Event(row["kind"], row["concept_id"], row["photo_id"], changes))
    return events if again else events[::-1]


def lapse(db: Database, knowledge: int) -> None:
    """End undo for old events, and really delete the photos that they had removed."""
    oldest = db.execute(
        "SELECT DISTINCT turn_id FROM events WHERE knowledge_id = ? AND changes IS NOT NULL"
        " ORDER BY turn_id DESC LIMIT 1 OFFSET ?",
        (knowledge, UNDO_TURNS),
    ).fetchone()
    lapsed = db.execute(
        "SELECT id, changes FROM events"
        " WHERE knowledge_id = ? AND changes IS NOT NULL AND (turn_id <= ? OR at <= ?)",
        (knowledge, oldest[0] if oldest else 0, time.time() - UNDO_SECONDS),
    ).fetchall()
    for event, changes in lapsed:
        db.execute("UPDATE events SET changes = NULL WHERE id = ?", (event,))
        for table, _, after in json.loads(changes):
            # The mark is the turn that removed it, in case it came back and was removed again.
            if table == "photos" and after["removed"]:
                db.execute(
                    "DELETE FROM photos WHERE id = ? AND removed = ?",
                    (after["id"], after["removed"]),
                )


def lapse_all(db: Database) -> None:
    due = db.execute(
        "SELECT DISTINCT knowledge_id FROM events WHERE changes IS NOT NULL AND at <= ?",
        (time.time() - UNDO_SECONDS,),
    ).fetchall()
    for (knowledge,) in due:
        lapse(db, knowledge)


def _revert(db: Database, table: Table, before: Row | None, after: Row | None) -> None:
    now = _get(db, table, (before or after or {})["id"])
    if now == before:
        return
    if now != after:
        raise Overtaken
    try:
        _put(db, table, after, before)
    except db.conn.IntegrityError as error:
        raise Overtaken from error


def _get(db: Database, table: Table, row: int) -> Row | None:
    found = db.execute(f"SELECT * FROM {table} WHERE id = ?", (row,)).fetchone()
    return dict(found) if found else None


def _put(db: Database, table: Table, old: Row | None, new: Row | None) -> int:
    if new is None:
        assert old is not None
        db.execute(f"DELETE FROM {table} WHERE id = :id", old)
        return old["id"]
    if old is None:
        values = ", ".join(f":{column}" for column in new)
        return (
            db.execute(f"INSERT INTO {table} ({', '.join(new)}) VALUES ({values})", new).lastrowid
            or 0
        )
    columns = ", ".join(f"{column} = :{column}" for column in new if column != "id")
    db.execute(f"UPDATE {table} SET {columns} WHERE id = :id", new)
    return new["id"]
