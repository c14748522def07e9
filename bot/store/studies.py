"""Frozen studies: each one's design, gallery, language model and learned policies."""

import json
import secrets
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np
from sqlite_utils import Database

from bot.store.photos import as_blob, as_vector

Purpose = Literal["live", "preview", "simulated"]

#: Far from "the second one" and "except 4", so a number in a sentence is plainly the gallery's.
FIRST_NUMBER = 101


@dataclass(frozen=True)
class Study:
    id: int
    name: str
    purpose: Purpose
    #: As JSON.
    design: str
    code: str
    secret: str
    language: str
    encoders: dict[str, str]
    #: Of the code, when it was frozen.
    version: str
    opened_at: float
    closed_at: float | None
    #: When its retrained model had to give way to the shipped one, if ever.
    language_replaced_at: float | None = None


@dataclass(frozen=True)
class GalleryPhoto:
    class_name: str
    digest: str
    jpeg: bytes
    #: By preset.
    vectors: dict[str, np.ndarray]


def add(
    db: Database,
    name: str,
    purpose: Purpose,
    design: str,
    language: str,
    encoders: dict[str, str],
    version: str,
) -> Study:
    keys = (f"study-{secrets.token_hex(10)}", secrets.token_hex(20))
    study = db.execute(
        "INSERT INTO studies (name, purpose, design, code, secret, language, encoders, version,"
        " opened_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (name, purpose, design, *keys, language, json.dumps(encoders), version, time.time()),
    ).lastrowid
    assert study is not None
    return get(db, study)


def add_gallery(db: Database, study: int, gallery: Iterable[GalleryPhoto]) -> None:
    for number, photo in enumerate(gallery, FIRST_NUMBER):
        db.execute(
            "INSERT INTO study_photos VALUES (?, ?, ?, ?, ?)",
            (study, number, photo.class_name, photo.digest, photo.jpeg),
        )
        for preset, vector in photo.vectors.items():
            db.execute(
                "INSERT INTO study_vectors VALUES (?, ?, ?, ?)",
                (study, preset, number, as_blob(vector)),
            )


def add_policies(db: Database, study: int, weights: Mapping[str, bytes]) -> None:
    for name, each in weights.items():
        db.execute("INSERT INTO study_policies VALUES (?, ?, ?)", (study, name, each))


def policies(db: Database, study: int) -> dict[str, bytes]:
    """The weights of each learned policy, by what the design calls it."""
    rows = db.execute("SELECT name, weights FROM study_policies WHERE study_id = ?", (study,))
    return dict(map(tuple, rows))


def delete(db: Database, study: int) -> None:
    """Its participants must have gone."""
    db.execute("DELETE FROM studies WHERE id = ?", (study,))
    drop_unused_languages(db)


def drop_unused_languages(db: Database) -> None:
    db.execute(
        "DELETE FROM language_models WHERE name NOT IN (SELECT language FROM studies)"
        " AND NOT EXISTS (SELECT 1 FROM model_versions"
        "  WHERE name IN (model_versions.archive, base))"
    )


def set_closed(db: Database, study: int, closed: bool) -> None:
    at = time.time() if closed else None
    db.execute("UPDATE studies SET closed_at = ? WHERE id = ?", (at, study))


def get(db: Database, study: int) -> Study:
    [found] = _select(db, "id = ?", study)
    return found


def named(db: Database, name: str, purpose: Purpose) -> Study | None:
    return next(iter(_select(db, "name = ? AND purpose = ?", name, purpose)), None)


def with_code(db: Database, code: str) -> Study | None:
    """No link leads to a simulation."""
    return next(iter(_select(db, "code = ? AND purpose != 'simulated'", code)), None)


def every(db: Database) -> list[Study]:
    return _select(db, "1")


def classes(db: Database, study: int) -> dict[int, str]:
    """The class of each photo, by its number. Never for a participant's eyes."""
    rows = db.execute("SELECT number, class FROM study_photos WHERE study_id = ?", (study,))
    return dict(sorted(map(tuple, rows)))


def jpeg(db: Database, study: int, number: int) -> bytes | None:
    row = db.execute(
        "SELECT jpeg FROM study_photos WHERE study_id = ? AND number = ?", (study, number)
    ).fetchone()
    return row[0] if row else None


def photo(db: Database, study: int, preset: str, number: int) -> tuple[str, bytes, np.ndarray]:
    """Its digest, its bytes and its vector."""
    digest, picture, vector = db.execute(
        "SELECT digest, jpeg, vector FROM study_photos JOIN study_vectors USING (study_id, number)"
        " WHERE study_id = ? AND preset = ? AND number = ?",
        (study, preset, number),
    ).fetchone()
    return digest, picture, as_vector(vector)


def vectors(db: Database, study: int, preset: str) -> dict[int, np.ndarray]:
    rows = db.execute(
        "SELECT number, vector FROM study_vectors WHERE study_id = ? AND preset = ?",
        (study, preset),
    )
    return {number: as_vector(vector) for number, vector in rows}


def numbers(db: Database, study: int, knowledge: int) -> dict[int, int]:
    """The gallery's number for each photo that was picked into this knowledge."""
    rows = db.execute(
        "SELECT photos.id, number FROM photos JOIN study_photos USING (digest)"
        " WHERE knowledge_id = ? AND study_id = ?",
        (knowledge, study),
    )
    return dict(map(tuple, rows))


def keep_language(db: Database, name: str, archive: bytes) -> None:
    db.execute("INSERT OR IGNORE INTO language_models VALUES (?, ?)", (name, archive))


def language(db: Database, name: str) -> bytes:
    return db.execute("SELECT archive FROM language_models WHERE name = ?", (name,)).fetchone()[0]


def _select(db: Database, condition: str, *values: object) -> list[Study]:
    rows = db.execute(f"SELECT * FROM studies WHERE {condition} ORDER BY id", values)
    return [Study(**dict(row) | {"encoders": json.loads(row["encoders"])}) for row in rows]
