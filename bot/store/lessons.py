"""What a turn taught, in a form that outlasts undo, and whether that corrected an answer."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from sqlite_utils import Database

#: How many of a chat's replies back an answer can still be corrected.
RECENT_REPLIES = 30

Lesson = dict[str, Any]


def of_events(db: Database, events: Iterable[dict[str, Any]]) -> list[Lesson]:
    """Each has the event's `kind`, the concept's `name`, `photos`, and `text` where there is one.

    That is a fact's words, or the name that a renaming or a merge did away with.
    """
    lessons: dict[tuple[str, str | None, str | None], list[int]] = {}
    for event in events:
        kind, concept = event["kind"], event["concept_id"]
        if kind == "created":
            continue
        name = text = None
        for (current,) in db.execute("SELECT name FROM concepts WHERE id = ?", (concept,)):
            name = current
        for table, before, after in json.loads(event["changes"] or "[]") if concept else ():
            if table == "facts" and after and after["role"] == kind:
                text = after["text"]
            elif table == "concepts" and before and kind in ("renamed", "merged"):
                text = before["name"]
            elif table == "concepts" and before and before["id"] == concept:
                name = before["name"]
        if kind.startswith("routine"):
            _, before, after = json.loads(event["changes"])[-1]
            name = (after or before)["name"]
        photos = lessons.setdefault((kind, name, text), [])
        photos += [event["photo_id"]] if event["photo_id"] else []
    return [
        {"kind": kind, "name": name, "text": text, "photos": photos}
        for (kind, name, text), photos in lessons.items()
    ]


def correct_an_answer(db: Database, chat: int, turn: int, lessons: list[Lesson]) -> bool:
    """Whether they contradict Tutee's last answer about a photo, with no lesson on it since."""
    return any(contradicted(db, chat, turn, lessons))


def contradicted(
    db: Database, chat: int, turn: int, lessons: list[Lesson]
) -> Iterator[tuple[int, dict[str, Any], Lesson]]:
    """Each such photo, with the answer and the lesson."""
    verdicts = {
        photo: lesson
        for lesson in lessons
        if lesson["kind"] in ("named", "denied")
        for photo in lesson["photos"]
    }
    if not verdicts:
        return
    for (body,) in db.execute(
        "SELECT body FROM turns JOIN replies ON turn_id = turns.id WHERE chat_id = ?"
        " AND turns.id < ? ORDER BY turns.id DESC, replies.id DESC LIMIT ?",
        (chat, turn, RECENT_REPLIES),
    ).fetchall():
        reply = json.loads(body)
        for photo in reply["photos"] if reply["act"] in ("answer", "acknowledge") else ():
            lesson = verdicts.pop(photo, None)
            if lesson and reply["act"] == "answer" and _contradicts(lesson, reply):
                yield photo, reply, lesson


def _contradicts(lesson: Lesson, answer: dict[str, Any]) -> bool:
    if not (answer["concept"] and lesson["name"]) or answer.get("verdict") == "unsure":
        return False
    same, named = lesson["name"] == answer["concept"], lesson["kind"] == "named"
    return same and named if answer.get("verdict") == "no" else same != named
