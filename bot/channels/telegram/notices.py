"""What the channel says outside any turn: to strangers, before consent, and on joining a group.

Nothing about these people may be logged, so notices bypass the outbox and its log.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from telegram.error import TelegramError

from bot.channels.telegram.api import Api, never_arrived, pause_after
from bot.channels.telegram.render import Part
from bot.channels.telegram.sender import Route, post
from bot.channels.telegram.tasks import Tasks
from bot.channels.telegram.timing import Pacer, Timing
from bot.messages import Button

AGREE, DECLINE = "consent:yes", "consent:no"
TRIES = 20
# Strangers may take this many of the 30 messages a second, and are ignored beyond that.
STRANGERS_A_SECOND = 5

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Notice:
    #: `{bot}` stands for the bot's username.
    text: str
    buttons: tuple[Button, ...] = ()
    to_stranger: bool = False


CONSENT = Notice(
    "Before we begin: I learn to recognise things from the photos and words you send me. To do"
    " that I keep them, with my replies and your Telegram id, and the admins who run this bot can"
    " read our conversation. /privacy says more, and how to download or erase it all.\n\n"
    "Do you agree? Until you do, what you send waits unread, and is deleted after a day.",
    (Button(AGREE, "I agree"), Button(DECLINE, "No, thanks")),
)
AGREED = Notice("Thank you. Send me a photo and tell me what it is.")
ALREADY_AGREED = Notice("You have already agreed. To take that back, send /withdraw.")
DECLINED = Notice(
    "All right. I have deleted what was waiting, unread. Write again if you change your mind."
)
UNINVITED = Notice(
    "This bot is by invitation only. Ask whoever runs it for an invite link, or if you are here"
    " for a study, open its link again. I have kept nothing that you sent.",
    to_stranger=True,
)
UNINVITED_GROUP = Notice(
    "This group needs an invite before I can take part. Ask whoever runs this bot for an invite"
    " link, and send it here after /start@{bot}. I have kept nothing that you sent.",
    to_stranger=True,
)
DEAD_INVITE = Notice(
    "That invite is incomplete or has been revoked. Ask whoever runs this bot for a new one.",
    to_stranger=True,
)
DEAD_STUDY = Notice(
    "That study link is incomplete or out of date. Ask the experimenter for the right one.",
    to_stranger=True,
)
STUDY_IN_GROUP = Notice(
    "A study is taken in a private chat with me. Open its link yourself.", to_stranger=True
)
SHARE_IS_NO_INVITE = Notice(
    "That link shares a collection, but this bot is by invitation only. Ask whoever runs it for"
    " an invite link, and then open the shared link again.",
    to_stranger=True,
)
ANONYMOUS = Notice(
    "I need each person's own consent, and can't tell who is writing in the name of a group or"
    " channel. Please write to me as yourself."
)
TOO_FAST = Notice(
    "That is more than I can take from one chat, so I am skipping messages, from this one on."
    " Wait a minute, and until I have caught up, and then send them again."
)
EDITED = Notice(
    "I don't read a text again when it is edited, so that changed nothing. Please send the new"
    " words as a message of their own."
)
JOINED = Notice(
    "Hello, I'm Tutee. This group can teach me to recognise things from photos.\n\n"
    "I stay silent, and keep nothing, unless you address me. Telegram usually hides a group's"
    " ordinary messages and photos from bots, so to reach me, reply to one of my messages, such"
    " as this one, with a photo and a caption like “this is a mug”. Commands work too:"
    " /help@{bot}.\n\n"
    "If this group has no invite yet, send an invite link after /start@{bot}. I will ask each of"
    " you for consent the first time you write to me.",
    to_stranger=True,
)


class Notices:
    def __init__(self, api: Api, username: str, pacer: Pacer, timing: Timing) -> None:
        self._api, self._username, self._pacer, self._timing = api, username, pacer, timing
        self._said: dict[tuple[int, int | None, Notice], float] = {}
        self._strangers = 0
        self._tasks = Tasks()

    def say(
        self, notice: Notice, route: Route, then: Callable[[], Awaitable[None]] | None = None
    ) -> None:
        """Send it in the background. `then` runs once it has gone out, or may have."""
        if notice.to_stranger:
            if self._strangers >= STRANGERS_A_SECOND * self._timing.notice_every:
                return
            self._strangers += 1
        self._tasks.start(self._send(notice, route, then))

    def is_due(self, notice: Notice, chat: int, person: int | None = None) -> bool:
        """True once in a while, so that a hundred photos do not get a hundred notices."""
        now = time.monotonic()
        while self._said and now - next(iter(self._said.values())) > self._timing.notice_every:
            del self._said[next(iter(self._said))]
        due = (chat, person, notice) not in self._said
        self._said.setdefault((chat, person, notice), now)
        return due

    def make_due(self, notice: Notice, chat: int, person: int) -> None:
        self._said.pop((chat, person, notice), None)

    def forget(self, person: int) -> None:
        self._said = {key: at for key, at in self._said.items() if person not in key[:2]}

    async def close(self) -> None:
        await self._tasks.wait(self._timing.flush)
        await self._tasks.cancel()

    async def _send(
        self, notice: Notice, route: Route, then: Callable[[], Awaitable[None]] | None
    ) -> None:
        part = Part(notice.text.replace("{bot}", self._username), buttons=notice.buttons)
        try:
            if await self._deliver(part, route, notice.to_stranger) and then:
                await then()
        finally:
            self._strangers -= notice.to_stranger

    async def _deliver(self, part: Part, route: Route, to_stranger: bool) -> bool:
        backoff = self._timing.backoff()
        for _ in range(TRIES):
            try:
                async with self._pacer.slot(route.chat, STRANGERS_A_SECOND if to_stranger else 0):
                    await post(self._api.bot, route, part)
                return True
            except TelegramError as error:
                logger.warning("Telegram did not confirm a notice: %s", error)
                if not never_arrived(error):
                    return True
                await asyncio.sleep(pause_after(error, backoff))
        return False
