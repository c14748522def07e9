"""Turns whose replies are committed but not yet delivered."""

import json
from typing import Any

from sqlite_utils import Database


def add(db: Database, turn: int, chat: int, route: dict[str, Any]) -> None:
    db.execute(
        "INSERT INTO outbox (turn_id, chat_id, route) VALUES (?, ?, ?)",
        (turn, chat, json.dumps(route)),
    )
