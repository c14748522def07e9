"""Making deleted rows leave the database's bytes, and deleting the log when it is old."""

import asyncio
import time

from sqlite_utils import Database

from bot.store.database import BUSY_SECONDS, Store
from bot.store.frames import BUTTON_SECONDS

# How long an erasure waits for readers, such as a backup, to let go of the journal.
PATIENCE_SECONDS = 120
_NOT_REWRITTEN = {
    *("photo_files", "embeddings"),  # Most of the file.
    *("labels", "revocations", "sqlite_sequence"),  # Only numbers.
    *("study_photos", "study_vectors", "language_models"),  # Large, and no participant's.
}


async def wipe(store: Store) -> bool:
    """Finish any erasure. False if a reader kept the journal in use throughout."""
    await store.on_writer(rewrite, store)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not await store.on_writer(empty_journal, store):
        if time.monotonic() > deadline:
            return False
        await asyncio.sleep(0.5)
    return True


def rewrite(store: Store) -> None:
    """After an erasure, write the tables of text afresh.

    `secure_delete` zeroes a row where it now lies, but not the copy left behind when it was moved
    between pages. VACUUM would reach that too, at the price of copying every photo.
    """
    if not store.db.execute("SELECT 1 FROM revocations WHERE NOT wiped").fetchall():
        return
    store.db.execute("PRAGMA foreign_keys = OFF")
    try:
        with store.transaction() as db:
            for table in set(db.table_names()) - _NOT_REWRITTEN:
                db.execute(f"CREATE TABLE spare AS SELECT * FROM {table} ORDER BY rowid")
                db.execute(f"DELETE FROM {table}")
                db.execute(f"INSERT INTO {table} SELECT * FROM spare ORDER BY rowid")
                db.execute("DROP TABLE spare")
            db.execute("UPDATE revocations SET wiped = 1")
    finally:
        store.db.execute("PRAGMA foreign_keys = ON")


def empty_journal(store: Store) -> bool:
    """Whether it could. No one can write while this waits, so it hardly does."""
    store.db.execute("PRAGMA busy_timeout = 100")
    try:
        return not store.db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]
    finally:
        store.db.execute(f"PRAGMA busy_timeout = {1000 * BUSY_SECONDS}")


def expire_log(db: Database, days: float) -> None:
    """Delete old turns with their replies, and what the dialogue remembers of them.

    Those of a study are its data, and stay.
    """
    now = time.time()
    db.execute("DELETE FROM buttons WHERE at < ?", (now - BUTTON_SECONDS,))
    if not days:
        return
    # Ids follow time, so this reads no further than the first turn that stays.
    before = now - days * 24 * 3600
    kept = db.execute("SELECT id FROM turns WHERE at >= ? ORDER BY id LIMIT 1", (before,))
    deleted = db.execute(
        "DELETE FROM turns WHERE id < ? AND id NOT IN (SELECT turn_id FROM outbox)"
        " AND chat_id NOT IN (SELECT chat_id FROM participants)",
        (next((row[0] for row in kept.fetchall()), 2**63 - 1),),
    )
    db.execute("DELETE FROM buttons WHERE at < ?", (before,))
    if deleted.rowcount:
        db.execute(
            "DELETE FROM frames WHERE NOT EXISTS (SELECT 1 FROM turns"
            " WHERE turns.chat_id = frames.chat_id AND turns.person_id = frames.person_id)"
        )
