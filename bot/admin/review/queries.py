"""Reading and marking the log. Each read goes by an index and stops when it has enough."""

import time
from collections.abc import Iterator
from sqlite3 import Row
from typing import Any, Literal

from sqlite_utils import Database

from bot.admin.review.filters import Filters
from bot.store import log
from bot.store.conversations import ABANDONED_SECONDS
from bot.store.search import ARM

LAST = 2**63 - 1
#: A conversation's place in the inbox: when it last spoke, and its chat.
Place = tuple[float, int]
Mark = Literal["reviewed", "flagged", "note"]

_ABANDONED = "(conversations.waiting AND last_turn > reviewed AND last_at < :silent_since)"
_CONVERSATIONS = (
    f"SELECT *, {_ABANDONED} AS abandoned, (troubled OR {_ABANDONED}) AS attention"
    " FROM conversations"
)
_TURNS = (
    f"SELECT turns.*, conversations.channel, purpose, study, {ARM} AS arm, outside_id,"
    " (SELECT reason FROM failures WHERE turn_id = turns.id) AS failure"
    " FROM turns JOIN conversations USING (chat_id) LEFT JOIN participants USING (chat_id)"
)


def _now() -> dict[str, Any]:
    return {"silent_since": time.time() - ABANDONED_SECONDS}


def conversation(db: Database, chat: int) -> Row | None:
    return db.execute(f"{_CONVERSATIONS} WHERE chat_id = :id", _now() | {"id": chat}).fetchone()


def conversations(
    db: Database, filters: Filters, flagged: bool, attention: bool, before: Place, limit: int
) -> list[Row]:
    """Those that need attention, or the rest, latest first. It knows no filter on turns."""
    where = ["purpose = :purpose", "last_at >= :since", "(last_at, chat_id) < (:at, :chat)"]
    where += [f"{key} = :{key}" for key in ("channel", "study") if getattr(filters, key)]
    where += ["flagged"] if flagged else []
    index = "study" if filters.study else "channel" if filters.channel else "latest"
    values = vars(filters) | _now() | {"at": before[0], "chat": before[1], "limit": limit}
    since = filters.since or 0
    # One that is open but needs no attention yet has spoken lately, so few are read in vain.
    parts = [("open = 1 AND attention", since)]
    if not attention:
        lately = max(since, values["silent_since"])
        parts = [("open = 1 AND NOT attention", lately), ("open = 0", since)]
    found = [
        row
        for part, start in parts
        for row in db.execute(
            f"{_CONVERSATIONS} INDEXED BY conversations_{'flagged' if flagged else index}"
            f" WHERE {part} AND {' AND '.join(where)}"
            " ORDER BY last_at DESC, chat_id DESC LIMIT :limit",
            values | {"since": start},
        )
    ]
    return sorted(found, key=place, reverse=True)[:limit]


def place(row: Row) -> Place:
    return row["last_at"], row["chat_id"]


def matches(
    db: Database,
    filters: Filters,
    limit: int,
    *,
    after: int = 0,
    before: int = LAST,
    order: Literal["ASC", "DESC"] = "DESC",
    only_notable: bool = False,
    chat: int | None = None,
) -> Iterator[tuple[int, int]]:
    """The turns that fit, each with its chat. Only as many are found as are taken."""
    if filters.words and not filters.phrases:
        return
    if filters.since is not None:
        after = max(after, log.first_since(db, filters.since) - 1)
    if filters.until is not None:
        before = min(before, log.first_since(db, filters.until))
    found = db.execute(
        "SELECT id, chat_id FROM turn_search CROSS JOIN turns ON id = turn_search.rowid"
        " WHERE turn_search MATCH ? AND turn_search.rowid > ? AND turn_search.rowid < ?"
        " AND coalesce(confidence >= ?, 1) AND coalesce(confidence < ?, 1)"
        f" ORDER BY turn_search.rowid {order} LIMIT ?",
        (filters.match(only_notable, chat), after, before, filters.at_least, filters.below, limit),
    )
    yield from found


def turn(db: Database, number: int) -> Row | None:
    return db.execute(f"{_TURNS} WHERE turns.id = ?", (number,)).fetchone()


def earlier(db: Database, chat: int, before: int, limit: int) -> list[int]:
    """The chat's turns just before this one, oldest first."""
    query = "SELECT id FROM turns WHERE chat_id = ? AND id < ? ORDER BY id DESC LIMIT ?"
    return [row[0] for row in db.execute(query, (chat, before, limit))][::-1]


def later(db: Database, chat: int, after: int, limit: int) -> list[int]:
    query = "SELECT id FROM turns WHERE chat_id = ? AND id > ? ORDER BY id LIMIT ?"
    return [row[0] for row in db.execute(query, (chat, after, limit))]


def is_stored(db: Database, photo: int) -> bool:
    found = db.execute("SELECT 1 FROM photos WHERE id = ? AND NOT removed", (photo,))
    return found.fetchone() is not None


def choices(db: Database) -> dict[str, list[str]]:
    """The values that the filters by study and by arm can take."""
    return {
        key: [row[0] for row in db.execute(f"SELECT DISTINCT {column} FROM {table} ORDER BY 1")]
        for key, column, table in (("study", "name", "studies"), ("arm", "arm", "sittings"))
    }


def mark(db: Database, chat: int, what: Mark, value: int | str) -> None:
    db.execute(f"UPDATE conversations SET {what} = ? WHERE chat_id = ?", (value, chat))
