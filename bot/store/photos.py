"""Stored photos, their embeddings, and the channel messages that carried them."""

from collections.abc import Iterable

import numpy as np
from sqlite_utils import Database

from bot.store.identities import Ids


def find(db: Database, knowledge: int, digest: str) -> int | None:
    row = db.execute(
        "SELECT id FROM photos WHERE knowledge_id = ? AND digest = ?", (knowledge, digest)
    ).fetchone()
    return row[0] if row else None


def digests(db: Database, knowledge: int) -> set[str]:
    rows = db.execute(
        "SELECT digest FROM photos WHERE knowledge_id = ? AND NOT removed", (knowledge,)
    )
    return {row[0] for row in rows}


def add(db: Database, ids: Ids, digest: str, jpeg: bytes) -> int:
    """Store a photo once: the same picture again gets the id it had."""
    if (known := find(db, ids.knowledge, digest)) is not None:
        db.execute("UPDATE photos SET removed = 0 WHERE id = ?", (known,))
        return known
    photo = db.execute(
        "INSERT INTO photos (knowledge_id, person_id, digest) VALUES (?, ?, ?)",
        (ids.knowledge, ids.person, digest),
    ).lastrowid
    assert photo is not None
    db.execute("INSERT INTO photo_files (photo_id, jpeg) VALUES (?, ?)", (photo, jpeg))
    return photo


def jpeg(db: Database, knowledge: int, photo: int) -> bytes | None:
    """A photo's bytes, only if it belongs to that knowledge."""
    row = db.execute(
        "SELECT jpeg FROM photos JOIN photo_files ON photo_id = id"
        " WHERE id = ? AND knowledge_id = ? AND NOT removed",
        (photo, knowledge),
    ).fetchone()
    return row[0] if row else None


def exists(db: Database, knowledge: int, photo: int) -> bool:
    found = db.execute(
        "SELECT 1 FROM photos WHERE id = ? AND knowledge_id = ? AND NOT removed", (photo, knowledge)
    )
    return found.fetchone() is not None


def set_vector(db: Database, photo: int, encoder: str, vector: np.ndarray) -> None:
    db.execute(
        "INSERT OR REPLACE INTO embeddings SELECT id, ?, ? FROM photos WHERE id = ?",
        (encoder, as_blob(vector), photo),
    )


def vector(db: Database, photo: int, encoder: str) -> np.ndarray | None:
    row = db.execute(
        "SELECT vector FROM embeddings WHERE photo_id = ? AND encoder = ?", (photo, encoder)
    ).fetchone()
    return as_vector(row[0]) if row else None


def as_blob(vector: np.ndarray) -> bytes:
    return vector.astype("<f4").tobytes()


def as_vector(blob: bytes) -> np.ndarray:
    return np.frombuffer(blob, "<f4")


def unencoded(db: Database, knowledge: int, encoder: str) -> list[int]:
    """Photos that this encoder has not seen, because another was in use when they came."""
    rows = db.execute(
        "SELECT id FROM photos WHERE knowledge_id = ? AND NOT removed AND NOT EXISTS"
        " (SELECT 1 FROM embeddings WHERE photo_id = id AND encoder = ?)",
        (knowledge, encoder),
    )
    return [row[0] for row in rows]


def link(db: Database, chat: int, ref: str, photos: Iterable[int]) -> None:
    """Remember which photos a channel's message held, for replies to it."""
    for photo in photos:
        db.execute(
            "INSERT OR IGNORE INTO photo_refs SELECT ?, ?, id, NULL FROM photos WHERE id = ?",
            (chat, ref, photo),
        )


def linked(db: Database, chat: int, ref: str) -> list[int]:
    rows = db.execute(
        "SELECT photo_id FROM photo_refs WHERE chat_id = ? AND ref = ? ORDER BY rowid", (chat, ref)
    )
    return [row[0] for row in rows]
