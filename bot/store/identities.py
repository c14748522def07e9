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
        " WHERE channel = ? AND chats.address = ? AND people.address = ?",
        (address.channel, address.chat, address.person),
    ).fetchone()
    return Ids(*row) if row else None


def ensure(db: Database, address: Address, preset: str) -> Ids:
    """The ids for an address, made on first sight."""
    if ids := find(db, address):
        return ids
    db.execute(
        "INSERT OR IGNORE INTO people (channel, address) VALUES (?, ?)",
        (address.channel, address.person),
    )
    chat = (address.channel, address.chat)
    if not db.execute("SELECT 1 FROM chats WHERE channel = ? AND address = ?", chat).fetchone():
        knowledge = db.execute("INSERT INTO knowledges (preset) VALUES (?)", (preset,)).lastrowid
        db.execute(
            "INSERT INTO chats (channel, address, knowledge_id) VALUES (?, ?, ?)",
            (*chat, knowledge),
        )
    ids = find(db, address)
    assert ids is not None
    return ids


def chats(db: Database) -> dict[Address, int]:
    """Every chat's knowledge. The address speaks as the chat itself, as in a private one."""
    rows = db.execute("SELECT channel, address, knowledge_id FROM chats ORDER BY id")
    return {Address(channel, chat, chat): knowledge for channel, chat, knowledge in rows}
