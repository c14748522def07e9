"""Starting, polling and stopping."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from typing import TYPE_CHECKING, TypeVar

from sqlite_utils import Database
from telegram.error import BadRequest, Conflict, InvalidToken, TelegramError

from bot.activities.lesson import reminders
from bot.channels.telegram.api import Api, courtesy, pause_after
from bot.channels.telegram.checking import refusal
from bot.channels.telegram.notices import Notices
from bot.channels.telegram.receiver import Receiver
from bot.channels.telegram.sender import Sender
from bot.channels.telegram.tasks import Tasks, cancel
from bot.channels.telegram.timing import Pacer, Timing
from bot.channels.telegram.updates import CHANNEL, Me
from bot.commands import COMMANDS, menu
from bot.errors import TuteeError
from bot.store import access, collections, inbox, outbox

if TYPE_CHECKING:
    from bot.engine import Engine

T = TypeVar("T")

SHORTEST_POLL = 0.05

logger = logging.getLogger(__name__)


class TelegramChannel:
    def __init__(
        self, engine: "Engine", token: str, api_url: str | None = None, timing: Timing | None = None
    ) -> None:
        self._engine = engine
        self._token = token
        self._api_url = api_url
        self._timing = timing or Timing()
        self._stopping = asyncio.Event()
        #: When a poll was last answered and stored, or else when `run` began. None once it ends.
        self._heard: float | None = None

    @property
    def healthy(self) -> bool:
        """False unless `run` is under way, and when no poll has succeeded for a long while."""
        return self._heard is not None and time.monotonic() - self._heard < self._timing.deaf

    async def run(self, ready: Callable[[str], None]) -> None:
        """Serve until `stop`. `ready` gets an invite link once Telegram has answered.

        Outlasts any outage. Raises `TuteeError` if the token is refused, at first or later.
        """
        api = Api(self._token, self._api_url, self._timing)
        async with AsyncExitStack() as opened:
            opened.push_async_callback(api.close)
            self._heard = time.monotonic()
            serving = asyncio.create_task(self._serve(api, ready, opened))
            stopped = asyncio.create_task(self._stopping.wait())
            try:
                await asyncio.wait((serving, stopped), return_when=asyncio.FIRST_COMPLETED)
            finally:
                await cancel((serving, stopped))
                self._heard = None
            if not serving.cancelled():
                serving.result()

    def stop(self) -> None:
        """Take no more updates, finish the turns under way, and then let `run` return."""
        self._stopping.set()

    async def _serve(self, api: Api, ready: Callable[[str], None], opened: AsyncExitStack) -> None:
        user = await self._persist(api, api.bot.get_me)
        me = Me(user.id, user.username or "", COMMANDS)
        link = f"https://t.me/{me.username}"
        invite = await self._persist(api, lambda: self._engine.store.write(_open, me, link))
        pacer = Pacer(self._timing.second)
        sender = Sender(self._engine.store, api, me, pacer, self._timing)
        voice = Notices(api, me.username, pacer, self._timing)
        receiver = Receiver(self._engine, api, me, self._timing, sender, voice)
        chores = Tasks()
        # These close in reverse, so that the last turns' replies still go out.
        for close in (voice.close, sender.close, receiver.close, chores.cancel):
            opened.push_async_callback(close)
        sender.resume()
        receiver.resume()
        chores.start(self._publish_menu(api))
        chores.start(self._tidy())
        chores.start(self._remind(me, sender))
        ready(f"{link}?start={invite}")
        await self._poll(api, receiver)

    async def _poll(self, api: Api, receiver: Receiver) -> None:
        offset: int | None = None

        async def once() -> None:
            nonlocal offset
            # An offset is sent only once, right after its batch was stored. Ids may start again
            # lower after a quiet week, and an old offset would confirm those updates unseen.
            confirm, offset = offset, None
            asked = time.monotonic()
            if updates := await api.updates(confirm):
                await receiver.accept(updates)
                offset = updates[-1]["update_id"] + 1
            else:
                # A server that ignores the timeout must not be asked without pause.
                await asyncio.sleep(asked + SHORTEST_POLL - time.monotonic())
            self._heard = time.monotonic()

        while True:
            await self._persist(api, once)

    async def _persist(self, api: Api, request: Callable[[], Awaitable[T]]) -> T:
        """Repeat a request that is safe to repeat, until it succeeds."""
        backoff = self._timing.backoff()
        while True:
            try:
                return await request()
            except InvalidToken:
                raise TuteeError(refusal(self._api_url)) from None
            except (TelegramError, sqlite3.OperationalError) as error:
                await _report(api, error)
                await asyncio.sleep(pause_after(error, backoff))

    async def _publish_menu(self, api: Api) -> None:
        commands = list(menu(self._engine.config.telegram_donations).items())

        async def publish() -> None:
            try:
                await api.bot.set_my_commands(commands)
            except (BadRequest, InvalidToken) as error:
                logger.warning("Telegram refused the command menu: %s", error)

        await self._persist(api, publish)

    async def _tidy(self) -> None:
        while True:
            # Waiting first lets the rest of an album that was cut off by a restart come in.
            await asyncio.sleep(inbox.ALBUM_SECONDS / 2)
            try:
                await self._engine.store.write(tidy)
            except sqlite3.OperationalError as error:
                logger.error("Cannot tidy the inbox: %s", error)

    async def _remind(self, me: Me, sender: Sender) -> None:
        store, open_to_all = self._engine.store, self._engine.config.open_to_all
        while True:
            # Waiting first lets in a "stop reminding me" that was sent while we were down.
            await asyncio.sleep(self._timing.remind_every)
            if not self.healthy:
                continue
            try:
                await store.write(reminders.send_due, CHANNEL, me.source, open_to_all, time.time())
                sender.resume()
            except sqlite3.OperationalError as error:
                logger.error("Cannot queue reminders, and will try again: %s", error)


def tidy(db: Database) -> None:
    inbox.expire(db)
    access.forget_bystanders(db, CHANNEL)


def _open(db: Database, me: Me, link: str) -> str:
    """Ready the store for a run, and return the invite to announce."""
    collections.set_bot_link(db, link)
    outbox.doubt_interrupted(db, me.source)
    inbox.expire_held(db)
    return access.standing_invite(db)


async def _report(api: Api, error: Exception) -> None:
    if isinstance(error, sqlite3.Error):
        logger.error("Cannot store updates, so they stay with Telegram for now: %s", error)
    elif not isinstance(error, Conflict):
        logger.warning("No answer from Telegram, will try again: %s", error)
    elif "webhook" in error.message.lower():
        logger.warning("Removing this bot's webhook: Telegram allows no polling while it is set")
        await courtesy(api.bot.delete_webhook())
    else:
        logger.warning("Conflict: another program is polling with this token. Stop one of the two")
