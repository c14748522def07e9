"""A chat that goes on under a new address, as a Telegram group does as a supergroup."""

import logging

from sqlite_utils import Database

from bot.store import conversations, identities, search

logger = logging.getLogger(__name__)


def move(db: Database, channel: str, old: str, new: str) -> None:
    """Word of a move comes up to three times, in any order. Only the first changes anything."""
    chat, early = (identities.find_chat(db, channel, address) for address in (old, new))
    if chat is None or chat == early:
        return
    if early is not None and not _absorb(db, chat, early):
        logger.warning(
            "A group moved to an id under which it had already been taught, so it has two"
            " knowledges. `tutee export` and `tutee import` can join them"
        )
        return
    db.execute("UPDATE chats SET address = ?, moved_from = ? WHERE id = ?", (new, old, chat))


def _absorb(db: Database, chat: int, early: int) -> bool:
    """Take in the chat that was made for messages that overtook the word, unless it has learned."""
    knowledge, invite = db.execute(
        "SELECT knowledge_id, invite FROM chats WHERE id = ?", (early,)
    ).fetchone()
    if db.execute("SELECT 1 FROM photos WHERE knowledge_id = ?", (knowledge,)).fetchone():
        return False
    turns = db.execute("SELECT id FROM turns WHERE chat_id = ?", (early,)).fetchall()
    for table in db.tables:
        if "chat_id" in table.columns_dict:
            name = table.name
            db.execute(f"UPDATE OR IGNORE {name} SET chat_id = ? WHERE chat_id = ?", (chat, early))
            db.execute(f"DELETE FROM {name} WHERE chat_id = ?", (early,))
    db.execute("DELETE FROM chats WHERE id = ?", (early,))
    db.execute("UPDATE chats SET invite = coalesce(invite, ?) WHERE id = ?", (invite, chat))
    conversations.recount(db, chat)
    for (turn,) in turns:
        search.index(db, turn, turn)
    return True
