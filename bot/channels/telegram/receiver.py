"""Events become turns: in order within a chat, with chats side by side."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from telegram.constants import ChatAction

from bot.channels.telegram import consent, crashes
from bot.channels.telegram.api import Api, courtesy
from bot.channels.telegram.door import Admitted, Answered, Door
from bot.channels.telegram.notices import Notice, Notices
from bot.channels.telegram.queues import Queue, Waiting
from bot.channels.telegram.sender import Route, Sender
from bot.channels.telegram.tasks import Tasks
from bot.channels.telegram.timing import Timing
from bot.channels.telegram.translate import Translator
from bot.channels.telegram.updates import Event, Json, Me
from bot.store import frames, identities, inbox
from bot.store.identities import Ids

if TYPE_CHECKING:
    from bot.engine import Engine

T = TypeVar("T")

# With more chats waiting than this, typing indicators would only add to the overload.
BUSY_CHATS = 20

logger = logging.getLogger(__name__)


class Receiver:
    def __init__(
        self, engine: "Engine", api: Api, me: Me, timing: Timing, sender: Sender, voice: Notices
    ) -> None:
        self._engine, self._store = engine, engine.store
        self._api, self._me, self._timing = api, me, timing
        self._sender, self._voice = sender, voice
        self._door = Door(engine.config, me)
        self._consent = consent.Consent(engine.config, engine.store, me, voice)
        self._translator = Translator(engine.store, api, me)
        self._quarantine = crashes.Quarantine(timing)
        self._queues: dict[int, Queue] = {}
        self._workers, self._turns, self._courtesies = Tasks(), Tasks(), Tasks()

    def resume(self) -> None:
        """Take up what an earlier run stored and did not handle."""
        for stored in inbox.waiting(self._store.db, self._me.source):
            self._queue(stored.chat).add(_waiting(stored))

    async def accept(self, updates: list[Json]) -> None:
        """Return once `updates` are on disk, and so safe to confirm."""
        for verdict in await self._store.write(self._door.receive, updates):
            about = verdict.event if isinstance(verdict, Admitted) else verdict.to
            if isinstance(about, Event) and about.press:
                # The button spins until it is answered, so this does not wait for its turn.
                answer = self._api.bot.answer_callback_query(about.press.query)
                self._courtesies.start(courtesy(answer))
            if isinstance(verdict, Admitted):
                self._queue(verdict.chat).add(Waiting(verdict.receipt, verdict.event))
            else:
                self._answer(verdict)

    async def close(self) -> None:
        """Finish the turns under way. The rest stay in the inbox for the next run."""
        await self._workers.cancel()
        await self._turns.wait()
        await self._courtesies.wait(self._timing.flush)
        await self._courtesies.cancel()

    def _answer(self, verdict: Answered) -> None:
        to = verdict.to
        route = Route.to(self._me, to) if isinstance(to, Event) else Route(self._me.source, to.chat)
        if self._voice.is_due(verdict.notice, to.chat):
            self._voice.say(verdict.notice, route)

    def _queue(self, chat: int) -> Queue:
        if chat not in self._queues:
            self._queues[chat] = Queue(self._timing)
            self._workers.start(self._work(chat))
        return self._queues[chat]

    async def _work(self, chat: int) -> None:
        queue = self._queues[chat]
        last: list[Waiting] = []
        while queue:
            batch = await queue.take()
            # Words that come while a photo of theirs is still being handled are about that photo.
            follows = bool(last) and last[0].event.is_bare_photo
            follows = follows and last[0].event.person == batch[0].event.person
            try:
                if ids := await self._persist(partial(self._screen, batch)):
                    await self._take_turn(ids, batch, None if follows else queue)
            except Exception:
                logger.exception("A message failed. It stays in the inbox until the next start")
            last = batch
        del self._queues[chat]

    async def _persist(self, step: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Wait out a full disk. A stop lets the attempt under way finish, and makes no other."""
        backoff = self._timing.backoff()
        while True:
            try:
                return await self._turns.finish(step())
            except Exception as error:
                if not crashes.will_pass(error):
                    raise
                logger.error("Cannot store a turn, and will try again: %s", error)
                await asyncio.sleep(next(backoff))

    async def _screen(self, batch: list[Waiting]) -> Ids | None:
        """Who sent it, if it is to have a turn. Anything else is dealt with here."""
        db, first, receipts = self._store.db, batch[0].event, _receipts(batch)
        if not inbox.unhandled(db, receipts[0]):
            return None  # Its sender has been erased meanwhile.
        addressed = any(item.event.addressed for item in batch) or self._translator.earlier(first)
        if not addressed:
            await self._store.write(inbox.discard, receipts)
            return None
        if first.edited and not first.text:
            # Taking a caption away says nothing about what the photo shows.
            await self._store.write(inbox.mark_handled, receipts)
            return None
        ids = identities.find(db, first.address) or await self._store.write(
            identities.ensure, first.address, self._engine.config.preset
        )
        if not consent.is_answer(first):
            return ids if await self._consent.allows(ids, first, receipts) else None
        for stored in reversed(await self._consent.settle(ids, first, receipts[0])):
            self._release(stored)
        if not first.group:  # In a group the buttons are there for every member.
            self._courtesies.start(self._remove_keyboard(first))
        return None

    def _release(self, stored: inbox.Stored) -> None:
        if not self._workers.cancelled:
            self._queue(stored.chat).add(_waiting(stored), first=True)

    async def _take_turn(self, ids: Ids, batch: list[Waiting], queue: Queue | None) -> None:
        """The photos that a question turns out to be about are added to `batch`."""
        tries = max(item.tries for item in batch)
        reason = f"The process died during its turn {tries} times"
        if tries < crashes.MAX_TRIES:
            try:
                async with self._quarantine.turn(tries):
                    await self._persist(partial(self._turn, ids, batch, queue, set()))
                return
            except Exception as error:
                logger.exception("A turn failed, and so did the engine's apology")
                reason = type(error).__name__
        first = batch[0].event
        aside = (ids, _receipts(batch), first.text, Route.to(self._me, first), reason)
        await self._persist(partial(self._store.write, crashes.set_aside, *aside))
        self._sender.wake(ids.chat)

    async def _turn(
        self, ids: Ids, batch: list[Waiting], queue: Queue | None, begun: set[int]
    ) -> None:
        async def begin() -> None:
            if new := set(_receipts(batch)) - begun:
                await self._store.write(inbox.begin, new, ids.person)
                begun.update(new)

        await begin()
        first = batch[0].event
        if queue is not None and len(batch) == 1 and await self._could_mean_either(first):
            batch += await queue.take_photos_for(batch[0])
            await begin()
        events = [item.event for item in batch]
        if len(events) > 1 and not first.album:
            events = [replace(events[1], text=first.text), *events[2:]]
        incoming = replace(self._translator.incoming(events), receipts=_receipts(batch))
        typing = self._courtesies.start(self._show_typing(first))
        try:
            outcome = await self._engine.handle(incoming)
        finally:
            typing.cancel()
        if outcome.erased:
            # Not by way of the outbox, which would store their id again.
            self._voice.say(Notice(outcome.replies[-1].text), Route.to(self._me, first))
            self._voice.forget(first.person)
            # On the thread that the door runs on.
            await self._store.on_writer(self._door.forget, first.person)
        # Apart from the turn, so that a failure here can never make it run again.
        self._courtesies.start(self._follow_up(ids, first))

    async def _could_mean_either(self, event: Event) -> bool:
        """Whether words alone ask about a photo, which could be the last one or the next."""
        if not event.text or event.picture or event.album or event.quoted:
            return False
        if self._translator.replied_to(event):
            return False
        return await self._engine.asks_about_photo_in_view(event.address, event.text)

    async def _follow_up(self, ids: Ids, event: Event) -> None:
        self._sender.wake(ids.chat)
        # In a group, a press by someone who was not asked leaves the buttons standing.
        if event.press and not frames.button(self._store.db, ids.chat, event.press.button):
            await self._remove_keyboard(event)

    async def _remove_keyboard(self, event: Event) -> None:
        await courtesy(self._api.bot.edit_message_reply_markup(event.chat, event.message))

    async def _show_typing(self, event: Event) -> None:
        await asyncio.sleep(self._timing.typing_after)
        while True:
            if len(self._queues) <= BUSY_CHATS:
                action = self._api.bot.send_chat_action(
                    event.chat, ChatAction.TYPING, message_thread_id=event.thread
                )
                # A task of its own, so that the end of the turn never cuts a request short.
                self._courtesies.start(courtesy(action))
            await asyncio.sleep(self._timing.typing_every)


def _waiting(stored: inbox.Stored) -> Waiting:
    return Waiting(stored.receipt, Event.from_json(stored.payload), stored.tries)


def _receipts(batch: list[Waiting]) -> tuple[int, ...]:
    return tuple(item.receipt for item in batch)
