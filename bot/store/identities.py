"""People, chats and the knowledge that each chat points to."""

from dataclasses import dataclass

from sqlite_utils import Database

from bot.messages import Address


@dataclass(frozen=True)
class Ids:
    person: int
    chat: int
    knowledge: int


def find(db: Database, address: Address) -> Ids | None:
    row = db.execute(
        "SELECT people.id, chats.id, chats.knowledge_id FROM chats JOIN people USING (channel)"
        " WHERE chats.id = ? AND people.address = ?",
        (find_chat(db, address.channel, address.chat), address.person),
    ).fetchone()
    return Ids(*row) if row else None


def find_chat(db: Database, channel: str, address: str) -> int | None:
    """A chat that has moved is found by its old address too, for messages still on their way."""
    row = db.execute(
        "SELECT id FROM chats WHERE channel = :channel AND address = :address"
        " UNION ALL SELECT id FROM chats WHERE moved_from = :address AND +channel = :channel",
        {"channel": channel, "address": address},
    ).fetchall()
    return row[0][0] if row else None


def ensure(db: Database, address: Address, preset: str) -> Ids:
    """The ids for an address, made on first sight."""
    if ids := find(db, address):
        return ids
    db.execute(
        "INSERT OR IGNORE INTO people (channel, address) VALUES (?, ?)",
        (address.channel, address.person),
    )
    ensure_chat(db, address.channel, address.chat, preset)
    ids = find(db, address)
    assert ids is not None
    return ids


def ensure_chat(db: Database, channel: str, address: str, preset: str) -> int:
    chat = find_chat(db, channel, address)
    if chat is None:
        knowledge = db.execute("INSERT INTO knowledges (preset) VALUES (?)", (preset,)).lastrowid
        chat = db.execute(
            "INSERT INTO chats (channel, address, knowledge_id) VALUES (?, ?, ?)",
            (channel, address, knowledge),
        ).lastrowid
    assert chat is not None
    return chat


def chats(db: Database) -> dict[Address, int]:
    """Every chat's knowledge. The address speaks as the chat itself, as in a private one."""
    rows = db.execute("SELECT channel, address, knowledge_id FROM chats ORDER BY id")
    return {Address(channel, chat, chat): knowledge for channel, chat, knowledge in rows}
