"""Delivers the outbox: in order within a chat, paced, and never twice."""

import asyncio
import logging
import sqlite3
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from sqlite_utils import Database
from telegram import Bot, InputFile, LinkPreviewOptions, ReplyParameters
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from bot import downloads
from bot.activities.lesson import pictures
from bot.activities.lesson import queries as lessons
from bot.channels.telegram import render
from bot.channels.telegram.api import Api, Unavailable, never_arrived, pause_after
from bot.channels.telegram.render import Part
from bot.channels.telegram.tasks import Tasks
from bot.channels.telegram.timing import Pacer, Timing
from bot.channels.telegram.updates import CHANNEL, Event, Me
from bot.store import Store, log, moves, outbox, photos, studies
from bot.store.outbox import Delivery
from media import contact_sheet

# About an hour. A message that the server keeps failing on must not hold up its chat for ever.
SERVER_ERROR_TRIES = 120
NO_PICTURE = "(I could not attach the photo.)"
NO_ZIP = "(Telegram would not take the zip. This chat may not allow files.)"
# A zip of 19 MB needs this long at 0.5 Mbit/s.
UPLOAD_SECONDS = 300
# Each is held in memory while it is sent.
ZIPS_AT_ONCE = 4

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Route:
    source: str
    chat: int
    thread: int | None = None
    #: The message to quote.
    quote: int | None = None
    #: The photos in each zip of an export, fixed before the first so that a restart agrees.
    volumes: list[list[int]] | None = None

    @classmethod
    def to(cls, me: Me, event: Event) -> "Route":
        # In a group, quoting the message shows whose it is that we are answering.
        quote = event.message if event.group and not event.press else None
        return cls(me.source, event.chat, event.thread, quote)


@dataclass(frozen=True)
class _Letter:
    """A part that is ready to go."""

    delivery: Delivery
    #: How many parts its turn has.
    total: int
    route: Route
    part: Part
    picture: bytes | None
    document: InputFile | None = None


