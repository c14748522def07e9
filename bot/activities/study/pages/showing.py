"""What a participant's page is told. Only listed fields pass, so a new one cannot leak an arm."""

from dataclasses import asdict, fields
from typing import Any

from sqlite_utils import Database

from bot.activities.study import progress
from bot.activities.study.design import Design
from bot.messages import Outcome
from bot.store import identities, studies
from bot.store.participants import Participant
from bot.web import queries

_OF_A_REPLY = ("act", "text", "show", "numbers", "buttons", "study", "export", "code", "link")
# Not `expect`, nor `id`: either may give an attention check away.
_OF_A_QUESTION = {"text", "type", "points", "low", "high", "min", "max", "optional"}


def chat(
    db: Database, participant: Participant, design: Design, after: int, before: int
) -> dict[str, Any]:
    """As the owner's page gets it, but only the present step's turns, and with the view."""
    view, ids = progress.view(db, participant), identities.find(db, participant.address)
    assert ids is not None
    since = view.since
    page = queries.history(db, ids, max(after, since - 1), before)
    for turn in page["turns"]:
        replies = [reply for reply in turn["replies"] if "gallery" not in reply]
        if turn["id"] == since:
            # The rest of that turn belongs to the step before, and perhaps to another learner.
            turn.update(text="", photos=[], about=[])
            # In a lesson it holds the last feedback, as well as the question.
            replies = replies if view.lesson else replies[-1:]
        turn["replies"] = list(map(_reply, replies))
    shown = {field.name: getattr(view, field.name) for field in fields(view)}
    shown["question"] = view.question and view.question.dict(include=_OF_A_QUESTION)
    shown["lesson"] = view.lesson and asdict(view.lesson)
    return page | {
        "since": since,
        "view": shown,
        "used": sorted(studies.numbers(db, participant.study_id, ids.knowledge).values()),
        "buttons": queries.live_buttons(db, ids),
        "concepts": queries.concepts(db, ids) if "knowledge" in design.allow else [],
    }


def outcome(done: Outcome) -> dict[str, Any]:
    """The page reads stored replies from the chat. A farewell is stored nowhere."""
    if not done.erased:
        return {"replies": []}
    text = "\n\n".join(reply.text for reply in done.replies)
    return {"replies": [_reply(done.replies[-1].to_json()) | {"text": text, "erased": True}]}


def _reply(reply: dict[str, Any]) -> dict[str, Any]:
    return {key: reply[key] for key in _OF_A_REPLY if key in reply} | {
        "photos": reply["photos"] if reply["show"] else [],
        "personal": "personal" in reply,
    }
