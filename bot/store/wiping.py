"""Making deleted rows leave the database's bytes, and deleting the log when it is old."""

import asyncio
import json
import time

from sqlite_utils import Database

from bot.store import conversations, label_words, log, spares
from bot.store.database import BUSY_SECONDS, Store
from bot.store.frames import BUTTON_SECONDS

# How long an erasure waits for readers, such as a backup, to let go of the journal.
PATIENCE_SECONDS = 120
# How many turns expire in one commit.
EXPIRY_BATCH = 1000
_NOT_REWRITTEN = {
    *("photo_files", "embeddings", "gallery_vectors"),  # Most of the file.
    *("labels", "revocations", "sqlite_sequence"),  # Only numbers.
    *("study_photos", "study_vectors", "study_policies", "language_models"),  # No participant's.
}


async def wipe(store: Store) -> bool:
    """Finish any erasure. False if a reader kept the journal in use throughout."""
    while (held := await store.on_writer(step, store)) is not None:
        # Another process gets the lock only by finding it free.
        await asyncio.sleep(held / 2)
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
    while step(store) is not None:
        pass


def step(store: Store) -> float | None:
    """The next commit of `rewrite`. Returns its seconds, or None if there was nothing to do.

    What is left to do is stored, so any process can go on with it, also after a crash.
    """
    if not _owed(store.db):
        return None
    started = time.perf_counter()
    store.db.execute("PRAGMA foreign_keys = OFF")
    try:
        with store.transaction() as db:
            _advance(db)
    finally:
        store.db.execute("PRAGMA foreign_keys = ON")
    return time.perf_counter() - started


def _owed(db: Database) -> list[str]:
    return sorted(row[0] for row in db.execute("SELECT id FROM revocations WHERE NOT wiped"))


def _advance(db: Database) -> None:
    if not (owed := _owed(db)):  # Another process has just finished.
        return
    stored = db.execute("DELETE FROM settings WHERE key = 'wiping' RETURNING value").fetchall()
    begun_for, jobs = json.loads(stored[0][0]) if stored else (None, [])
    if begun_for != owed:  # What has been written since may hold the newly erased.
        jobs = _jobs(db)
    job, table = jobs[0]
    if {"copy": spares.copy, "drain": spares.drain, "whole": _rewrite_whole}[job](db, table):
        del jobs[0]
    if jobs:
        db.execute("INSERT INTO settings VALUES ('wiping', ?)", (json.dumps([owed, jobs]),))
    else:
        db.execute("UPDATE revocations SET wiped = 1")


def _jobs(db: Database) -> list[tuple[str, str]]:
    jobs = [("drain", table) for table in spares.existing(db)]
    for table in sorted(set(db.table_names()) - _NOT_REWRITTEN):
        if table.startswith(("spare_", f"{spares.SEARCH}_")):
            continue
        large = f"SELECT 1 FROM {table} LIMIT 1 OFFSET {spares.BATCH}"
        if table == spares.SEARCH or (table in spares.TABLES and db.execute(large).fetchall()):
            jobs += [("copy", table), ("drain", table)]
        else:
            jobs.append(("whole", table))
    return jobs


def _rewrite_whole(db: Database, table: str) -> bool:
    db.execute(f"CREATE TABLE spare AS SELECT {spares.columns(db, table)} FROM {table} NOT INDEXED")
    db.execute(f"DELETE FROM {table}")
    db.execute(f"INSERT INTO {table} SELECT * FROM spare ORDER BY rowid")
    db.execute("DROP TABLE spare")
    return True


def empty_journal(store: Store) -> bool:
    """Whether it could. No one can write while this waits, so it hardly does."""
    store.db.execute("PRAGMA busy_timeout = 100")
    try:
        return not store.db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]
    finally:
        store.db.execute(f"PRAGMA busy_timeout = {1000 * BUSY_SECONDS}")


def expire_log(db: Database, days: float) -> bool:
    """Delete old turns with their replies, and what the dialogue remembers of them.

    Those of a study are its data, and stay. Returns whether there may be more to delete.
    """
    now = time.time()
    db.execute("DELETE FROM buttons WHERE at < ?", (now - BUTTON_SECONDS,))
    if not days:
        _sweep_annotations(db)
        return False
    before = now - days * 24 * 3600
    db.execute("DELETE FROM buttons WHERE at < ?", (before,))
    due = db.execute(
        "SELECT id, chat_id FROM turns WHERE id < ? AND id NOT IN (SELECT turn_id FROM outbox)"
        " AND chat_id NOT IN (SELECT chat_id FROM participants) ORDER BY id LIMIT ?",
        (log.first_since(db, before), EXPIRY_BATCH),
    ).fetchall()
    turns = json.dumps([turn for turn, _ in due])
    for table in ("turn_search", "turns"):
        db.execute(f"DELETE FROM {table} WHERE rowid IN (SELECT value FROM json_each(?))", (turns,))
    for chat in {chat for _, chat in due}:
        conversations.trim(db, chat)
        db.execute(
            "DELETE FROM frames WHERE chat_id = ? AND NOT EXISTS (SELECT 1 FROM turns"
            " WHERE turns.chat_id = frames.chat_id AND turns.person_id = frames.person_id)",
            (chat,),
        )
    _sweep_annotations(db)
    return len(due) == EXPIRY_BATCH


def _sweep_annotations(db: Database) -> None:
    """A message stays in an annotation set while it is in the log, or is a training example."""
    gone = "person_id IS NOT NULL AND turn_id IS NULL AND example_id IS NULL"
    label_words.note_sources(db, gone)
    db.execute(f"DELETE FROM annotation_sentences WHERE {gone}")
