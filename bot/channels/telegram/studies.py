"""Whether a message belongs to a study or to its sender's ordinary chat."""

import re
from dataclasses import replace

from sqlite_utils import Database

from bot import privacy
from bot.activities.study import enrolment
from bot.activities.study.opening import design_of
from bot.channels.telegram import notices
from bot.channels.telegram.notices import Notice
from bot.channels.telegram.updates import CHANNEL, Event
from bot.config import Config
from bot.store import access, frames, identities, participants, studies

# Looser than a real code, so that one cut short is called dead. A preview's may number an arm.
_CODE = re.compile(r"\b(study-[0-9a-f]{8,})(?:-(\d{1,2}))?")


def route(db: Database, config: Config, event: Event) -> Event | Notice:
    """The event, with its `participant` if it has one, or else why its study cannot be joined."""
    if event.addressed and not event.edited and (code := _CODE.search(event.text)):
        return notices.STUDY_IN_GROUP if event.group else _join(db, event, *code.groups())
    theirs = [] if event.group else participants.known_as(db, CHANNEL, str(event.person))
    if not theirs:
        return event
    chat = identities.find_chat(db, CHANNEL, str(event.chat))
    if event.press:
        button = event.press.button
        for participant in theirs:
            if frames.button(db, participant.chat_id, button):
                return replace(event, participant=participant.token)
        if button in (notices.AGREE, notices.DECLINE) or frames.button(db, chat or 0, button):
            return event
    latest = theirs[-1]
    if access.CODE.search(event.text):
        participants.update(db, latest.id, away=True)
        return event
    if event.command == "withdraw":
        has_own_chat = False  # A consent form promises that this works even after finishing.
    elif event.command in privacy.RIGHTS:
        has_own_chat = chat is not None
    else:
        has_own_chat = config.open_to_all or access.is_admitted(db, chat)
    return event if latest.away and has_own_chat else replace(event, participant=latest.token)


def _join(db: Database, event: Event, code: str, arm: str | None) -> Event | Notice:
    study = studies.with_code(db, code)
    if study is None:
        return notices.DEAD_STUDY
    arms = {str(number): each.name for number, each in enumerate(design_of(study).arms, 1)}
    try:
        participant = enrolment.arrive(db, study, CHANNEL, str(event.person), arms.get(arm or ""))
    except enrolment.TurnedAway as reason:
        return Notice(str(reason), to_stranger=True)
    joined = Event(event.chat, event.person, event.message, False, None, date=event.date)
    return replace(joined, text="/start", participant=participant.token)
