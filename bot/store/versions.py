"""Retrained language models: what each was trained on, how far it has got, and which one serves."""

import json
import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from sqlite_utils import Database

from bot.store import studies

Cause = Literal["asked", "erasure", "upgrade"]

#: So many of the newest are kept, and as many of those last promoted. Each is a large row.
KEPT = 5
_COLUMNS = (
    "id, at, cause, state, note, progress, tries, promoted, recipe, archive,"
    " (SELECT count(*) FROM trained_on WHERE version_id = id)"
)


@dataclass(frozen=True)
class Version:
    id: int
    at: float
    cause: Cause
    state: Literal["waiting", "training", "ready", "failed"]
    #: What it is doing, or what went wrong.
    note: str
    progress: float
    tries: int
    #: Its place among those that were promoted and not rolled back.
    promoted: int | None
    recipe: str | None
    #: Its name among the stored language models.
    archive: str | None
    examples: int


def every(db: Database) -> list[Version]:
    """Newest first."""
    return _select(db, "1 ORDER BY id DESC")


def get(db: Database, version: int) -> Version | None:
    return next(iter(_select(db, "id = ?", version)), None) if 0 < version < 2**63 else None


def serving(db: Database, recipe: str) -> Version | None:
    """None stands for the shipped model."""
    found = _select(db, "promoted AND recipe = ? ORDER BY promoted DESC LIMIT 1", recipe)
    return next(iter(found), None)


def unfinished(db: Database) -> list[Version]:
    """In the order to train them in, so the one that is to serve comes first."""
    return _select(db, "state IN ('waiting', 'training') ORDER BY promoted DESC, id")


def add(db: Database, cause: Cause, examples: Iterable[int], promoted: int | None = None) -> int:
    version = db.execute(
        "INSERT INTO model_versions (at, cause, promoted) VALUES (?, ?, ?)",
        (time.time(), cause, promoted),
    ).lastrowid
    assert version is not None
    db.execute(
        "INSERT INTO trained_on SELECT ?, id, person_id, chat_id FROM training_examples"
        " WHERE id IN (SELECT value FROM json_each(?))",
        (version, json.dumps(list(examples))),
    )
    return version


def examples_of(db: Database, version: int) -> list[int]:
    """Those that have not been removed since."""
    found = db.execute(
        "SELECT id FROM trained_on JOIN training_examples ON id = example_id WHERE version_id = ?",
        (version,),
    )
    return [row[0] for row in found]


def update(db: Database, version: int, **fields: Any) -> None:
    columns = ", ".join(f"{key} = :{key}" for key in fields)
    db.execute(f"UPDATE model_versions SET {columns} WHERE id = :id", fields | {"id": version})


def readings(db: Database, version: int) -> dict[str, Any]:
    row = db.execute("SELECT readings FROM model_versions WHERE id = ?", (version,)).fetchone()
    return json.loads(row[0])


def promote(db: Database, version: int) -> None:
    db.execute(
        "UPDATE model_versions SET note = '',"
        " promoted = (SELECT coalesce(max(promoted), 0) + 1 FROM model_versions) WHERE id = ?",
        (version,),
    )


def demote(db: Database, place: int) -> None:
    """Everything from this place up."""
    db.execute("UPDATE model_versions SET promoted = NULL WHERE promoted >= ?", (place,))


def recall(db: Database, version: int) -> None:
    """Delete a model that holds sentences which were taken back, and queue one without them.

    A study that froze it goes on with the shipped model that it was built on.
    """
    found = get(db, version)
    assert found
    db.execute(
        "UPDATE studies SET language = (SELECT base FROM model_versions WHERE id = ?),"
        " language_replaced_at = ? WHERE language = ?",
        (version, time.time(), found.archive),
    )
    if found.state != "failed":
        _queue_again(db, found, "erasure")
    db.execute("DELETE FROM model_versions WHERE id = ?", (version,))
    studies.drop_unused_languages(db)


def outdated(db: Database, recipe: str) -> list[Version]:
    return _select(db, "promoted AND recipe != ? ORDER BY id", recipe)


def rebuild_outdated(db: Database, recipe: str) -> None:
    for version in outdated(db, recipe):
        _queue_again(db, version, "upgrade")
        update(db, version.id, promoted=None)


def prune(db: Database) -> None:
    """One that a study froze stays, as the record of whose sentences that copy holds."""
    db.execute(
        "DELETE FROM model_versions WHERE state IN ('ready', 'failed')"
        " AND id NOT IN (SELECT id FROM model_versions ORDER BY id DESC LIMIT :kept)"
        " AND id NOT IN (SELECT id FROM model_versions WHERE promoted"
        "  ORDER BY promoted DESC LIMIT :kept)"
        " AND NOT EXISTS (SELECT 1 FROM studies WHERE language = archive)",
        {"kept": KEPT},
    )
    studies.drop_unused_languages(db)


def _queue_again(db: Database, version: Version, cause: Cause) -> None:
    if examples := examples_of(db, version.id):
        add(db, cause, examples, version.promoted)


def _select(db: Database, condition: str, *values: object) -> list[Version]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM model_versions WHERE {condition}", values)
    return [Version(*row) for row in rows]
