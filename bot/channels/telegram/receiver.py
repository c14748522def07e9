"""Events become turns: in order within a chat, with chats side by side."""

import asyncio
import logging
import sqlite3
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

from telegram.constants import ChatAction, MediaGroupLimit

from bot.channels.telegram.api import Api, courtesy
from bot.channels.telegram.sender import Route
from bot.channels.telegram.tasks import Tasks
from bot.channels.telegram.timing import Timing
from bot.channels.telegram.updates import Event, Json, Me, Picture, read
from bot.messages import Attachment, Incoming
from bot.store import frames, identities, inbox, photos

if TYPE_CHECKING:
    from bot.engine import Engine

logger = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class _Waiting:
    receipt: int
    event: Event
    since: float = field(default_factory=time.monotonic)


class Receiver:
    def __init__(
        self, engine: "Engine", api: Api, me: Me, timing: Timing, committed: Callable[[], None]
    ) -> None:
        self._engine = engine
        self._store = engine.store
        self._api = api
        self._me = me
        self._timing = timing
        self._committed = committed
        self._queues: dict[int, deque[_Waiting]] = {}
        self._workers, self._turns, self._courtesies = Tasks(), Tasks(), Tasks()

    async def resume(self) -> None:
        """Take up what an earlier run stored and did not handle."""
        for receipt, update in inbox.waiting(self._store.db, self._me.source):
            if event := read(update, self._me):
                self._enqueue(receipt, event)
            else:
                await self._store.write(inbox.discard, [receipt])

    async def accept(self, updates: list[Json]) -> None:
        """Return once `updates` are on disk, and so safe to confirm."""
        events = [read(update, self._me) for update in updates]
        arrivals = list(map(_arrival, updates, events))
        receipts = await self._store.write(inbox.add, self._me.source, arrivals)
        for receipt, event in zip(receipts, events, strict=True):
            if receipt and event:
                self._enqueue(receipt, event)

    async def close(self) -> None:
        """Finish the turns under way. The rest stay in the inbox for the next run."""
        await self._workers.cancel()
        await self._turns.wait()
        await self._courtesies.wait(self._timing.flush)
        await self._courtesies.cancel()

    def _enqueue(self, receipt: int, event: Event) -> None:
        if event.press:
            # The button spins until it is answered, so this does not wait for its turn.
            answer = self._api.bot.answer_callback_query(event.press.query)
            self._courtesies.start(courtesy(answer))
        if event.chat not in self._queues:
            self._queues[event.chat] = deque()
            self._workers.start(self._work(event.chat))
        self._queues[event.chat].append(_Waiting(receipt, event))

    async def _work(self, chat: int) -> None:
        queue = self._queues[chat]
        while queue:
            batch = await self._take(queue)
            for pause in self._timing.backoff():
                try:
                    await self._turns.finish(self._turn(batch))
                    break
                except (sqlite3.OperationalError, OSError) as error:
                    logger.error("Cannot store a turn, and will try again: %s", error)
                    await asyncio.sleep(pause)
                except Exception:
                    logger.exception("A turn failed. It stays in the inbox until the next start")
                    break
        del self._queues[chat]

    async def _take(self, queue: deque[_Waiting]) -> list[_Waiting]:
        """The next message, or all of the next album once it has gone quiet."""
        album = queue[0].event.album
        if album is None:
            return [queue.popleft()]
        while True:
            items = [item for item in queue if item.event.album == album]
            left = items[-1].since + self._timing.album_quiet - time.monotonic()
            if left <= 0 or len(items) >= MediaGroupLimit.MAX_MEDIA_LENGTH:
                break
            await asyncio.sleep(left)
        for item in items:
            queue.remove(item)
        return items

    async def _turn(self, batch: list[_Waiting]) -> None:
        events = sorted((item.event for item in batch), key=lambda event: event.message)
        receipts = tuple(item.receipt for item in batch)
        first = events[0]
        earlier = inbox.handled_items(self._store.db, first.album) if first.album else []
        if not (earlier or any(event.addressed for event in events)):
            await self._store.write(inbox.discard, receipts)
            return
        incoming = replace(self._incoming(events, earlier), receipts=receipts)
        typing = self._courtesies.start(self._show_typing(first))
        try:
            await self._engine.handle(incoming)
        finally:
            typing.cancel()
        # Apart from the turn, so that a failure here can never make it run again.
        self._courtesies.start(self._follow_up(first))

    async def _follow_up(self, event: Event) -> None:
        self._committed()
        if event.press and not self._still_offered(event, event.press.button):
            await courtesy(self._api.bot.edit_message_reply_markup(event.chat, event.message))

    def _incoming(self, events: list[Event], earlier: list[Json]) -> Incoming:
        """One message from `events`, given the items of their album that were handled `earlier`."""
        first = events[0]
        # In a group, quoting the message shows whose it is that we are answering.
        quote = first.message if first.group and not first.press else None
        route = Route(self._me.source, first.chat, first.thread, quote)
        base = Incoming(first.address, route=vars(route))
        if first.press:
            return replace(base, press=first.press.button)
        if first.reply_to:
            base = replace(base, reply_to=self._me.ref(first.chat, first.reply_to))

        if any(event.picture for event in events):
            return self._with_photos(base, events, earlier)
        if first.unsupported:
            return replace(base, unsupported=first.unsupported)
        if first.quoted and first.reply_to and not self._linked(first, first.reply_to):
            # The photo was not addressed to us when it was sent to the group. Now it is.
            attachment = self._attach(first.quoted, "", first.chat, first.reply_to)
            return replace(base, text=first.text, photos=(attachment,), reply_to=None)
        # Nothing is left of a message that was only our name.
        return replace(base, text=first.text or "/help")

    def _with_photos(self, base: Incoming, events: list[Event], earlier: list[Json]) -> Incoming:
        chat = events[0].chat
        items = [_item(event) for event in events]
        captions = [item["caption"] for item in earlier + items if item["caption"]]
        shared = captions[0] if len(captions) == 1 else ""
        if shared and any(event.text for event in events):
            # The album's caption came late, so the photos that had none come round again.
            items = earlier + items
        # Telegram shows an album's only caption beneath all of it, whichever item has it.
        attachments = tuple(
            self._attach(
                Picture(**item["picture"]), "" if shared else item["caption"], chat, item["message"]
            )
            for item in items
            if item["picture"]
        )
        return replace(base, photos=attachments, text=shared)

    def _attach(self, picture: Picture, caption: str, chat: int, message: int) -> Attachment:
        fetch = partial(self._api.download, picture.file_id, picture.size)
        return Attachment(fetch, caption, picture.name, self._me.ref(chat, message))

    def _linked(self, event: Event, message: int) -> list[int]:
        ids = identities.find(self._store.db, event.address)
        ref = self._me.ref(event.chat, message)
        return photos.linked(self._store.db, ids.chat, ref) if ids else []

    def _still_offered(self, event: Event, button: str) -> bool:
        """In a group, a press by someone who was not asked leaves the buttons standing."""
        ids = identities.find(self._store.db, event.address)
        return bool(ids and frames.button(self._store.db, ids.chat, button))

    async def _show_typing(self, event: Event) -> None:
        await asyncio.sleep(self._timing.typing_after)
        while True:
            action = self._api.bot.send_chat_action(
                event.chat, ChatAction.TYPING, message_thread_id=event.thread
            )
            # A task of its own, so that the end of the turn never cuts a request short.
            self._courtesies.start(courtesy(action))
            await asyncio.sleep(self._timing.typing_every)


def _arrival(update: Json, event: Event | None) -> inbox.Arrival:
    if event is None:
        return inbox.Arrival(update["update_id"], None)
    item = _item(event) if event.album else None
    return inbox.Arrival(update["update_id"], update, event.album, item)


def _item(event: Event) -> Json:
    picture = vars(event.picture) if event.picture else None
    return {"message": event.message, "caption": event.text, "picture": picture}
