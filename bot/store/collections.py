"""A knowledge as a collection, the photos waiting to join one, and share links."""

import secrets
import time
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from sqlite_utils import Database

from bot.store import concepts, ledger, photos
from bot.store.database import Store
from bot.store.identities import Ids

if TYPE_CHECKING:
    from media import Collection

STAGED_SECONDS = 24 * 3600


def read(store: Store, knowledge: int) -> "Collection":
    """All that may leave a knowledge: examples, counter-examples, facts, routines. Any thread."""
    # Most commands that come here only count or name a link, and should not wait for these.
    from bot.store import routines
    from media import About, Collection, Fact, Item, PhotoMissing

    def jpeg(photo: int) -> bytes:
        if found := photos.jpeg(store.db, knowledge, photo):
            return found
        raise PhotoMissing("That photo has just been forgotten.")

    with store.snapshot() as db:
        known = concepts.concepts(db, knowledge)
        trees = [routine.to_json() for routine in routines.read(db, knowledge).values()]
        rows = db.execute(
            "SELECT photos.id, length(jpeg), concept_id, truth FROM photos"
            " JOIN labels ON labels.photo_id = photos.id"
            " JOIN photo_files ON photo_files.photo_id = photos.id"
            " WHERE knowledge_id = ? AND NOT removed ORDER BY photos.id, concept_id",
            (knowledge,),
        ).fetchall()
    items: dict[int, Item] = {}
    for photo, size, concept, truth in rows:
        new = Item(f"photo {len(items) + 1}", partial(jpeg, photo), id=photo, size=size)
        item = items.setdefault(photo, new)
        if truth:
            item.name = known[concept].name
        else:
            item.denied.append(known[concept].name)
    abouts = {
        concept.name: About(
            concept.article,
            [Fact.construct(role=r, text=t) for r, texts in concept.facts.items() for t in texts],
        )
        for concept in known.values()
    }
    return Collection(abouts, list(items.values()), routines=[*trees])


def size(db: Database, knowledge: int) -> tuple[int, int]:
    """How many concepts and photos its collection has."""
    row = db.execute(
        "SELECT count(DISTINCT concepts.id), count(DISTINCT photo_id) FROM concepts"
        " LEFT JOIN labels ON concept_id = concepts.id WHERE knowledge_id = ?",
        (knowledge,),
    ).fetchone()
    return row[0], row[1]


def stage(
    db: Database, ids: Ids, encoder: str, batch: Iterable[tuple[str, bytes, np.ndarray]]
) -> None:
    """Store photos, as (digest, jpeg, vector), out of sight until a turn takes them in."""
    mark = -int(time.time())
    for digest, jpeg, vector in batch:
        photo = photos.find(db, ids.knowledge, digest)
        if photo is None:
            photo = photos.add(db, ids, digest, jpeg)
            db.execute("UPDATE photos SET removed = ? WHERE id = ?", (mark, photo))
        else:
            db.execute("UPDATE photos SET removed = ? WHERE id = ? AND removed < 0", (mark, photo))
        photos.set_vector(db, photo, encoder, vector)


def sweep(db: Database) -> None:
    """Delete the photos of imports that were cut short or undone."""
    db.execute(
        "DELETE FROM photos WHERE removed < 0 AND -removed < ?", (time.time() - STAGED_SECONDS,)
    )
    # Undoing an import can put a photo back among the forgotten after their undo has lapsed.
    db.execute(
        "DELETE FROM photos WHERE removed > 0 AND NOT EXISTS (SELECT 1 FROM events"
        " WHERE events.knowledge_id = photos.knowledge_id AND turn_id = removed"
        " AND changes IS NOT NULL)"
    )


def share(db: Database, ids: Ids) -> str:
    """The code of this knowledge's link, made if it has none."""
    db.execute(
        "INSERT OR IGNORE INTO shares VALUES (?, ?, ?)",
        (ids.knowledge, ids.person, f"share-{secrets.token_hex(16)}"),
    )
    found = db.execute("SELECT code FROM shares WHERE knowledge_id = ?", (ids.knowledge,))
    return found.fetchone()[0]


def unshare(db: Database, knowledge: int) -> bool:
    """Whether there was a link to revoke."""
    found = db.execute("SELECT code FROM shares WHERE knowledge_id = ?", (knowledge,)).fetchone()
    if found:
        db.execute("DELETE FROM shares WHERE knowledge_id = ?", (knowledge,))
        ledger.record(db, "unshared", found[0])
    return found is not None


def shared(db: Database, code: str) -> int | None:
    """The knowledge that a code opens."""
    row = db.execute("SELECT knowledge_id FROM shares WHERE code = ?", (code,)).fetchone()
    return row[0] if row else None


def set_bot_link(db: Database, link: str) -> None:
    db.execute("INSERT OR REPLACE INTO settings VALUES ('telegram_link', ?)", (link,))


def bot_link(db: Database) -> str | None:
    """The address of the Telegram bot that last served this store."""
    row = db.execute("SELECT value FROM settings WHERE key = 'telegram_link'").fetchone()
    return row[0] if row else None
