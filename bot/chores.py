"""What a server does between turns: delete what is due, remind the owner, and make backups."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from bot import backups
from bot.activities.lesson import reminders
from bot.activities.study import enrolment
from bot.errors import TuteeError
from bot.messages import OWNER
from bot.store import cards, collections, concepts, donations, events, versions, wiping

if TYPE_CHECKING:
    from bot.engine import Engine

logger = logging.getLogger(__name__)

TIDY_SECONDS = 600
# Short, so that a server that is restarted often still makes backups.
BACKUP_CHECK_SECONDS = 120
LANGUAGE_SECONDS = 2


async def keep_tidy(engine: "Engine") -> None:
    async def encode() -> None:
        for knowledge in concepts.knowledges(engine.store.db):
            await engine.encode_missing(knowledge)

    await _attempt("encode the stored photos", encode)
    while True:
        await _attempt("delete what is due", lambda: tidy(engine))
        await _attempt("post reminders", lambda: remind_owner(engine))
        await asyncio.sleep(TIDY_SECONDS)


async def keep_language(engine: "Engine") -> None:
    """Only a server acts on its settings here, as a command may have been given none."""

    async def start() -> None:
        if ended := await engine.store.write(donations.enforce, engine.config):
            logger.warning("telegram_donations is off, so %d donations were deleted", ended)
        await engine.store.write(versions.rebuild_outdated, engine.languages.recipe)

    async def follow() -> None:
        """Take up what a command or an erasure has queued or promoted."""
        engine.trainer.wake()
        await asyncio.to_thread(engine.languages.drop_unused)
        await asyncio.to_thread(engine.languages.current)

    await _attempt("bring the language models up to date", start)
    while True:
        await _attempt("follow the language models", follow)
        await asyncio.sleep(LANGUAGE_SECONDS)


async def keep_backups(engine: "Engine") -> None:
    config = engine.config
    while True:
        await asyncio.sleep(min(BACKUP_CHECK_SECONDS, config.backup_hours * 3600 or TIDY_SECONDS))
        await _attempt("make a backup", lambda: asyncio.to_thread(backups.keep_schedule, config))


async def tidy(engine: "Engine") -> None:
    await engine.store.write(events.lapse_all)
    await engine.store.write(cards.sweep)
    await engine.store.write(collections.sweep)
    await engine.store.write(enrolment.expire_all)
    while await engine.store.write(wiping.expire_log, engine.config.log_days):
        pass
    # This also finishes an erasure that was cut short, or made by another process.
    await engine.wipe()


async def remind_owner(engine: "Engine") -> None:
    """In the browser's chat. The other channels deliver their own."""
    await engine.store.write(reminders.post_due, OWNER.channel, time.time())


async def _attempt(what: str, chore: Callable[[], Awaitable[None]]) -> None:
    try:
        await chore()
    except TuteeError as error:
        logger.error("Could not %s, and will try again: %s", what, error)
    except Exception:
        logger.exception("Could not %s, and will try again", what)
