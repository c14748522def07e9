"""A row for each chat in the log, kept in step with its turns, so that the inbox reads no turns."""

from sqlite_utils import Database

#: A conversation that waits for the person is abandoned after this much silence.
ABANDONED_SECONDS = 30 * 60
MARKS = ("not_understood", "corrected", "undone", "failed")

_BEGIN = """
INSERT OR IGNORE INTO conversations (chat_id, channel, purpose, study)
SELECT chats.id, coalesce(participants.channel, chats.channel), coalesce(purpose, 'live'), name
FROM chats LEFT JOIN participants ON chat_id = chats.id LEFT JOIN studies ON studies.id = study_id
WHERE chats.id = ?
"""
_LATEST = ", ".join(f"{mark} = iif(turns.{mark}, id, conversations.{mark})" for mark in MARKS)


def follow(db: Database, chat: int, turn: int) -> None:
    """Take in the chat's newest turn."""
    db.execute(_BEGIN, (chat,))
    db.execute(
        f"UPDATE conversations SET last_turn = id, last_at = at, waiting = turns.waiting, {_LATEST}"
        " FROM turns WHERE id = ? AND conversations.chat_id = ?",
        (turn, chat),
    )


def recount(db: Database, chat: int) -> None:
    """Read the chat's whole log again. It keeps its flag, note and reviewed mark."""
    db.execute(_BEGIN, (chat,))
    latest = ", ".join(f"coalesce(max(id) FILTER (WHERE {mark}), 0)" for mark in MARKS)
    db.execute(
        f"UPDATE conversations SET ({', '.join(MARKS)}) ="
        f" (SELECT {latest} FROM turns WHERE chat_id = :chat) WHERE chat_id = :chat",
        {"chat": chat},
    )
    [(last,)] = db.execute("SELECT max(id) FROM turns WHERE chat_id = ?", (chat,))
    if last:
        follow(db, chat, last)
    else:
        db.execute("DELETE FROM conversations WHERE chat_id = ?", (chat,))


def trim(db: Database, chat: int) -> None:
    """After its oldest turns have expired, drop what points to them."""
    [(first,)] = db.execute("SELECT min(id) FROM turns WHERE chat_id = ?", (chat,))
    if first is None:
        db.execute("DELETE FROM conversations WHERE chat_id = ?", (chat,))
        return
    kept = ", ".join(f"{mark} = iif({mark} < :first, 0, {mark})" for mark in MARKS)
    db.execute(
        f"UPDATE conversations SET {kept} WHERE chat_id = :chat", {"first": first, "chat": chat}
    )
