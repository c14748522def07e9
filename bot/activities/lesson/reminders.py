"""Reminders of reviews, for those who ask. They are all that Tutee ever says unprompted.

Each is logged, marked as sent and put in the outbox in one commit, so no restart repeats it.
"""

import re
import time
from functools import cache
from pathlib import Path

import yaml
from sqlite_utils import Database

from bot.activities.lesson import reviews
from bot.dialogue import Choice, Turn, Utterance, action
from bot.messages import Address, Reply
from bot.store import access, blocks, frames, identities, log, outbox, participants, reminders
from bot.store.reminders import Request
from nlu import Reading

DAY = 24 * 3600
#: Someone who has not been back since a reminder gets the next only after this many days...
SILENT_DAYS = 7
#: ...and none after this many in a row.
MOST_UNANSWERED = 3
#: Whoever spoke this lately may be in the middle of something.
BUSY_SECONDS = 15 * 60
#: Below this chance of having understood, Tutee asks before it starts to remind.
SURE = 0.7
_NAMED = 5

_OFF = re.compile(r"/\w+\s+(?:off|stop|no)\b", re.IGNORECASE)
_ON = re.compile(
    r"^/\w+\s*(?:on|me|yes)?\s*$|\b(?:review|revis|practi[cs]|study|lesson|quiz)"
    r"|\b(?:turn on|enable) reminders\W*$|\breminders (?:back )?on\W*$",
    re.IGNORECASE,
)

REVIEW = Choice("review_now", Utterance(Reading("lesson", form="review")))
START = Choice("start_reminders", Utterance(Reading("remind", form="on")))
STOP = Choice("stop_reminders", Utterance(Reading("remind", form="off")))


def set_reminders(turn: Turn) -> None:
    reading = turn.said.reading
    if reading.form == "off" or _OFF.match(reading.text):
        reminders.stop(turn.db, turn.ids.person, turn.ids.chat)
        turn.say("reminders_off")
    elif not plainly_asks(reading):
        turn.say("reminders_offered", choices=[START, STOP])
    else:
        reminders.start(turn.db, turn.ids, time.time())
        turn.say("reminders_on", choices=[STOP], days=SILENT_DAYS)


def plainly_asks(reading: Reading) -> bool:
    """The model alone takes some errands, like "remind me later", for this. A button is plain."""
    return not reading.text or (reading.confidence >= SURE and bool(_ON.search(reading.text)))


def post_due(db: Database, channel: str, now: float) -> None:
    """For a channel that shows the log, as the browser does."""
    for request in reminders.requests(db, channel):
        _remind(db, request, now)


def take_due(db: Database, address: Address, now: float) -> list[Reply]:
    """For a channel that shows one person's reminder itself, as the terminal does."""
    ids = identities.find(db, address)
    theirs = (request for request in reminders.requests(db, address.channel) if request.ids == ids)
    turns = [_remind(db, request, now) for request in theirs]
    return [reply for turn in turns if turn for reply in log.replies(db, turn)]


def send_due(db: Database, channel: str, source: str, open_to_all: bool, now: float) -> None:
    """For a channel with an outbox. `source` names its sender."""
    for request in reminders.requests(db, channel):
        route, ids = request.route, request.ids
        if not route or route["source"] != source:
            continue
        admitted = open_to_all or access.is_admitted(db, ids.chat)
        blocked = blocks.find(db, channel, request.address)
        if blocked or not (admitted and access.has_consented(db, ids)):
            continue
        # A study has all of a participant's messages, so they could neither review nor stop.
        taking_part = participants.known_as(db, channel, request.address)
        if taking_part and not taking_part[-1].away:
            continue
        if turn := _remind(db, request, now):
            outbox.add(db, turn, ids.chat, route)


def is_time(request: Request, now: float) -> bool:
    if request.unanswered >= MOST_UNANSWERED or now - request.seen < BUSY_SECONDS:
        return False
    gap = SILENT_DAYS * DAY if request.unanswered else DAY
    return request.sent is None or now - request.sent >= gap


def _remind(db: Database, request: Request, now: float) -> int | None:
    """Log a reminder if one is due, and return its turn."""
    due = reviews.due(db, request.ids, now) if is_time(request, now) else []
    if not due:
        return None
    names = ", ".join(memory.name for memory in due[:_NAMED])
    if len(due) > _NAMED:
        names = _wording("names_and_more").format(names=names, more=len(due) - _NAMED)
    offered = [
        # They rest on no photo and no concept, which is what the empty snapshot says.
        (_wording(c.label), c.says.reading.intent, {"says": c.says.to_json(), "snapshot": [[], []]})
        for c in (REVIEW, STOP)
    ]
    buttons = frames.offer(db, request.ids, offered)
    reply = Reply("say", _wording("reminder").format(names=names), buttons=buttons)
    reminders.note_sent(db, request.ids, now)
    return log.add_unprompted(db, request.ids, reply)


@cache
def _wording(response: str) -> str:
    """There is no turn to ask."""
    domain = yaml.safe_load(Path(__file__).with_name("domain.yml").read_bytes())
    return domain["responses"][f"utter_{response}"][0]["text"]


ACTIONS = [action(set_reminders)]
