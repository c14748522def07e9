"""Whose photos, names and notes a change touches."""

from collections.abc import Iterable

from sqlite_utils import Database

from bot.store.events import Change


def overrules_another(db: Database, person: int, changes: list[Change]) -> bool:
    """Whether changes that `person` has just made undo something that someone else taught."""
    gone = {old["id"] for table, old, new in changes if table == "concepts" and old and not new}
    for table, old, new in changes:
        row = old or new
        assert row is not None
        if table == "labels" and _owner(db, row["photo_id"]) == person:
            continue  # Everyone has the last word on their own photos.
        if old is None:
            denies = table == "labels" and not row["truth"]
            if denies and _namer(db, row["photo_id"]) not in (None, person):
                return True
        elif old["person_id"] != person:
            # An emptied concept goes with its counter-examples. An import may restore a photo.
            emptied = table == "concepts" and new is None
            orphaned = table == "labels" and not old["truth"] and old["concept_id"] in gone
            restored = table == "photos" and new is not None and not new["removed"]
            # Only a thing's new name updates a routine, and it must reach everyone's.
            followed = table == "routines" and new is not None
            if not (emptied or orphaned or restored or followed):
                return True
    return False


def named_concept(db: Database, person: int, concept: int) -> bool:
    found = db.execute("SELECT 1 FROM concepts WHERE id = ? AND person_id = ?", (concept, person))
    return found.fetchone() is not None


def others_taught(db: Database, person: int, concepts: Iterable[int]) -> bool:
    """Whether any of these concepts has an example from someone else."""
    query = (
        "SELECT 1 FROM labels JOIN photos ON photos.id = photo_id"
        " WHERE concept_id = ? AND truth AND photos.person_id != ?"
    )
    return any(db.execute(query, (concept, person)).fetchone() for concept in concepts)


def _owner(db: Database, photo: int) -> int:
    return db.execute("SELECT person_id FROM photos WHERE id = ?", (photo,)).fetchone()[0]


def _namer(db: Database, photo: int) -> int | None:
    row = db.execute("SELECT person_id FROM labels WHERE photo_id = ? AND truth", (photo,))
    return next((namer for (namer,) in row.fetchall()), None)
