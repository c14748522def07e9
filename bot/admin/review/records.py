"""Turns as admins may see them: under pseudonyms, and without ids or codes that open anything."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import Any

from sqlite_utils import Database

from bot.admin import pseudonyms
from bot.admin.review import queries
from bot.store import log
from bot.store.conversations import MARKS

Record = dict[str, Any]

FIELDS = (
    *("id", "at", "chat", "person", "channel", "purpose", "study", "arm", "text", "pressed"),
    *("photos", "about", "intent", "confidence", "names", "corrected_intent", "corrected_names"),
    *("replies", "learned", "why", "milliseconds", "marks", "failure"),
)
HIDDEN = "[hidden]"
_LESSONS = {
    "named": "{photos}: “{name}”",
    "denied": "{photos}: not “{name}”",
    "renamed": "renamed “{text}” to “{name}”",
    "merged": "merged “{text}” into “{name}”",
    "forgotten": "forgot “{name}”",
    "removed": "removed photos",
    "imported": "imported a collection",
    "routine": "the routine “{name}”",
    "routine_forgotten": "forgot the routine “{name}”",
    "alias": "“{name}” is also called “{text}”",
    "kind": "“{name}” is a kind of “{text}”",
    "note": "a note on “{name}”: “{text}”",
}
# The code of an invite, a share or a study, as it comes in a link or a command.
_CODE = re.compile(r"(?:(?<=^/start )|(?<=\?start=)|(?<=\?startgroup=))\S+")


def read(db: Database, turns: Iterable[int]) -> Iterator[Record]:
    """Each has `FIELDS`, and its `chat_id` and `person_id`. One that has gone is left out."""
    chat, person = cache(partial(pseudonyms.chat, db)), cache(partial(pseudonyms.person, db))
    for row in filter(None, map(partial(queries.turn, db), turns)):
        record, replies = dict(row), log.replies(db, row["id"])
        secrets = [record.pop("outside_id"), *(reply.details.get("code") for reply in replies)]
        if row["intent"] == "receive" and not row["pressed"]:
            secrets.append(row["text"])  # A share's code, pasted.
        for key in ("photos", "about", "names", "corrected_names", "learned"):
            record[key] = record[key] and json.loads(record[key])
        yield record | {
            "chat": chat(row["chat_id"]),
            "person": person(row["person_id"]),
            "text": _masked(row["text"], secrets),
            "pressed": bool(row["pressed"]),
            "marks": [mark.replace("_", " ") for mark in MARKS if row[mark]],
            "learned": list(map(_in_words, record["learned"])),
            "replies": [
                {
                    "text": _masked(reply.text, secrets),
                    "photos": list(reply.photos) if reply.show else [],
                    "buttons": [button.text for button in reply.buttons],
                }
                for reply in replies
            ],
        }


def _masked(text: str, secrets: list[str | None]) -> str:
    for secret in filter(None, secrets):
        text = re.sub(rf"(?<![^\W_]){re.escape(secret)}(?![^\W_])", HIDDEN, text)
    return _CODE.sub(HIDDEN, text)


def _in_words(lesson: dict[str, Any]) -> str:
    count = len(lesson["photos"])
    return _LESSONS.get(lesson["kind"], lesson["kind"]).format(
        photos="1 photo" if count == 1 else f"{count} photos",
        name=lesson["name"] or "…",
        text=lesson["text"] or "…",
    )
