"""The costly side of a subject, worked out once for all students, off the thread that decides."""

import asyncio
import threading
from collections import OrderedDict
from collections.abc import Hashable, Sequence
from time import time
from weakref import WeakValueDictionary

import numpy as np

from bot.activities.lesson import queries
from bot.activities.lesson.pictures import digest_of
from bot.activities.lesson.records import Item
from bot.activities.lesson.subjects import Catalogue
from bot.dialogue import Turn
from bot.galleries import GalleryVectors
from bot.prepare import Preparer, see
from bot.store import Store, photos, studies
from learner import Encoder
from policies.teaching import Subject, next_photo

ROOM = 200 << 20
# A gallery's vectors are stored this many at a time, so an interrupted reading loses few.
_BATCH = 16


class Library:
    def __init__(
        self, store: Store, encoder: Encoder, preparer: Preparer, room: int = ROOM
    ) -> None:
        #: A question older than this was asked before a restart.
        self.opened_at = time()
        self._store, self._encoder, self._in_turn = store, encoder, preparer.in_turn
        self._room = room
        self._held: OrderedDict[Hashable, tuple[Subject, bool]] = OrderedDict()
        self._guard = threading.Lock()
        self._busy: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    @property
    def nbytes(self) -> int:
        return sum(subject.nbytes for subject, _ in self._held.values())

    def subject(self, turn: Turn, of: Catalogue, items: Sequence[Item], strategy: str) -> Subject:
        """These photos as rows. Their classes are numbered in the order in which they come."""
        key = (of.source, of.edition, strategy, tuple(items))
        if (held := self._recall(key)) is not None:
            return held

        async def build() -> Subject:
            async with self._busy.setdefault(key, asyncio.Lock()):
                if (subject := self._recall(key)) is None:
                    subject = Subject(await self._vectors(of, items), labels_of(items))
                    await self._in_turn(_warm, subject, strategy)
                    self._keep(key, subject, personal=of.knowledge is not None)
                return subject

        return turn.workshop.result(key, build)

    def vectors(self, turn: Turn, of: Catalogue, items: Sequence[Item]) -> np.ndarray:
        key = ("vectors", of.source, tuple(items))
        return turn.workshop.result(key, lambda: self._vectors(of, items))

    def unread(self, turn: Turn, of: Catalogue, items: Sequence[Item]) -> int:
        """How many of a gallery's photos the encoder has yet to see."""

        def count() -> int:
            db, encoder = self._store.db, self._encoder.name
            digests = (digest_of(of.jpeg(db, item)) for item in items)
            return sum(queries.gallery_vector(db, encoder, each) is None for each in digests)

        key = ("unread", of.source, tuple(items))
        return turn.workshop.result(key, lambda: asyncio.to_thread(count)) if of.gallery else 0

    def drop_personal(self) -> None:
        """Let go of whatever may have been made from erased photos."""
        with self._guard:
            for key in [key for key, (_, personal) in self._held.items() if personal]:
                del self._held[key]

    def _recall(self, key: Hashable) -> Subject | None:
        with self._guard:
            if key not in self._held:
                return None
            self._held.move_to_end(key)
            return self._held[key][0]

    def _keep(self, key: Hashable, subject: Subject, personal: bool) -> None:
        with self._guard:
            self._held[key] = subject, personal
            while len(self._held) > 1 and self.nbytes > self._room:
                self._held.popitem(last=False)

    async def _vectors(self, of: Catalogue, items: Sequence[Item]) -> np.ndarray:
        if study := of.study:
            frozen = await self._in_turn(lambda: studies.vectors(self._store.db, *study))
            return np.array([frozen[item.number] for item in items])
        found, gallery = [], GalleryVectors(self._store, self._encoder, _BATCH)
        for first in range(0, len(items), _BATCH):
            # Students who want the same gallery take turns, and each finds what the last one read.
            async with self._busy.setdefault(of.source, asyncio.Lock()):
                for item in items[first : first + _BATCH]:
                    found.append(await self._in_turn(self._vector, of, item, gallery))
                if new := gallery.take_new():
                    await self._store.write(queries.keep_gallery_vectors, self._encoder.name, new)
        # A photo may have gone meanwhile. The turn that runs next will then not ask for it.
        blank = next((np.zeros_like(each) for each in found if each is not None), np.zeros(1))
        return np.array([blank if each is None else each for each in found])

    def _vector(self, of: Catalogue, item: Item, gallery: GalleryVectors) -> np.ndarray | None:
        db, encoder = self._store.db, self._encoder.name
        if of.knowledge and (stored := photos.vector(db, item.number, encoder)) is not None:
            return stored
        if (jpeg := of.jpeg(db, item)) is None:
            return None
        return see(self._encoder, jpeg).vector if of.knowledge else gallery.of(jpeg)


def library_of(turn: Turn) -> Library:
    return turn.workshop.tools["lesson"]


def labels_of(items: Sequence[Item]) -> list[int]:
    numbers: dict[str, int] = {}
    return [numbers.setdefault(item.key, len(numbers)) for item in items]


def _warm(subject: Subject, strategy: str) -> None:
    """A subject makes its costly parts on first use, which for some is the second choice."""
    first = next_photo(strategy, subject, [], 0)
    if len(subject) > 1:
        next_photo(strategy, subject, [(first, 0)], 0)
