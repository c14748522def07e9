"""How long the channel waits, and how it keeps to Telegram's rates."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from weakref import WeakValueDictionary

PER_CHAT_SECOND = 1
PER_GROUP_MINUTE = 20
OVERALL_SECOND = 30


@dataclass(frozen=True)
class Timing:
    """All in seconds."""

    #: An album has no end marker, so it is closed after this long without a new item.
    album_quiet: float = 0.8
    #: A quicker turn shows no typing indicator, which would only flicker and cost a request.
    typing_after: float = 0.5
    #: Telegram shows the indicator for five seconds.
    typing_every: float = 4.5
    #: How long a question waits for a photo that may be following it.
    photo_follows: float = 0.5
    #: How long new messages wait for those that were under way when the last run died.
    quarantine: float = 3
    #: How long a run must have lasted before a suspect message gets its last try.
    probation: float = 5
    #: The same notice, such as the request for consent, is not repeated within this time.
    notice_every: float = 30
    #: Between looks for reminders that have fallen due.
    remind_every: float = 300
    poll: int = 30
    #: The channel is unhealthy after this long without a successful poll.
    deaf: float = 90
    #: Generous, because a send that times out may have arrived and so cannot be repeated.
    request: float = 15
    first_retry: float = 0.5
    longest_retry: float = 30
    #: How long waiting replies may go on being sent after `stop`.
    flush: float = 5
    #: The unit of Telegram's rates.
    second: float = 1

    def backoff(self) -> Iterator[float]:
        pause = self.first_retry
        while True:
            yield pause
            pause = min(2 * pause, self.longest_retry)


class Pacer:
    """Holds each message back until it fits the limits of its chat and of the whole bot."""

    def __init__(self, second: float) -> None:
        self._second = second
        # A window lives while a sender or a pending release holds it, so idle chats cost nothing.
        self._windows: WeakValueDictionary[object, asyncio.Semaphore] = WeakValueDictionary()

    @asynccontextmanager
    async def slot(self, chat: int, share: int = 0) -> AsyncIterator[None]:
        """Messages that give a `share` get no more than that many a second between them."""
        limits: list[tuple[object, int, int]] = [(("chat", chat), PER_CHAT_SECOND, 1)]
        if chat < 0:
            limits.append((("group", chat), PER_GROUP_MINUTE, 60))
        if share:
            limits.append(("share", share, 1))
        # Taken last, so that a chat that is waiting on its own limit holds up no other.
        limits.append(("all", OVERALL_SECOND, 1))
        later = asyncio.get_running_loop().call_later
        async with AsyncExitStack() as held:
            for key, count, seconds in limits:
                window = self._windows.setdefault(key, asyncio.Semaphore(count))
                await window.acquire()
                # Counted from the answer, so no delay on the way can bunch messages up.
                held.callback(later, seconds * self._second, window.release)
            yield
