"""Works through the models that wait to be trained. One process at a time does, per data folder."""

import json
import logging
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlite_utils import Database

from bot import languages
from bot.admin.language import choosing
from bot.config import Config
from bot.store import Store, examples, studies, versions
from bot.store.versions import Version
from learner import models_folder
from nlu.retraining import MODEL, Job, recipe, retrain
from nlu.training import TrainingFailed

logger = logging.getLogger(__name__)

MOST_TRIES = 3


class _Abandoned(Exception):
    """The program is stopping, or someone took back a sentence that was being trained on."""


class Trainer:
    def __init__(self, config: Config, store: Store, shipped: Path) -> None:
        self._config, self._store, self._shipped = config, store, shipped
        self._recipe, self._work = recipe(shipped), config.training
        self._stopping, self._wanted = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._keep_working, name="trainer", daemon=True)

    def wake(self) -> None:
        """Train in the background whatever is waiting."""
        if versions.unfinished(self._store.db) or self._work.exists():
            self._wanted.set()
            if self._thread.ident is None:
                self._thread.start()

    def work(self, watch: Callable[[float, str], None] = lambda *_: None) -> bool:
        """Train whatever is waiting. False if another process is doing so."""
        with self._alone() as alone:
            while alone and not self._stopping.is_set():
                if not (waiting := versions.unfinished(self._store.db)):
                    break
                self._attempt(waiting[0], watch)
            return alone

    def close(self) -> None:
        """A model that is being trained waits for the next start."""
        self._stopping.set()
        self._wanted.set()
        if self._thread.is_alive():
            self._thread.join()

    def _keep_working(self) -> None:
        while self._wanted.wait() and not self._stopping.is_set():
            self._wanted.clear()
            try:
                self.work()
            except Exception:
                logger.exception("Could not retrain the language model, and will try again")

    @contextmanager
    def _alone(self) -> Iterator[bool]:
        lock = FileLock(self._work.with_suffix(".lock"), mode=0o600)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            yield False
            return
        try:
            # A process that was killed leaves its files.
            shutil.rmtree(self._work, ignore_errors=True)
            yield True
        finally:
            lock.release()

    def _attempt(self, version: Version, watch: Callable[[float, str], None]) -> None:
        if version.tries >= MOST_TRIES:
            self._fail(version, f"Tutee was killed {MOST_TRIES} times while training it")
            return
        self._update(version, state="training", progress=0, tries=version.tries + 1)
        try:
            self._work.mkdir(mode=0o700)
            self._train(version, watch)
        except (_Abandoned, KeyboardInterrupt) as stop:
            note = "Interrupted. It starts again when Tutee does."
            self._update(version, state="waiting", progress=0, tries=version.tries, note=note)
            if isinstance(stop, KeyboardInterrupt):
                raise
        except (TrainingFailed, OSError) as error:
            self._fail(version, str(error))
        except Exception as error:
            # Or the console would show it as training for ever.
            self._fail(version, f"a fault in Tutee ({type(error).__name__})")
            raise
        finally:
            shutil.rmtree(self._work, ignore_errors=True)

    def _train(self, version: Version, watch: Callable[[float, str], None]) -> None:
        with self._store.snapshot() as db:
            used = examples.of_version(db, version.id)
            current, archive = versions.serving(db, self._recipe), self._shipped
            if current and current.archive:
                archive = self._work / "current.tar.gz"
                archive.write_bytes(studies.language(db, current.archive))
        if not used:
            raise TrainingFailed("all its examples have been removed")
        last = None

        def report(share: float, doing: str) -> None:
            nonlocal last
            db = self._store.db
            gone = [each for each in (version, current) if each and not versions.get(db, each.id)]
            if gone or self._stopping.is_set():
                raise _Abandoned
            if last != (share, doing):
                last = share, doing
                again = " again, after an interruption" if version.note else ""
                self._update(version, progress=share, note=doing + again)
                watch(share, doing)

        cases = [choosing.as_case(example) for example in used]
        job = Job(self._config.rasa, models_folder(), self._shipped, archive, cases)
        readings = retrain(job, self._work, report)
        readings["examples"] = [example.id for example in used]
        with self._store.transaction() as db:
            self._keep(db, version.id, readings)

    def _keep(self, db: Database, number: int, readings: dict[str, Any]) -> None:
        if (version := versions.get(db, number)) is None:
            return
        current = versions.serving(db, self._recipe)
        versions.update(
            db,
            number,
            state="ready",
            note="",
            progress=1,
            recipe=self._recipe,
            archive=languages.keep(db, (self._work / MODEL).read_bytes()),
            base=languages.keep(db, self._shipped.read_bytes()),
            readings=json.dumps(readings),
        )
        # A refit takes its forerunner's place, but not at the price of a worse model.
        if version.promoted:
            below = current if current and (current.promoted or 0) < version.promoted else None
            comparison = choosing.on_fixed(db, version, below)
            if comparison.is_worse:
                note = f"It was not promoted again. {choosing.shortfall(comparison, below)}"
                versions.update(db, number, promoted=None, note=note)
                logger.warning("Model %d replaces a promoted one. %s", number, note)
        versions.prune(db)

    def _fail(self, version: Version, why: str) -> None:
        # The reason may quote an example, so it stays out of the log.
        logger.error("Could not train model %d. `tutee nlu models` says why", version.id)
        note = f"Training failed: {why.rstrip('.')}. The examples are safe, so you can train again."
        self._update(version, state="failed", promoted=None, note=note)

    def _update(self, version: Version, **fields: Any) -> None:
        with self._store.transaction() as db:
            versions.update(db, version.id, **fields)