class Sender:
    def __init__(self, store: Store, api: Api, me: Me, pacer: Pacer, timing: Timing) -> None:
        self._store = store
        self._bot = api.bot
        self._me = me
        self._timing = timing
        self._pacer = pacer
        self._zips = asyncio.Semaphore(ZIPS_AT_ONCE)
        self._busy: set[int] = set()
        self._workers, self._requests = Tasks(), Tasks()

    def resume(self) -> None:
        """Start sending to every chat that is owed replies."""
        for chat in outbox.chats(self._store.db, self._me.source):
            self.wake(chat)

    def wake(self, chat: int) -> None:
        if chat not in self._busy:
            self._busy.add(chat)
            self._workers.start(self._work(chat))

    async def close(self) -> None:
        """Send what can be sent soon. The rest stays in the outbox for the next run."""
        await self._workers.wait(self._timing.flush)
        await self._workers.cancel()
        await self._requests.wait()

    async def _work(self, chat: int) -> None:
        backoff = self._timing.backoff()
        try:
            while delivery := outbox.oldest(self._store.db, self._me.source, chat):
                try:
                    await self._deliver_next(delivery)
                except sqlite3.OperationalError as error:
                    logger.error("Cannot update the outbox, and will try again: %s", error)
                    await asyncio.sleep(next(backoff))
                except Exception:
                    logger.exception("Gave up on the replies of turn %s", delivery.turn)
                    await self._store.write(outbox.drop, delivery.turn)
        finally:
            self._busy.discard(chat)

    async def _deliver_next(self, delivery: Delivery) -> None:
        replies, route = log.replies(self._store.db, delivery.turn), Route(**delivery.route)
        promise = next((reply for reply in replies if reply.details.get("export")), None)
        if promise and route.volumes is None:
            knowledge = delivery.knowledge
            planned = await asyncio.to_thread(downloads.plan, self._store, promise, knowledge)
            route = replace(route, volumes=planned)
            await self._store.write(outbox.set_route, delivery.turn, vars(route))
        parts = render.parts(replies, len(route.volumes or ()))
        if delivery.sending:
            # Sends have no idempotency key, so trying again could show the message twice.
            logger.warning("A reply of turn %s may not have arrived", delivery.turn)
        if delivery.sending or delivery.parts_sent >= len(parts):
            await self._store.write(outbox.skip, delivery.turn, len(parts))
            return
        part = parts[delivery.parts_sent]
        picture = await self._picture(delivery.knowledge, part) if part.show else None
        letter = _Letter(delivery, len(parts), route, part, picture)
        if promise and part.volume and route.volumes:
            async with self._zips:
                arguments = (self._store, promise, delivery.knowledge, route.volumes, part.volume)
                data = await asyncio.to_thread(downloads.part, *arguments)
                name = downloads.file_name(promise, part.volume, len(route.volumes))
                await self._deliver(replace(letter, document=InputFile(data, name)))
            return
        await self._deliver(_without_picture(letter) if part.show and not picture else letter)

    async def _deliver(self, letter: _Letter) -> None:
        turn = letter.delivery.turn
        backoff = self._timing.backoff()
        server_errors = 0
        while True:
            async with self._pacer.slot(letter.route.chat):
                error = await self._requests.finish(self._attempt(letter))
            if error is None:
                return
            server_errors += isinstance(error, Unavailable)
            if isinstance(error, ChatMigrated) and error.new_chat_id != letter.route.chat:
                old, new = letter.route.chat, error.new_chat_id
                await self._store.write(moves.move, CHANNEL, str(old), str(new))
                letter = replace(letter, route=Route(letter.route.source, new))
            elif isinstance(error, BadRequest) and letter.picture:
                # Too long and thin, say, or a group that allows no photos. The words can still go.
                logger.warning("Telegram refused a photo of turn %s: %s", turn, error)
                letter = _without_picture(letter)
            elif isinstance(error, BadRequest) and letter.document:
                logger.warning("Telegram refused a zip of turn %s: %s", turn, error)
                letter = replace(letter, part=Part(NO_ZIP), document=None)
            elif never_arrived(error) and server_errors < SERVER_ERROR_TRIES:
                logger.warning("A reply of turn %s has to wait: %s", turn, error)
                await asyncio.sleep(pause_after(error, backoff))
            elif isinstance(error, Forbidden):
                logger.info("Dropped the replies of turn %s and any after it: %s", turn, error)
                await self._store.write(outbox.drop_chat, letter.delivery.chat)
                return
            else:
                logger.error("Telegram refused a reply of turn %s: %s", turn, error)
                await self._store.write(outbox.skip, turn, letter.total)
                return

    async def _attempt(self, letter: _Letter) -> TelegramError | None:
        """Try once. Returns the error if the message is known not to have been delivered."""
        turn = letter.delivery.turn
        await self._store.write(outbox.set_sending, turn, True)
        try:
            message = await post(
                self._bot, letter.route, letter.part, letter.picture, letter.document
            )
        except TelegramError as error:
            if isinstance(error, BadRequest | Forbidden | ChatMigrated) or never_arrived(error):
                await self._store.write(outbox.set_sending, turn, False)
                return error
            # It stays marked as being sent, just as if we had been killed here.
            logger.warning("Telegram did not confirm a reply of turn %s: %s", turn, error)
        else:
            await self._store.write(_record, letter, self._me.ref(letter.route.chat, message))
        return None

    async def _picture(self, knowledge: int, part: Part) -> bytes | None:
        """The photo or the numbered sheet, less any photos that were forgotten since the turn."""
        db, numbers = self._store.db, part.numbers or range(1, len(part.photos) + 1)
        if part.gallery:
            jpegs = [studies.jpeg(db, part.gallery, number) for number in numbers]
        else:
            fetch = partial(pictures.jpeg, self._store, knowledge)
            jpegs = await asyncio.to_thread(lambda: [fetch(photo) for photo in part.photos])
        kept = {number: jpeg for number, jpeg in zip(numbers, jpegs, strict=True) if jpeg}
        if not kept or (len(part.photos) == 1 and not part.numbers):
            return kept.get(1)
        return await asyncio.to_thread(contact_sheet, list(kept.values()), list(kept))


async def post(
    bot: Bot,
    route: Route,
    part: Part,
    picture: bytes | None = None,
    document: InputFile | None = None,
) -> int:
    """Send one message, and return its id."""
    # No parse mode: names are shown exactly as they were typed.
    options: dict[str, Any] = {
        "message_thread_id": route.thread,
        "reply_markup": render.keyboard(part.buttons),
    }
    if route.quote:
        options["reply_parameters"] = ReplyParameters(route.quote, allow_sending_without_reply=True)
    if document:
        options |= {"read_timeout": UPLOAD_SECONDS, "write_timeout": UPLOAD_SECONDS}
        sent = await bot.send_document(route.chat, document, part.text or None, **options)
    elif picture:
        options["show_caption_above_media"] = True
        sent = await bot.send_photo(route.chat, picture, part.text, **options)
    else:
        # A name may look like a web address, which Telegram would visit and display.
        options["link_preview_options"] = LinkPreviewOptions(is_disabled=True)
        sent = await bot.send_message(route.chat, part.text, **options)
    return sent.message_id


def _without_picture(letter: _Letter) -> _Letter:
    text = f"{letter.part.text}\n\n{NO_PICTURE}".strip()
    return replace(letter, part=replace(letter.part, text=text), picture=None)


def _record(db: Database, letter: _Letter, ref: str) -> None:
    photos.link(db, letter.delivery.chat, ref, letter.part.photos)
    lessons.link(db, ref, letter.part.photos)
    outbox.advance(db, letter.delivery.turn, letter.total)
