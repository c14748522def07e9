"""Lessons, their pictures and their answers in the store."""

import json
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from sqlite3 import Row

import numpy as np
from sqlite_utils import Database

from bot.activities.lesson.records import FIRST_PICTURE, Item, Lesson, Picture, Plan, Status, Trial
from bot.store.identities import Ids
from bot.store.photos import as_blob, as_vector


def add_lesson(db: Database, ids: Ids, source: str, plan: Plan) -> int:
    added = db.execute(
        "INSERT INTO lessons (person_id, chat_id, at, source, plan) VALUES (?, ?, ?, ?, ?)",
        (ids.person, ids.chat, time.time(), source, json.dumps(asdict(plan))),
    ).lastrowid
    assert added is not None
    return added


def lesson(db: Database, lesson_id: int) -> Lesson:
    chat, knowledge, source, plan, status = db.execute(
        "SELECT chat_id, knowledge_id, source, plan, status FROM lessons"
        " JOIN chats ON chats.id = chat_id WHERE lessons.id = ?",
        (lesson_id,),
    ).fetchone()
    return Lesson(lesson_id, chat, knowledge, source, Plan(**json.loads(plan)), status)


def lessons_of(db: Database, person: int, chat: int, status: Status | None = None) -> list[int]:
    """Oldest first."""
    rows = db.execute(
        "SELECT id FROM lessons WHERE person_id = ? AND chat_id = ?"
        " AND status = coalesce(?, status) ORDER BY id",
        (person, chat, status),
    )
    return [row[0] for row in rows]


def set_status(db: Database, lesson_id: int, status: Status) -> None:
    db.execute("UPDATE lessons SET status = ? WHERE id = ?", (status, lesson_id))


def add_trial(
    db: Database, person: int, asked: Picture, answer: str | None, spent: float | None, typed: bool
) -> None:
    db.execute(
        "INSERT INTO lesson_trials (lesson_id, person_id, at, phase, truth, number, answer,"
        " seconds, typed) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (asked.lesson, person, time.time(), asked.role, *asked.item, answer, spent, typed),
    )


def trials(db: Database, lesson_id: int) -> list[Trial]:
    """In the order in which they were answered."""
    found, counts = [], Counter[str]()
    for phase, number, truth, answer, seconds, typed, at in db.execute(
        "SELECT phase, number, truth, answer, seconds, typed, at FROM lesson_trials"
        " WHERE lesson_id = ? ORDER BY id",
        (lesson_id,),
    ):
        counts[phase] += 1
        found.append(Trial(phase, counts[phase], number, truth, answer, seconds, bool(typed), at))
    return found


def add_picture(db: Database, lesson_id: int, role: str, item: Item, digest: str = "") -> int:
    added = db.execute(
        "INSERT INTO lesson_pictures (lesson_id, role, class, number, digest)"
        " VALUES (?, ?, ?, ?, ?)",
        (lesson_id, role, *item, digest),
    ).lastrowid
    assert added is not None
    return FIRST_PICTURE + added


def picture(db: Database, picture_id: int) -> Picture | None:
    if not FIRST_PICTURE < picture_id < 2**63:
        return None
    return next(iter(_pictures(db, "id = ?", picture_id - FIRST_PICTURE)), None)


def pictures(db: Database, lesson_id: int) -> list[Picture]:
    return _pictures(db, "lesson_id = ?", lesson_id)


def carried_by(db: Database, ref: str) -> list[Picture]:
    return _pictures(db, "ref = ?", ref)


def link(db: Database, ref: str, shown: Iterable[int]) -> None:
    """Remember the message that showed them, so that a reply to it is never taken for teaching."""
    for each in shown:
        db.execute("UPDATE lesson_pictures SET ref = ? WHERE id = ?", (ref, each - FIRST_PICTURE))


def examples(db: Database, knowledge: int) -> list[Row]:
    """Each is a class's key and a photo. Every turn of a lesson reads them, so they stay rows."""
    return db.execute(
        "SELECT CAST(concept_id AS TEXT), photo_id FROM concepts"
        " JOIN labels ON concept_id = concepts.id"
        " WHERE knowledge_id = ? AND truth = 1 ORDER BY photo_id",
        (knowledge,),
    ).fetchall()


def gallery_vector(db: Database, encoder: str, digest: str) -> np.ndarray | None:
    row = db.execute(
        "SELECT vector FROM gallery_vectors WHERE encoder = ? AND digest = ?", (encoder, digest)
    ).fetchone()
    return as_vector(row[0]) if row else None


def keep_gallery_vectors(db: Database, encoder: str, vectors: dict[str, np.ndarray]) -> None:
    for digest, vector in vectors.items():
        db.execute(
            "INSERT OR REPLACE INTO gallery_vectors VALUES (?, ?, ?)",
            (encoder, digest, as_blob(vector)),
        )


def _pictures(db: Database, condition: str, value: object) -> list[Picture]:
    rows = db.execute(
        "SELECT id, lesson_id, role, class, number, digest FROM lesson_pictures"
        f" WHERE {condition} ORDER BY id",
        (value,),
    )
    return [
        Picture(FIRST_PICTURE + row, its_lesson, role, Item(key, number), digest)
        for row, its_lesson, role, key, number, digest in rows
    ]
