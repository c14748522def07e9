"""Who has asked to be reminded of their reviews, and when they last were."""

import json
from dataclasses import dataclass
from typing import Any

from sqlite_utils import Database

from bot.store.identities import Ids


@dataclass(frozen=True)
class Request:
    ids: Ids
    #: The person's address in their channel.
    address: str
    #: Where their latest message came from, on a channel that has an outbox.
    route: dict[str, Any] | None
    #: When they last spoke in this chat.
    seen: float
    sent: float | None
    #: How many reminders they have had since they spoke.
    unanswered: int


def start(db: Database, ids: Ids, now: float) -> None:
    db.execute(
        "INSERT INTO reminders (person_id, chat_id, wanted, seen) VALUES (?, ?, 1, ?)"
        " ON CONFLICT DO UPDATE SET wanted = 1",
        (ids.person, ids.chat, now),
    )


def stop(db: Database, person: int | None = None, chat: int | None = None) -> None:
    """For a person, a chat, or one in the other. A reminder that has yet to leave stays unsent."""
    whose = "coalesce(person_id = :person, 1) AND coalesce(chat_id = :chat, 1)"
    values = {"person": person, "chat": chat}
    # The row stays, so that stopping and starting again brings no second reminder in a day.
    db.execute(f"UPDATE reminders SET wanted = 0, route = NULL WHERE {whose}", values)
    db.execute(
        "DELETE FROM outbox WHERE EXISTS"
        f" (SELECT 1 FROM turns WHERE id = turn_id AND unprompted AND {whose})",
        values,
    )


def are_wanted(db: Database, ids: Ids) -> bool:
    query = "SELECT 1 FROM reminders WHERE person_id = ? AND chat_id = ? AND wanted"
    return db.execute(query, (ids.person, ids.chat)).fetchone() is not None


def note_message(db: Database, ids: Ids, route: dict[str, Any] | None, now: float) -> None:
    db.execute(
        "UPDATE reminders SET seen = ?, unanswered = 0, route = coalesce(?, route)"
        " WHERE person_id = ? AND chat_id = ? AND wanted",
        (now, route and json.dumps(route), ids.person, ids.chat),
    )


def note_sent(db: Database, ids: Ids, now: float) -> None:
    db.execute(
        "UPDATE reminders SET sent = ?, unanswered = unanswered + 1"
        " WHERE person_id = ? AND chat_id = ?",
        (now, ids.person, ids.chat),
    )


def requests(db: Database, channel: str) -> list[Request]:
    rows = db.execute(
        "SELECT person_id, chat_id, knowledge_id, people.address, route, seen, sent, unanswered"
        " FROM reminders JOIN chats ON chats.id = chat_id JOIN people ON people.id = person_id"
        " WHERE wanted AND chats.channel = ?",
        (channel,),
    )
    return [
        Request(Ids(person, chat, knowledge), address, route and json.loads(route), *times)
        for person, chat, knowledge, address, route, *times in rows
    ]
