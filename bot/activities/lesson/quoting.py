"""A message that replies to one of a lesson's pictures."""

from collections.abc import Iterable
from dataclasses import replace

from sqlite_utils import Database

from bot.activities.lesson import queries
from bot.activities.lesson.hearing import ASIDES
from bot.activities.lesson.records import FIRST_PICTURE
from bot.dialogue.permissions import Refused
from bot.messages import Incoming
from bot.store import frames, identities


def unquote(db: Database, message: Incoming) -> tuple[Incoming, bool]:
    """A reply to a lesson's picture as plain words, and whether that picture's question is over."""
    if not (message.reply_to or any(photo > FIRST_PICTURE for photo in message.about)):
        return message, False
    ids = identities.find(db, message.address)
    quoted = queries.carried_by(db, message.reply_to) if message.reply_to else []
    quoted += filter(None, (queries.picture(db, photo) for photo in message.about))
    quoted = [each for each in quoted if ids and queries.lesson(db, each.lesson).chat == ids.chat]
    if not (ids and quoted):
        return message, False
    stack = frames.load(db, ids)
    question = stack[-1]["question"] if stack else None
    asked = question and queries.picture(db, question["data"].get("picture", 0))
    # In a group, replying to Tutee's last message is the usual way to speak to it.
    is_open = quoted[0].role == "chart" or (
        asked and (asked.lesson, asked.item) == (quoted[0].lesson, quoted[0].item)
    )
    is_late = not (is_open or message.photos or message.text.startswith("/"))
    return replace(message, about=(), reply_to=None), is_late


def refuse_late_answer(intents: Iterable[str]) -> None:
    """A request holds whatever it replies to. Anything else would answer the wrong picture."""
    if set(intents) - {*ASIDES, "privacy", "study"}:
        raise Refused("lesson_question_over")
