"""What one chat has been taught: the stored rows, and a learner kept in step with them."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

import numpy as np
from sqlite_utils import Database

from bot.store import concepts, events, identities, photos
from bot.store.concepts import Concept
from bot.store.events import Edit, Event
from bot.store.identities import Ids
from learner import Learner, Prediction
from nlu import names
from nlu.vocabulary import Vocabulary
from policies import Pool

# Tutee returns to no unnamed photo older than the latest of this many.
POOL = 200
# The revision while a change is under way, so that one which fails halfway is seen to be one.
_CHANGING = -2


class Knowledge:
    """Belongs to the thread that made it. Once a change is rolled back, it must be dropped."""

    def __init__(self, db: Database, knowledge: int, preset: str, encoder: str) -> None:
        self.id = knowledge
        self.learner = Learner(preset)
        self.revision = concepts.revision(db, knowledge)
        #: The concept of each named photo.
        self.named: dict[int, int] = {}
        #: The vector of each photo that has no name.
        self.unnamed: dict[int, np.ndarray] = {}
        self._db, self._encoder = db, encoder
        self._read_concepts()
        vectors = dict(concepts.vectors(db, knowledge, encoder))
        self.unnamed = {photo: vector for photo, vector in vectors.items() if vector is not None}
        #: False while some photo waits to be encoded.
        self.complete = len(self.unnamed) == len(vectors)
        for label in concepts.labels(db, knowledge):
            if (vector := vectors.get(label["photo_id"])) is not None:
                self._learn(label["photo_id"], vector, label["concept_id"], label["truth"])

    @property
    def nbytes(self) -> int:
        unnamed = next(iter(self.unnamed.values()), np.zeros(0)).nbytes * len(self.unnamed)
        return self.learner.nbytes + unnamed + 2000 * len(self.concepts) + 200 * len(self) + 10_000

    def __len__(self) -> int:
        return len(self.named) + len(self.unnamed)

    def __contains__(self, photo: int) -> bool:
        return photo in self.named or photo in self.unnamed

    def vector(self, photo: int) -> np.ndarray:
        vector = photos.vector(self._db, photo, self._encoder)
        assert vector is not None
        return vector

    def predict(self, photo: int) -> Prediction:
        return self.learner.predict(self.vector(photo))

    def examples(self, concept: int) -> list[int]:
        return sorted(photo for photo, its in self.named.items() if its == concept)

    def pool(
        self, among: Iterable[int], fresh: Iterable[int] = (), resting: Iterable[int] = ()
    ) -> Pool:
        chosen = list(islice((photo for photo in among if photo in self.unnamed), POOL))
        vectors = np.array([self.unnamed[photo] for photo in chosen])
        return Pool(chosen, vectors, set(fresh), set(resting))

    def add_photo(self, ids: Ids, digest: str, jpeg: bytes, vector: np.ndarray) -> int:
        stored = photos.add(self._db, ids, digest, jpeg)
        if stored not in self:
            self.revision = _CHANGING
            photos.set_vector(self._db, stored, self._encoder, vector)
            self._refresh(stored)
            self.revision = concepts.advance_revision(self._db, self.id)
        return stored

    @contextmanager
    def edit(self, ids: Ids, turn: int, event: Event) -> Iterator[Edit]:
        edit = Edit(self._db, ids, event)
        yield edit
        if event.changes:
            edit.record(turn)
            self._follow([event])

    def undo(self, turn: int, again: bool = False) -> list[Event]:
        undone = events.undo(self._db, self.id, turn, again)
        self._follow(undone)
        return undone

    def _follow(self, happened: list[Event]) -> None:
        self.revision = _CHANGING
        rows = [
            (table, old or new or {}) for event in happened for table, old, new in event.changes
        ]
        if any(table in ("concepts", "facts") for table, _ in rows):
            self._read_concepts()
        touched = {row["id"] for table, row in rows if table == "photos"}
        for photo in touched | {row["photo_id"] for table, row in rows if table == "labels"}:
            self._refresh(photo)
        self.revision = concepts.advance_revision(self._db, self.id)

    def _read_concepts(self) -> None:
        self.concepts: dict[int, Concept] = concepts.concepts(self._db, self.id)
        self.vocabulary: Vocabulary[int] = Vocabulary()
        for concept in self.concepts.values():
            facts = concept.facts
            self.vocabulary.add(
                concept.id, concept.name, facts.get("alias", ()), facts.get("kind", ())
            )

    def _refresh(self, photo: int) -> None:
        self.learner.drop(photo)
        self.named.pop(photo, None)
        self.unnamed.pop(photo, None)
        if not photos.exists(self._db, self.id, photo):
            return
        vector = photos.vector(self._db, photo, self._encoder)
        if vector is None:
            self.complete = False
            return
        self.unnamed[photo] = vector
        for label in concepts.labels_of_photo(self._db, photo):
            self._learn(photo, vector, label["concept_id"], label["truth"])

    def _learn(self, photo: int, vector: np.ndarray, concept: int, truth: bool) -> None:
        if truth:
            self.learner.teach(photo, vector, concept)
            self.named[photo] = concept
            del self.unnamed[photo]
        else:
            self.learner.deny(photo, vector, concept)


class KnowledgeCache:
    """The knowledge of recent chats, bounded in bytes and checked against the store."""

    def __init__(self, preset: str, encoder: str, limit: int) -> None:
        self._preset, self._encoder, self._limit = preset, encoder, limit
        self._held: OrderedDict[int, Knowledge] = OrderedDict()
        self._sizes: dict[int, int] = {}

    def is_ready(self, db: Database, knowledge: int) -> bool:
        """Whether it is held, whole and up to date. Any thread may ask."""
        held = self._held.get(knowledge)
        if held is None or not held.complete:
            return False
        return held.revision == concepts.revision(db, knowledge)

    def get(self, db: Database, knowledge: int) -> Knowledge:
        if not self.is_ready(db, knowledge):
            preset, encoder = identities.pin(db, knowledge) or (self._preset, self._encoder)
            self._held[knowledge] = Knowledge(db, knowledge, preset, encoder)
        self._held.move_to_end(knowledge)
        self._sizes[knowledge] = self._held[knowledge].nbytes
        while len(self._held) > 1 and sum(self._sizes.values()) > self._limit:
            self.drop(next(iter(self._held)))
        return self._held[knowledge]

    def drop_stale(self, db: Database) -> None:
        """Let go of whatever may hold words or vectors that have been erased."""
        for knowledge in list(self._held):
            if not self.is_ready(db, knowledge):
                self.drop(knowledge)
        names.key.cache_clear()
        names.plural_keys.cache_clear()

    def drop_if_changed(self, knowledge: int, revision: int | None) -> None:
        """Keep it only if it is as the turn found it, which spares reading every photo again."""
        held = self._held.get(knowledge)
        # An empty one may have been made by that turn, and its id may go to another.
        if not held or held.revision != revision:
            self.drop(knowledge)

    def drop(self, knowledge: int) -> None:
        self._held.pop(knowledge, None)
        self._sizes.pop(knowledge, None)
