"""The language models in memory: the one that serves now, and those that studies have frozen."""

import hashlib
import logging
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from sqlite_utils import Database

from bot.store import Store, studies, versions
from nlu.language import Language
from nlu.retraining import recipe

logger = logging.getLogger(__name__)


def language_name(archive: bytes) -> str:
    return hashlib.sha256(archive).hexdigest()[:16]


def keep_promoted(db: Database, shipped: Path) -> str:
    """The name of the model that serves, which is then among the stored ones."""
    version = versions.serving(db, recipe(shipped))
    return version.archive if version and version.archive else keep(db, shipped.read_bytes())


def keep(db: Database, archive: bytes) -> str:
    name = language_name(archive)
    studies.keep_language(db, name, archive)
    return name


class Languages:
    """Each call asks the store, so a promotion or an erasure by any process holds at once."""

    def __init__(self, store: Store, shipped: Language) -> None:
        self.shipped, self.recipe = shipped, recipe(shipped.archive)
        self._store = store
        self._loaded: dict[str, Language] = {}
        self._broken: set[str] = set()
        self._loading = threading.Lock()

    def current(self) -> Language:
        """Blocks the first time after a change."""
        version = versions.serving(self._store.db, self.recipe)
        if not (version and version.archive) or version.archive in self._broken:
            return self.shipped
        try:
            return self.named(version.archive)
        except Exception:
            logger.exception("Could not load model %d, so the shipped one serves", version.id)
            self._broken.add(version.archive)
            return self.shipped

    def named(self, name: str) -> Language:
        if name == self._shipped_name:
            return self.shipped
        with self._loading:
            if name not in self._loaded:
                with _as_file(studies.language(self._store.db, name)) as archive:
                    self._loaded[name] = Language(archive)
            return self._loaded[name]

    def drop_unused(self) -> None:
        version = versions.serving(self._store.db, self.recipe)
        used = {study.language for study in studies.every(self._store.db)}
        with self._loading:
            for name in set(self._loaded) - used - {version and version.archive}:
                del self._loaded[name]

    @cached_property
    def _shipped_name(self) -> str:
        return language_name(self.shipped.archive.read_bytes())


@contextmanager
def _as_file(archive: bytes) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "language.tar.gz")
        file.write_bytes(archive)
        yield file
