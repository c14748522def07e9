"""Who lets their sentences improve the shared language model, and what taking that back undoes."""

import time

from sqlite_utils import Database

from bot.config import Config
from bot.store import ledger, participants, versions

_PLACES = (
    "SELECT person_id, chat_id, people.channel, people.address, chats.address, moved_from"
    " FROM donations JOIN people ON people.id = person_id JOIN chats ON chats.id = chat_id"
)


def is_offered(config: Config, channel: str) -> bool:
    return config.offers_donation(channel) and channel != participants.CHANNEL


def give(db: Database, person: int, chat: int) -> None:
    db.execute("INSERT OR IGNORE INTO donations VALUES (?, ?, ?)", (person, chat, time.time()))


def has_given(db: Database, person: int, chat: int) -> bool:
    query = "SELECT 1 FROM donations WHERE person_id = ? AND chat_id = ?"
    return db.execute(query, (person, chat)).fetchone() is not None


def take_back(db: Database, person: int, chat: int) -> None:
    for subject in _subjects(db).get((person, chat), ()):
        ledger.record(db, "undonated", subject)
    remove(db, person, chat)


def enforce(db: Database, config: Config) -> int:
    """End the choices that the operator no longer allows. Returns how many they were."""
    ended = [row for row in db.execute(_PLACES).fetchall() if not is_offered(config, row[2])]
    for person, chat, *_ in ended:
        take_back(db, person, chat)
    return len(ended)


def obey(db: Database, key: bytes, digests: set[str]) -> None:
    """After a restore, end again the choices that the ledger lists as taken back."""
    for (person, chat), subjects in _subjects(db).items():
        if any(ledger.digest(key, subject) in digests for subject in subjects):
            remove(db, person, chat)


def remove(db: Database, person: int, chat: int | None = None) -> None:
    """Delete their choice, their examples and the models that hold any, in one chat or in all."""
    theirs = "person_id = :person AND (:chat IS NULL OR chat_id = :chat)"
    place = {"person": person, "chat": chat}
    db.execute(f"DELETE FROM donations WHERE {theirs}", place)
    db.execute(f"DELETE FROM training_examples WHERE {theirs}", place)
    used = db.execute(f"SELECT DISTINCT version_id FROM trained_on WHERE {theirs}", place)
    for (version,) in sorted(map(tuple, used.fetchall())):
        versions.recall(db, version)


def _subjects(db: Database) -> dict[tuple[int, int], list[str]]:
    """What the ledger calls each choice. A backup may know a group by its earlier address."""
    return {
        (person, chat): [f"{channel}:{who}:{where}" for where in addresses if where]
        for person, chat, channel, who, *addresses in db.execute(_PLACES)
    }
