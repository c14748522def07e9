"""Finding the message that kills the process, without blaming those in flight beside it."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

from sqlite_utils import Database

from bot.channels.telegram.sender import Route
from bot.channels.telegram.timing import Timing
from bot.messages import Reply
from bot.store import failures, inbox, log, outbox
from bot.store.identities import Ids

MAX_TRIES = 3
APOLOGY = (
    "Sorry, something kept going wrong on my side with one of your messages. I learned nothing"
    " from it, and have set it aside for the admin."
)
# SQLite's words for trouble that passes. Python 3.10 does not give its error codes.
_PASSING = ("full", "disk i/o", "locked", "readonly", "unable to open")

logger = logging.getLogger(__name__)


class Quarantine:
    """Turns that were under way when the last run died are suspects, and run one at a time."""

    def __init__(self, timing: Timing) -> None:
        self._seconds = timing.quarantine
        self._proven = time.monotonic() + timing.probation
        self._suspects = asyncio.Lock()
        self._deadline = 0.0

    @asynccontextmanager
    async def turn(self, tries: int) -> AsyncIterator[None]:
        if tries == MAX_TRIES - 1:
            # A process that keeps dying without this message's help must not use up its last try.
            await asyncio.sleep(self._proven - time.monotonic())
            self._deadline = 0
        if tries:
            self._deadline = self._deadline or time.monotonic() + self._seconds
            async with self._suspects:
                yield
            return
        # Only for so long: a suspect may be a slow download or a large import.
        with suppress(asyncio.TimeoutError):
            if self._suspects.locked() and (left := self._deadline - time.monotonic()) > 0:
                await asyncio.wait_for(self._cleared(), left)
        yield

    async def _cleared(self) -> None:
        async with self._suspects:
            pass


def will_pass(error: Exception) -> bool:
    """Whether the fault is the disk's or another writer's, and so not the message's."""
    if isinstance(error, sqlite3.OperationalError):
        return any(words in str(error).lower() for words in _PASSING)
    return isinstance(error, OSError)


def set_aside(
    db: Database, ids: Ids, receipts: Sequence[int], text: str, route: Route, reason: str
) -> None:
    """Apologise without the engine, any part of which may be what fails."""
    turn = log.open_turn(db, ids)
    log.close_turn(db, ids, turn, log.Entry(text, failed=True), [Reply("refuse", APOLOGY)])
    failures.add(db, ids, turn, reason, receipts)
    inbox.discard(db, receipts)
    outbox.add(db, turn, ids.chat, vars(route))
    logger.error("Set aside the message of turn %s, see `tutee failures`: %s", turn, reason)
