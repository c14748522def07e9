"""What a participant's turns read and record."""

import json
import time
from collections import Counter
from collections.abc import Collection
from dataclasses import asdict, dataclass

from sqlite_utils import Database

from bot.activities.study.assignment import Sitting
from bot.store import concepts

#: A photo, a concept, and 1 for an example or 0 for a counter-example.
Label = tuple[int, int, int]


@dataclass(frozen=True)
class Query:
    """A test query, as `test_queries` describes it."""

    kind: str
    photos: tuple[int, ...]
    photo_id: int | None
    asked: str | None
    answer: str | None
    taught: bool
    truth: str | None = None
    correct: bool | None = None


def begin_sitting(
    db: Database, person: int, position: int, sitting: Sitting, knowledge: int
) -> None:
    db.execute(
        "INSERT INTO sittings (person_id, position, arm, class_set, knowledge_id, began_at)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (person, position, *sitting, knowledge, time.time()),
    )


def sitting(db: Database, person: int, position: int | None) -> int | None:
    row = db.execute(
        "SELECT id FROM sittings WHERE person_id = ? AND position = ?", (person, position)
    ).fetchone()
    return row[0] if row else None


def end_phase(db: Database, sitting: int, phase: str) -> None:
    column = {"learning": "taught_at", "testing": "tested_at"}[phase]
    query = f"UPDATE sittings SET {column} = ? WHERE id = ? AND {column} IS NULL"
    db.execute(query, (time.time(), sitting))


def labels(db: Database, knowledge: int) -> set[Label]:
    return {(r["photo_id"], r["concept_id"], r["truth"]) for r in concepts.labels(db, knowledge)}


def add_turn(
    db: Database,
    turn: int,
    person: int,
    sitting: int,
    phase: str,
    gained: Collection[Label],
    lost: Collection[Label],
) -> None:
    db.execute(
        "INSERT INTO study_turns VALUES (?, ?, ?, ?, ?, ?)",
        (turn, person, sitting, phase, json.dumps(sorted(gained)), json.dumps(sorted(lost))),
    )


def add_query(db: Database, turn: int, person: int, sitting: int, query: Query) -> None:
    db.execute(
        "INSERT INTO test_queries (person_id, sitting_id, turn_id, kind, photos, photo_id, asked,"
        " answer, truth, taught, correct) VALUES (:person, :sitting, :turn, :kind, :photos,"
        " :photo_id, :asked, :answer, :truth, :taught, :correct)",
        asdict(query) | {"photos": _key(query), "person": person, "sitting": sitting, "turn": turn},
    )


def was_asked(db: Database, sitting: int, query: Query) -> bool:
    found = db.execute(
        "SELECT 1 FROM test_queries WHERE sitting_id = ? AND kind = ? AND photos = ?"
        " AND asked IS ?",
        (sitting, query.kind, _key(query), query.asked),
    )
    return found.fetchone() is not None


def query_counts(db: Database, sitting: int | None) -> Counter[str]:
    rows = db.execute("SELECT kind FROM test_queries WHERE sitting_id = ?", (sitting,))
    return Counter(kind for (kind,) in rows)


def unjudged(db: Database, sitting: int) -> int | None:
    """The query that waits for the teacher's verdict."""
    return db.execute(
        "SELECT min(id) FROM test_queries WHERE sitting_id = ? AND correct IS NULL", (sitting,)
    ).fetchone()[0]


def judge(db: Database, query: int, correct: bool) -> None:
    db.execute("UPDATE test_queries SET correct = ? WHERE id = ?", (correct, query))


def add_answer(
    db: Database,
    person: int,
    sitting: int | None,
    moment: str,
    question: str,
    value: str | None,
    asked_at: float,
) -> None:
    now = time.time()
    db.execute(
        "INSERT INTO answers (person_id, sitting_id, moment, question, value, at, seconds)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        (person, sitting, moment, question, value, now, now - asked_at),
    )


def _key(query: Query) -> str:
    return json.dumps(sorted(query.photos))
