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


def begin_afresh(db: Database, ids: Ids, preset: str, encoder: str) -> int:
    """Point a chat to an empty knowledge that keeps this preset, whatever the server's is."""
    knowledge: int | None = ids.knowledge
    if pin(db, ids.knowledge):
        knowledge = db.execute("INSERT INTO knowledges (preset) VALUES (?)", (preset,)).lastrowid
    assert knowledge is not None
    db.execute(
        "UPDATE knowledges SET preset = ?, encoder = ?, revision = revision + 1 WHERE id = ?",
        (preset, encoder, knowledge),
    )
    db.execute("UPDATE chats SET knowledge_id = ? WHERE id = ?", (knowledge, ids.chat))
    return knowledge


def pin(db: Database, knowledge: int) -> tuple[str, str] | None:
    """The preset and the encoder that a knowledge keeps. None if it follows the server."""
    row = db.execute(
        "SELECT preset, encoder FROM knowledges WHERE id = ? AND encoder IS NOT NULL", (knowledge,)
    ).fetchone()
    return (row[0], row[1]) if row else None


def chats(db: Database) -> dict[Address, int]:
    """Every chat's knowledge, outside studies. The address speaks as the chat itself."""
    rows = db.execute(
        "SELECT channel, address, knowledge_id FROM chats"
        " WHERE id NOT IN (SELECT chat_id FROM participants) ORDER BY id"
    )
    return {Address(channel, chat, chat): knowledge for channel, chat, knowledge in rows}
