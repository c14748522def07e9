"""One chat's waiting messages, and which of them belong in one turn."""

import asyncio
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from telegram.constants import MediaGroupLimit

from bot.channels.telegram.timing import Timing
from bot.channels.telegram.updates import Event


@dataclass(frozen=True, eq=False)
class Waiting:
    receipt: int
    event: Event
    #: How many runs died during its turn.
    tries: int = 0
    since: float = field(default_factory=time.monotonic)


class Queue:
    def __init__(self, timing: Timing) -> None:
        self._timing = timing
        self._items: deque[Waiting] = deque()
        self._grown = asyncio.Event()

    def __bool__(self) -> bool:
        return bool(self._items)

    def add(self, item: Waiting, first: bool = False) -> None:
        self._items.insert(0 if first else len(self._items), item)
        self._grown.set()

    async def take(self) -> list[Waiting]:
        """The next message, or all of the next album."""
        return self._remove(await self._with_album(self._items[0]))

    async def take_photos_for(self, question: Waiting) -> list[Waiting]:
        """The photos without a caption that come straight after a question, if any do."""
        asked, deadline = question.event, question.since + self._timing.photo_follows
        while not (theirs := [item for item in self._items if item.event.person == asked.person]):
            if not await self._grows_by(deadline):
                return []
        first = theirs[0]
        # After an outage everything arrives at once, and only Telegram's whole seconds can tell.
        prompt = first.since <= deadline and first.event.date - asked.date <= 1
        if not (prompt and first.event.is_bare_photo and first.event.thread == asked.thread):
            return []
        items = await self._with_album(first)
        return self._remove(items) if all(item.event.is_bare_photo for item in items) else []

    async def _with_album(self, first: Waiting) -> list[Waiting]:
        """Wait until its album is full or has gone quiet."""
        album = first.event.album
        if album is None or first.event.edited:
            return [first]
        while True:
            items = [i for i in self._items if i.event.album == album and not i.event.edited]
            full = len(items) >= MediaGroupLimit.MAX_MEDIA_LENGTH
            if full or not await self._grows_by(items[-1].since + self._timing.album_quiet):
                return sorted(items, key=lambda item: item.event.message)

    async def _grows_by(self, deadline: float) -> bool:
        self._grown.clear()
        if (left := deadline - time.monotonic()) > 0:
            with suppress(asyncio.TimeoutError):
                await asyncio.wait_for(self._grown.wait(), left)
        return self._grown.is_set()

    def _remove(self, items: list[Waiting]) -> list[Waiting]:
        for item in items:
            self._items.remove(item)
        return items
