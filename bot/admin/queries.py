"""What the console's frame reads from the store, and its audit log."""

import time
from sqlite3 import Row

from sqlite_utils import Database


def add_audit(db: Database, account: str | None, action: str, subject: str) -> None:
    db.execute(
        "INSERT INTO audit (at, account, action, subject) VALUES (?, ?, ?, ?)",
        (time.time(), account, action, subject),
    )


def audit(db: Database, before: int, most: int) -> list[Row]:
    """Newest first."""
    query = "SELECT * FROM audit WHERE id < ? ORDER BY id DESC LIMIT ?"
    return db.execute(query, (before, most)).fetchall()


def study_pseudonym(db: Database, column: str, value: int) -> str | None:
    """By `person_id` or `chat_id`."""
    row = db.execute(f"SELECT pseudonym FROM participants WHERE {column} = ?", (value,)).fetchone()
    return row[0] if row else None


def sole_member(db: Database, chat: int) -> int | None:
    """Whose private chat it is. A Telegram group's address is negative."""
    row = db.execute(
        "SELECT people.id FROM chats JOIN people USING (channel, address)"
        " WHERE chats.id = ? AND NOT (channel = 'telegram' AND address LIKE '-%')",
        (chat,),
    ).fetchone()
    return row[0] if row else None


def jpeg(db: Database, photo: int) -> bytes | None:
    """Not one that has been forgotten."""
    row = db.execute(
        "SELECT jpeg FROM photos JOIN photo_files ON photo_id = id WHERE id = ? AND NOT removed",
        (photo,),
    ).fetchone()
    return row[0] if row else None
