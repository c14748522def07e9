"""Where each person is in the dialogue, and the buttons that they may still press."""

import json
import secrets
import time
from dataclasses import dataclass, fields
from typing import Any

from sqlite_utils import Database

from bot.messages import Button
from bot.store.identities import Ids

BUTTON_SECONDS = 7 * 24 * 3600


@dataclass(frozen=True)
class Pressed:
    offer: str
    person: int
    text: str
    intent: str
    data: dict[str, Any]


def load(db: Database, ids: Ids) -> list[dict[str, Any]]:
    row = db.execute(
        "SELECT stack FROM frames WHERE chat_id = ? AND person_id = ?", (ids.chat, ids.person)
    ).fetchone()
    return json.loads(row[0]) if row else []


def save(db: Database, ids: Ids, stack: list[Any]) -> None:
    """Frames are dataclasses. `asdict` would copy every pile and tree in them, at every turn."""
    db.execute(
        "INSERT OR REPLACE INTO frames VALUES (?, ?, ?)",
        (ids.chat, ids.person, json.dumps(stack, ensure_ascii=False, default=_fields)),
    )


def _fields(value: Any) -> dict[str, Any]:
    return {field.name: getattr(value, field.name) for field in fields(value)}


def offer(db: Database, ids: Ids, choices: list[tuple[str, str, Any]]) -> tuple[Button, ...]:
    """Store one reply's buttons, each given as (text, intent, data)."""
    now = time.time()
    db.execute("DELETE FROM buttons WHERE chat_id = ? AND at < ?", (ids.chat, now - BUTTON_SECONDS))
    # Random, so that an id tells nothing, and short, for Telegram's 64 bytes.
    buttons = tuple(Button(secrets.token_urlsafe(9), text) for text, _, _ in choices)
    for button, (text, intent, data) in zip(buttons, choices, strict=True):
        db.execute(
            "INSERT INTO buttons VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (button.id, buttons[0].id, ids.chat, ids.person, now, text, intent, json.dumps(data)),
        )
    return buttons


def button(db: Database, chat: int, button_id: str) -> Pressed | None:
    row = db.execute(
        "SELECT offer, person_id, text, intent, data FROM buttons"
        " WHERE id = ? AND chat_id = ? AND at >= ?",
        (button_id, chat, time.time() - BUTTON_SECONDS),
    ).fetchone()
    return Pressed(row[0], row[1], row[2], row[3], json.loads(row[4])) if row else None


def withdraw_all(db: Database, ids: Ids) -> None:
    db.execute("DELETE FROM buttons WHERE chat_id = ? AND person_id = ?", (ids.chat, ids.person))


def withdraw(db: Database, offer: str) -> None:
    """Spend a reply's buttons. An offer goes by the id of its first."""
    db.execute("DELETE FROM buttons WHERE offer = ?", (offer,))
