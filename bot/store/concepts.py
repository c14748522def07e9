"""Reading what a knowledge holds. Changes go through `bot.store.events`."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from sqlite3 import Row

import numpy as np
from sqlite_utils import Database

from bot.store.photos import as_vector


@dataclass(frozen=True)
class Concept:
    id: int
    name: str
    article: str
    #: What was said about it, by role: `alias`, `kind` or `note`.
    facts: dict[str, list[str]] = field(default_factory=dict)


def revision(db: Database, knowledge: int) -> int:
    """-1 once it has been erased."""
    row = db.execute("SELECT revision FROM knowledges WHERE id = ?", (knowledge,)).fetchone()
    return row[0] if row else -1


def advance_revision(db: Database, knowledge: int) -> int:
    db.execute("UPDATE knowledges SET revision = revision + 1 WHERE id = ?", (knowledge,))
    return revision(db, knowledge)


def knowledges(db: Database) -> list[int]:
    return [row[0] for row in db.execute("SELECT id FROM knowledges")]


def concepts(db: Database, knowledge: int) -> dict[int, Concept]:
    found = {
        row[0]: Concept(*row)
        for row in db.execute(
            "SELECT id, name, article FROM concepts WHERE knowledge_id = ? ORDER BY id",
            (knowledge,),
        )
    }
    for concept, role, text in db.execute(
        "SELECT concept_id, role, text FROM concepts JOIN facts ON concept_id = concepts.id"
        " WHERE knowledge_id = ? ORDER BY facts.id",
        (knowledge,),
    ):
        found[concept].facts.setdefault(role, []).append(text)
    return found


def vectors(db: Database, knowledge: int, encoder: str) -> Iterator[tuple[int, np.ndarray | None]]:
    """Every photo, oldest first, with its vector if this encoder has seen it."""
    for photo, blob in db.execute(
        "SELECT id, vector FROM photos LEFT JOIN embeddings ON photo_id = id AND encoder = ?"
        " WHERE knowledge_id = ? AND NOT removed ORDER BY id",
        (encoder, knowledge),
    ):
        yield photo, None if blob is None else as_vector(blob)


def labels(db: Database, knowledge: int) -> list[Row]:
    return db.execute(
        "SELECT labels.* FROM concepts JOIN labels ON concept_id = concepts.id"
        " WHERE knowledge_id = ?",
        (knowledge,),
    ).fetchall()


def labels_of_photo(db: Database, photo: int) -> list[Row]:
    return db.execute("SELECT * FROM labels WHERE photo_id = ?", (photo,)).fetchall()


def labels_of_concept(db: Database, concept: int) -> list[Row]:
    return db.execute(
        "SELECT * FROM labels WHERE concept_id = ? ORDER BY photo_id", (concept,)
    ).fetchall()


def has_examples(db: Database, concept: int) -> bool:
    found = db.execute("SELECT 1 FROM labels WHERE concept_id = ? AND truth = 1", (concept,))
    return found.fetchone() is not None


def facts_of(db: Database, concept: int) -> list[Row]:
    return db.execute("SELECT * FROM facts WHERE concept_id = ? ORDER BY id", (concept,)).fetchall()
