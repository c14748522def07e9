"""Taking sentences into a set and embedding them, in the background and in small commits."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
from sqlite_utils import Database

from bot.admin.annotate import deciding, queries, training
from bot.errors import TuteeError
from bot.store import log
from learner import models_folder
from nlu.annotation import MAX_SENTENCES, embed

if TYPE_CHECKING:
    from bot.admin.pages import Console

logger = logging.getLogger(__name__)

#: Half precision halves what each screen reads.
VECTOR = np.dtype("<f2")
#: Sentences in one commit, during which the bot's turns wait.
BATCH = 500


class Preparer:
    """What is left to do is read from the store, so work cut off by a restart can go on."""

    def __init__(self, console: "Console") -> None:
        self._console, self._write = console, console.engine.store.write
        self._tasks: dict[int, asyncio.Task[None]] = {}
        # One batch at a time over all sets, so that embedding never takes more than one core.
        self.core = asyncio.Lock()
        #: Why a set's last attempt failed.
        self.failures: dict[int, str] = {}

    def start(self, number: int, file: Sequence[str] = ()) -> asyncio.Task[None]:
        """`file` has the sentences of a set that has just been made from one."""
        if number not in self._tasks:
            self.failures.pop(number, None)
            self._tasks[number] = asyncio.create_task(self._attempt(number, file))
        return self._tasks[number]

    async def _attempt(self, number: int, file: Sequence[str]) -> None:
        try:
            await self._prepare(number, file)
        except TuteeError as error:  # Such as that the set was deleted meanwhile.
            self.failures[number] = str(error)
        except Exception as error:
            logger.exception("Could not prepare the annotation set %d", number)
            self.failures[number] = f"{type(error).__name__}. The server's log has the details."
        finally:
            del self._tasks[number]

    async def _prepare(self, number: int, file: Sequence[str]) -> None:
        read, config = self._console.read, self._console.config
        of = await read(queries.get_set, number)
        logged = await read(training.logged_turns, file) if file and of.trains else {}
        while (of := await read(queries.get_set, number)).read_to < of.read_until:
            if of.source == "file":
                await self._write(_take_from_file, number, file, logged)
            else:
                await self._write(_take_from_log, of, await read(queries.logged, of, BATCH))
        while waiting := await read(queries.unembedded, number, BATCH):
            ids, texts = zip(*waiting, strict=True)
            async with self.core:
                vectors = await asyncio.to_thread(embed, texts, models_folder())
            rows = [row.tobytes() for row in vectors.astype(VECTOR)]
            await self._write(queries.add_vectors, zip(ids, rows, strict=True))
        due = await read(deciding.unsettled, config, of)
        for at in range(0, len(due), BATCH):
            await self._write(deciding.settle, config, of, due[at : at + BATCH])


def progress(db: Database, number: int) -> dict[str, int] | None:
    """Its `size` so far, and how many of those are `done`. None once it is ready."""
    of, done = queries.get_set(db, number), queries.embedded(db, number)
    size = queries.size(db, number)
    return {"done": done, "size": size} if done < size or of.read_to < of.read_until else None


def starting_point(db: Database, source: str) -> int:
    """A long log gives its newest messages, and leaves a fifth of the set for later ones."""
    return queries.before_newest(db, source, log.newest(db), MAX_SENTENCES * 4 // 5)


def begin_from_log(db: Database, name: str, source: str, after: int) -> int:
    return queries.add_set(db, name, source, True, (after, log.newest(db)))


def begin_from_file(db: Database, name: str, trains: bool, sentences: int) -> int:
    return queries.add_set(db, name, "file", trains, (0, sentences))


def ask_for_newer(db: Database, number: int) -> None:
    if queries.get_set(db, number).source == "file":
        raise TuteeError("This set came from a file, and takes no logged messages.")
    if queries.size(db, number) >= MAX_SENTENCES:
        raise TuteeError(f"This set is full, at {MAX_SENTENCES:,} sentences. Start another.")
    queries.update_set(db, number, read_until=log.newest(db))


def _take_from_file(
    db: Database, number: int, texts: Sequence[str], logged: Mapping[str, list[int]]
) -> None:
    """A sentence that is `logged` stays its senders': theirs to give, and erased with them."""
    at = queries.get_set(db, number).read_to
    if not texts:
        raise TuteeError("Tutee stopped while it stored the file. Delete the set and start anew.")
    for text in texts[at : at + BATCH]:
        if text in logged:
            for turn, person, chat, _ in queries.messages(db, logged[text]):
                queries.add_sentence(db, number, text, (turn, person, chat))
        else:
            queries.add_sentence(db, number, text)
    queries.update_set(db, number, read_to=min(at + BATCH, len(texts)))


def _take_from_log(db: Database, of: queries.Set, turns: list[int]) -> None:
    queries.get_set(db, of.id)
    room = max(MAX_SENTENCES - queries.size(db, of.id), 0)
    for turn, person, chat, text in queries.messages(db, turns[:room]):
        queries.add_sentence(db, of.id, " ".join(text.split()), (turn, person, chat))
    more = len(turns) == BATCH <= room
    queries.update_set(db, of.id, read_to=turns[-1] if more else of.read_until)
