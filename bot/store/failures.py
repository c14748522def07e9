"""Messages that were set aside because their turn could not be taken."""

from collections.abc import Iterable
from sqlite3 import Row

from sqlite_utils import Database

from bot.store.identities import Ids


def add(db: Database, ids: Ids, turn: int, reason: str, receipts: Iterable[int]) -> None:
    """Call it before the inbox lets go of `receipts`. It expires with the turn's log entry."""
    found = (db.execute("SELECT payload FROM inbox WHERE id = ?", (each,)) for each in receipts)
    payloads = ", ".join(row[0] for rows in found for row in rows if row[0])
    db.execute(
        "INSERT INTO failures (turn_id, person_id, reason, messages) VALUES (?, ?, ?, ?)",
        (turn, ids.person, reason, f"[{payloads}]"),
    )


def listing(db: Database) -> list[Row]:
    return db.execute(
        "SELECT at, channel, address AS chat, text, reason, messages FROM failures"
        " JOIN turns ON turns.id = turn_id JOIN chats ON chats.id = chat_id ORDER BY turn_id"
    ).fetchall()
