"""Writing a large table afresh while it stays in use, a batch of rows to each commit.

Its rows are copied into a spare table, the two change names, and the old one is emptied as the
spare. Throughout, triggers pass every change on to the spare, whichever process makes it. New rows
need none, as their ids lie beyond all that have been copied. Foreign keys must be off, so that
renaming a table leaves the references to it alone.
"""

import re

from sqlite_utils import Database

BATCH = 2000
SEARCH = "turn_search"
#: Those that grow with the log. No id of theirs is ever reused.
TABLES = (SEARCH, "turns", "replies", "events", "inbox")


def existing(db: Database) -> list[str]:
    """The tables that have a spare."""
    names = db.table_names()
    return [table for table in TABLES if _spare(table) in names]


def columns(db: Database, table: str) -> str:
    """As a list in SQL. It leaves out generated columns."""
    return ", ".join(f'"{row[1]}"' for row in db.execute(f"PRAGMA table_info({table})"))


def copy(db: Database, table: str) -> bool:
    """Copy the next batch. True if that was the last, and the copy has taken the table's place."""
    if table not in existing(db):
        _create(db, table)
    spare, listed = _spare(table), "rowid, terms" if table == SEARCH else columns(db, table)
    last = db.execute(f"SELECT rowid FROM {spare} ORDER BY rowid DESC LIMIT 1").fetchall()
    copied = db.execute(
        f"INSERT INTO {spare} ({listed})"
        f" SELECT {listed} FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT {BATCH}",
        (last[0][0] if last else 0,),
    )
    if copied.rowcount == BATCH:
        return False
    _swap(db, table)
    return True


def drain(db: Database, table: str) -> bool:
    """Delete a batch of the spare's rows. True if that was the last, and the spare is gone."""
    if table not in existing(db):
        return True
    spare = _spare(table)
    parts = [(spare, BATCH)]
    if table == SEARCH:
        # The index is not kept up, as it is never read again. Each of its rows fills a page.
        _unlink(db, table)
        parts = [(f"{spare}_content", BATCH), (f"{spare}_data", BATCH // 10 + 1)]
    for part, size in parts:
        # From the top, as the index's first rows say how to open it, which dropping it does.
        top = f"SELECT rowid FROM {part} WHERE rowid > 10 ORDER BY rowid DESC LIMIT {size}"
        if db.execute(f"DELETE FROM {part} WHERE rowid IN ({top})").rowcount == size:
            return False
    _drop(db, table)
    return True


def give_up(db: Database) -> None:
    for table in existing(db):
        _drop(db, table)


def _drop(db: Database, table: str) -> None:
    _unlink(db, table)
    db.execute(f"DROP TABLE {_spare(table)}")


def _spare(table: str) -> str:
    return f"spare_{table}"


def _create(db: Database, table: str) -> None:
    found = db.execute(
        "SELECT type, name, sql FROM sqlite_master"
        " WHERE tbl_name = ? AND type != 'trigger' AND sql IS NOT NULL ORDER BY type DESC",
        (table,),
    )
    for kind, name, sql in found.fetchall():
        if kind == "index":
            # SQLite cannot rename an index, so each has two names, which it takes in turn.
            sql = sql.replace(name, name[:-1] if name.endswith("_") else f"{name}_", 1)
        db.execute(re.sub(rf"\b{table}\b", _spare(table), sql, count=1))
    _link(db, table)


def _swap(db: Database, table: str) -> None:
    _unlink(db, table)
    last_id = db.execute("SELECT seq FROM sqlite_sequence WHERE name = ?", (table,)).fetchall()
    db.execute("PRAGMA legacy_alter_table = ON")
    try:
        for old, new in ((table, "leaving"), (_spare(table), table), ("leaving", _spare(table))):
            db.execute(f"ALTER TABLE {old} RENAME TO {new}")
    finally:
        db.execute("PRAGMA legacy_alter_table = OFF")
    for (seq,) in last_id:
        db.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
        db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, seq))
    if table != SEARCH:
        _link(db, table)


def _link(db: Database, table: str) -> None:
    spare, same = _spare(table), "WHERE rowid = old.rowid; END"
    # The index can have no trigger. Only an erasure changes its words, and then wiping restarts.
    source = "turns" if table == SEARCH else table
    db.execute(
        f"CREATE TRIGGER {spare}_delete AFTER DELETE ON {source} BEGIN DELETE FROM {spare} {same}"
    )
    if table != SEARCH:
        listed = columns(db, table)
        new = ", ".join(f"new.{column}" for column in listed.split(", "))
        db.execute(
            f"CREATE TRIGGER {spare}_update AFTER UPDATE ON {table}"
            f" BEGIN UPDATE {spare} SET ({listed}) = ({new}) {same}"
        )


def _unlink(db: Database, table: str) -> None:
    for change in ("delete", "update"):
        db.execute(f"DROP TRIGGER IF EXISTS {_spare(table)}_{change}")
