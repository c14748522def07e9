"""Takes a message from any channel through prepare and decide."""

import asyncio
import logging
import sqlite3
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from bot import backups, prepare, privacy
from bot.activities.catalogue import ACTIVITIES
from bot.activities.lesson.library import Library
from bot.activities.lesson.quoting import refuse_late_answer, unquote
from bot.activities.study.intake import Intake
from bot.admin.language.trainer import Trainer
from bot.asking_policies import resolve_policy
from bot.config import Config
from bot.decide import Decider
from bot.dialogue.frames import NOTHING
from bot.dialogue.permissions import Refused
from bot.dialogue.workshop import WorkNeeded, Workshop
from bot.imports import Importer, Staged
from bot.knowledge import KnowledgeCache
from bot.languages import Languages
from bot.messages import Address, Incoming, Outcome
from bot.models import Models
from bot.prepare import Prepared, Preparer, Senses
from bot.store import Store, erasure, frames, identities, participants, photos, wiping
from nlu import Reading

_ABOUT_A_PHOTO = {"label_query", "confirmation_query", "safety_query"}

logger = logging.getLogger(__name__)


class Engine:
    def __init__(self, config: Config, models: Models) -> None:
        self.config = config
        self.store = Store(config.database)
        with self.store.transaction() as db:
            erasure.catch_up(db)
        self._encoder = models.encoder
        self.encoder_name = models.encoder.name
        room = config.cache_megabytes << 20
        self._cache = KnowledgeCache(config.preset, models.encoder.name, room)
        self.languages = Languages(self.store, models.language)
        self.trainer = Trainer(config, self.store, models.language.archive)
        self._senses = Senses(partial(prepare.see, models.encoder), self._read)
        self._preparer = Preparer()
        self._intake = Intake(config, self.store, self._preparer, models.encoder, self.languages)
        self.library = Library(self.store, models.encoder, self._preparer)
        policy = resolve_policy(config.policy, config.threshold)
        self._decider = Decider(config, self.store, ACTIVITIES, models.rules, policy, self._cache)
        self._chats: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    async def handle(self, message: Incoming) -> Outcome:
        """Run a turn and return once it is committed. A chat's turns run in order of call.

        A turn that fails changes nothing and gets an apology. Only a store that cannot be
        written raises.
        """
        message = message.with_zips_as_imports()
        chat = (message.address.channel, message.address.chat)
        async with self._chats.setdefault(chat, asyncio.Lock()):
            started = time.perf_counter()
            try:
                outcome = await self._turn(message, started)
                if outcome.intent == "privacy":  # They may have taken sentences back.
                    self.trainer.wake()
                return await self._finish_erasing(outcome) if outcome.erased else outcome
            except sqlite3.OperationalError:
                raise
            except Exception as error:
                logger.exception("A turn failed and was rolled back")
                apology = Prepared(refusal=("crashed", {}), failure=type(error).__name__)
                return await self._decide(message, apology, started)

    async def asks_about_photo_in_view(self, address: Address, text: str) -> bool:
        """Whether these words, with no photo of their own, would be asked of an earlier one."""
        if address.channel == participants.CHANNEL and not self._intake.takes_photos(address):
            return False
        ids = identities.find(self.store.db, address)
        stack = frames.load(self.store.db, ids) if ids else []
        question = stack[-1]["question"] if stack else None
        if not (stack and (stack[-1]["state"].get("focus") or (question and question["photos"]))):
            return False
        expecting = question["kind"] if question else NOTHING
        return bool(await self._preparer.intents(text, expecting, self._senses) & _ABOUT_A_PHOTO)

    async def encode_missing(self, knowledge: int) -> None:
        """Encode the photos that came while another preset was in use."""
        if identities.pin(self.store.db, knowledge):
            return
        for photo in photos.unencoded(self.store.db, knowledge, self._encoder.name):
            if jpeg := photos.jpeg(self.store.db, knowledge, photo):
                seen = await self._preparer.in_turn(self._senses.see, jpeg)
                await self.store.write(photos.set_vector, photo, self._encoder.name, seen.vector)

    async def wipe(self) -> bool:
        """Clear what was erased from memory and from the files. False if that has to wait."""
        await self.store.on_writer(lambda: self._cache.drop_stale(self.store.db))
        self.library.drop_personal()
        await asyncio.to_thread(self.languages.drop_unused)
        self.trainer.wake()
        return await wiping.wipe(self.store)

    def close(self) -> None:
        self.trainer.close()
        self._preparer.close()
        self.store.close()

    def _read(self, text: str, expecting: str) -> list[Reading]:
        return prepare.read(self.languages.current(), text, expecting)

    async def _turn(self, message: Incoming, started: float) -> Outcome:
        expecting = await self._catch_up(message.address)
        message, is_late = unquote(self.store.db, message)
        if message.address.channel == participants.CHANNEL:
            message, prepared = await self._intake.prepare(message, expecting)
        else:
            prepared = await self._preparer.prepare(message, expecting, self._senses)
        try:
            if is_late:
                refuse_late_answer(reading.intent for reading, _ in prepared.readings)
            if message.imports and not prepared.refusal:
                ids, importer = await self._importer(message)
                prepared.staged = await importer.stage(ids, message.imports)
            return await self._decide(message, prepared, started)
        except Refused as refused:
            refusal = Prepared(refusal=(refused.response, refused.values))
            return await self._decide(message, refusal, started)

    async def _decide(self, message: Incoming, prepared: Prepared, started: float) -> Outcome:
        workshop = Workshop({"lesson": self.library, "copy": partial(self._copy, message)})
        decide = partial(self._decider.decide, message, prepared, workshop, started)
        while True:
            try:
                return await self.store.on_writer(decide)
            except WorkNeeded as needed:
                workshop.done[needed.key] = await needed.job()

    async def _copy(self, message: Incoming, knowledge: int) -> Staged:
        ids, importer = await self._importer(message)
        return await importer.copy(ids, knowledge)

    async def _finish_erasing(self, outcome: Outcome) -> Outcome:
        """It must not raise: a second try or an apology would store the person's id again."""
        try:
            with suppress(OSError):  # The backups' disk may be away. The schedule tries again.
                await asyncio.to_thread(backups.copy_ledger, self.config)
            if await self.wipe():
                return outcome
        except Exception:
            logger.exception("Could not wipe the files after an erasure")
        replies = (replace(reply, text=privacy.NOT_YET_WIPED) for reply in outcome.replies)
        return replace(outcome, replies=tuple(replies))

    async def _importer(self, message: Incoming) -> tuple[identities.Ids, Importer]:
        ids = await self.store.write(identities.ensure, message.address, self.config.preset)
        pin = identities.pin(self.store.db, ids.knowledge)
        encoder = await asyncio.to_thread(self._intake.encoder, pin[0]) if pin else self._encoder
        return ids, Importer(self.store, encoder, self._preparer.in_turn, self.config.max_photos)

    async def _catch_up(self, address: Address) -> str:
        """Ready the chat's knowledge, and return the kind of question that is open."""
        db = self.store.db
        ids = identities.find(db, address)
        if ids is None:
            return NOTHING
        if not self._cache.is_ready(db, ids.knowledge):
            await self.encode_missing(ids.knowledge)
        stack = frames.load(db, ids)
        return stack[-1]["question"]["kind"] if stack and stack[-1]["question"] else NOTHING
