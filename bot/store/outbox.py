"""Turns whose replies are committed but not yet delivered."""

import json
from dataclasses import dataclass
from typing import Any

from sqlite_utils import Database

from bot.messages import Reply
from bot.store import log
from bot.store.identities import Ids

# A route's `source` names the sender that it is waiting for.
_OF_SOURCE = "json_extract(route, '$.source') = ?"


@dataclass(frozen=True)
class Delivery:
    turn: int
    chat: int
    knowledge: int
    route: dict[str, Any]
    #: How many of the turn's messages are behind us.
    parts_sent: int
    #: Whether the next one was handed to the network, with no word of what became of it.
    sending: bool


def add(db: Database, turn: int, chat: int, route: dict[str, Any]) -> None:
    db.execute(
        "INSERT INTO outbox (turn_id, chat_id, route) VALUES (?, ?, ?)",
        (turn, chat, json.dumps(route)),
    )


def chats(db: Database, source: str) -> list[int]:
    """The chats that are owed replies."""
    rows = db.execute(f"SELECT DISTINCT chat_id FROM outbox WHERE {_OF_SOURCE}", (source,))
    return [row[0] for row in rows]


def oldest(db: Database, source: str, chat: int) -> Delivery | None:
    row = db.execute(
        "SELECT turn_id, knowledge_id, route, parts_sent, sending"
        " FROM outbox JOIN chats ON chats.id = chat_id"
        f" WHERE chat_id = ? AND {_OF_SOURCE} ORDER BY turn_id LIMIT 1",
        (chat, source),
    ).fetchone()
    if row is None:
        return None
    turn, knowledge, route, parts_sent, sending = row
    return Delivery(turn, chat, knowledge, json.loads(route), parts_sent, bool(sending))


def set_route(db: Database, turn: int, route: dict[str, Any]) -> None:
    db.execute("UPDATE outbox SET route = ? WHERE turn_id = ?", (json.dumps(route), turn))


def set_sending(db: Database, turn: int, sending: bool) -> None:
    db.execute("UPDATE outbox SET sending = ? WHERE turn_id = ?", (sending, turn))


def advance(db: Database, turn: int, parts: int) -> None:
    """Put one message behind us, and the whole turn if that was the last of its `parts`."""
    db.execute(
        "UPDATE outbox SET parts_sent = parts_sent + 1, sending = 0 WHERE turn_id = ?", (turn,)
    )
    db.execute("DELETE FROM outbox WHERE turn_id = ? AND parts_sent >= ?", (turn, parts))


def skip(db: Database, turn: int, parts: int) -> None:
    """Put behind us a message that did not arrive, or may not have."""
    _doubt(db, "turn_id = ?", turn)
    advance(db, turn, parts)


def drop(db: Database, turn: int) -> None:
    _doubt(db, "turn_id = ?", turn)
    db.execute("DELETE FROM outbox WHERE turn_id = ?", (turn,))


def drop_chat(db: Database, chat: int) -> None:
    _doubt(db, "chat_id = ?", chat)
    db.execute("DELETE FROM outbox WHERE chat_id = ?", (chat,))


def doubt_interrupted(db: Database, source: str) -> None:
    """At a start, before any turn: the sends that were under way when the last run died."""
    _doubt(db, f"sending AND {_OF_SOURCE}", source)


def take_unconfirmed(db: Database, ids: Ids) -> list[Reply]:
    """The replies that this person may not have seen. Each is given once."""
    rows = db.execute(
        "SELECT turn_id FROM unconfirmed CROSS JOIN turns ON turns.id = turn_id"
        " WHERE unconfirmed.person_id = ? AND chat_id = ? AND NOT taken",
        (ids.person, ids.chat),
    ).fetchall()
    for (turn,) in rows:
        db.execute("UPDATE unconfirmed SET taken = 1 WHERE turn_id = ?", (turn,))
    return [reply for (turn,) in rows for reply in log.replies(db, turn)]


def backlog(db: Database, chat: int) -> int:
    return db.execute("SELECT count(*) FROM outbox WHERE chat_id = ?", (chat,)).fetchone()[0]


def _doubt(db: Database, condition: str, value: object) -> None:
    db.execute(
        "INSERT OR IGNORE INTO unconfirmed (turn_id, person_id) SELECT id, person_id FROM turns"
        f" WHERE id IN (SELECT turn_id FROM outbox WHERE {condition})",
        (value,),
    )
