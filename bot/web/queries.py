"""What the page reads from the store."""

import json
import secrets
from typing import Any

from sqlite_utils import Database

from bot.store import log
from bot.store.identities import Ids

PAGE = 30
PHOTOS_A_CONCEPT = 12
LAST_ID = 2**63 - 1


def secret(db: Database) -> str:
    """The link's secret, made on first use."""
    db.execute("INSERT OR IGNORE INTO settings VALUES ('web_secret', ?)", (secrets.token_hex(20),))
    return db.execute("SELECT value FROM settings WHERE key = 'web_secret'").fetchone()[0]


def history(db: Database, ids: Ids, after: int, before: int) -> dict[str, Any]:
    """The newest page of the turns between two ids, oldest first, and whether more lie there."""
    rows = db.execute(
        "SELECT id, at, text, photos, about FROM turns"
        " WHERE chat_id = ? AND id > ? AND id < ? ORDER BY id DESC LIMIT ?",
        (ids.chat, after, before, PAGE + 1),
    ).fetchall()
    turns = [
        {
            **row,
            "photos": json.loads(row["photos"]),
            "about": json.loads(row["about"]),
            "replies": [reply.to_json() for reply in log.replies(db, row["id"])],
        }
        for row in reversed(rows[:PAGE])
    ]
    return {"turns": turns, "more": len(rows) > PAGE}


def live_buttons(db: Database, ids: Ids) -> list[str]:
    return [row[0] for row in db.execute("SELECT id FROM buttons WHERE chat_id = ?", (ids.chat,))]


def concepts(db: Database, ids: Ids) -> list[dict[str, Any]]:
    """Each concept that has examples, with their count and the newest of them."""
    rows = db.execute(
        "SELECT name, json_group_array(photo_id) FROM concepts"
        " JOIN labels ON concept_id = concepts.id AND truth = 1"
        " WHERE knowledge_id = ? GROUP BY concepts.id",
        (ids.knowledge,),
    )
    examples = [(name, sorted(json.loads(photos), reverse=True)) for name, photos in rows]
    return [
        {"name": name, "count": len(photos), "photos": photos[:PHOTOS_A_CONCEPT]}
        for name, photos in sorted(examples, key=lambda pair: pair[0].casefold())
    ]
