"""What the overview and a chat's page read from the store."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from sqlite3 import Row
from typing import Any

import numpy as np
from sqlite_utils import Database

from bot.store import lessons, log

# SQLite has no percentiles, and one string is far quicker to hand over than a row a turn.
_USE = """
SELECT count(*), total(not_understood OR (NOT pressed AND text != '')),
    total(not_understood), total(corrected), json_group_array(DISTINCT chat_id),
    group_concat(CAST(1000 * milliseconds AS INTEGER))
FROM (
    SELECT turns.* FROM turns CROSS JOIN conversations USING (chat_id)
    WHERE turns.id >= :low AND turns.id < :high AND purpose = 'live' AND :channel IN ('', channel)
    AND NOT unprompted
)
"""
_CORRECTING = """
FROM turns WHERE chat_id = :chat AND corrected
AND (:sitting IS NULL OR id IN (SELECT turn_id FROM study_turns WHERE sitting_id = :sitting))
"""
_UNNAMED = """
FROM photos WHERE knowledge_id = ? AND NOT removed
AND NOT EXISTS (SELECT 1 FROM labels WHERE photo_id = photos.id AND truth)
"""


@dataclass(frozen=True)
class Use:
    """What happened in a span of time."""

    messages: int
    #: The messages with words. A button or a bare photo cannot be misunderstood.
    typed: int
    not_understood: int
    corrected: int
    chats: int
    #: In milliseconds. None without a message.
    median: float | None
    slow: float | None

    @property
    def percent_not_understood(self) -> float | None:
        return 100 * self.not_understood / self.typed if self.typed else None


@dataclass(frozen=True)
class Subject:
    """A chat's knowledge: for a participant, that of one arm."""

    chat: int
    knowledge: int
    sitting: int | None = None
    arm: str | None = None


def use(db: Database, edges: Sequence[float], channel: str = "") -> tuple[list[Use], Use]:
    """Real people's turns between each edge and the next, and over the whole."""
    spans, every_chat, every_time = [], set(), []
    totals = np.zeros(4, int)
    for low, high in pairwise(log.first_since(db, edge) for edge in edges):
        row = db.execute(_USE, {"low": low, "high": high, "channel": channel}).fetchone()
        counts, chats = np.array(row[:4], int), json.loads(row[4])
        times = np.fromstring(row[5] or "", np.int64, sep=",") / 1000
        spans.append(_use(counts, len(chats), times))
        totals += counts
        every_chat.update(chats)
        every_time.append(times)
    return spans, _use(totals, len(every_chat), np.concatenate(every_time))


def _use(counts: np.ndarray, chats: int, times: np.ndarray) -> Use:
    median, slow = np.percentile(times, [50, 95]).tolist() if len(times) else (None, None)
    messages, typed, not_understood, corrected = counts.tolist()
    return Use(messages, typed, not_understood, corrected, chats, median, slow)


def channels(db: Database) -> list[str]:
    query = "SELECT DISTINCT channel FROM conversations WHERE purpose = 'live' ORDER BY channel"
    return [channel for (channel,) in db.execute(query)]


def subjects(db: Database, chat: int) -> list[Subject]:
    """One for each arm that a participant has begun, in order. Empty if there is no such chat."""
    rows = db.execute(
        "SELECT chats.id, coalesce(sittings.knowledge_id, chats.knowledge_id), sittings.id, arm"
        " FROM chats LEFT JOIN participants ON chat_id = chats.id"
        " LEFT JOIN sittings USING (person_id) WHERE chats.id = ? ORDER BY position",
        (chat,),
    )
    return [Subject(*row) for row in rows]


def label_counts(db: Database, knowledge: int) -> dict[int, tuple[int, int]]:
    """Each concept's number of examples, and of counter-examples."""
    rows = db.execute(
        "SELECT concepts.id, total(truth), total(NOT truth) FROM concepts"
        " LEFT JOIN labels ON concept_id = concepts.id WHERE knowledge_id = ? GROUP BY concepts.id",
        (knowledge,),
    )
    return {concept: (int(examples), int(denied)) for concept, examples, denied in rows}


def labelled(db: Database, concept: int, truth: bool, most: int, skip: int = 0) -> list[int]:
    """A concept's examples or counter-examples, newest first."""
    rows = db.execute(
        "SELECT photo_id FROM labels WHERE concept_id = ? AND truth = ?"
        " ORDER BY photo_id DESC LIMIT ? OFFSET ?",
        (concept, truth, most, skip),
    )
    return [photo for (photo,) in rows]


def count_unnamed(db: Database, knowledge: int) -> int:
    return db.execute(f"SELECT count(*) {_UNNAMED}", (knowledge,)).fetchone()[0]


def unnamed(db: Database, knowledge: int, most: int, skip: int) -> list[int]:
    query = f"SELECT id {_UNNAMED} ORDER BY id DESC LIMIT ? OFFSET ?"
    return [photo for (photo,) in db.execute(query, (knowledge, most, skip))]


def photo(db: Database, photo_id: int) -> dict[str, Any]:
    """Whether it is still held, its name, and the names that it was denied."""
    rows: list[Row] = db.execute(
        "SELECT name, truth FROM photos LEFT JOIN labels ON photo_id = photos.id"
        " LEFT JOIN concepts ON concepts.id = concept_id WHERE photos.id = ? AND NOT removed",
        (photo_id,),
    ).fetchall()
    return {
        "id": photo_id,
        "held": bool(rows),
        "name": next((name for name, truth in rows if truth), None),
        "denied": [name for name, truth in rows if truth == 0],
    }


def count_corrections(db: Database, subject: Subject) -> int:
    return db.execute(f"SELECT count(*) {_CORRECTING}", vars(subject)).fetchone()[0]


def corrections(db: Database, subject: Subject, most: int, skip: int) -> list[dict[str, Any]]:
    """The turns that corrected an answer, newest first, each with the answers that it did."""
    turns = db.execute(
        f"SELECT id, at, learned {_CORRECTING} ORDER BY id DESC LIMIT :most OFFSET :skip",
        vars(subject) | {"most": most, "skip": skip},
    ).fetchall()
    return [
        {
            "turn": turn,
            "at": at,
            "answers": [
                {"photo": photo(db, about), "answer": answer, "lesson": lesson}
                for about, answer, lesson in lessons.contradicted(
                    db, subject.chat, turn, json.loads(learned)
                )
            ],
        }
        for turn, at, learned in turns
    ]
