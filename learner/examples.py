"""A table of photos' vectors under concepts, with constant-time adding and removing."""

from collections.abc import Hashable
from typing import Any

import numpy as np

# Any hashable value. The bot uses database ids; a script may use the names themselves.
Concept = Any


class Examples:
    """Rows in no particular order, each with a key, a photo id, a concept and a vector."""

    def __init__(self) -> None:
        self._rows: dict[Hashable, int] = {}
        self._keys: list[Hashable] = []
        self._vectors = np.zeros((0, 0), np.float32)
        # A row's photo id, and the code of its concept: numpy cannot group by any hashable.
        self._tags = np.zeros((0, 2), np.int64)
        self._sums: dict[Concept, np.ndarray] = {}
        self._next_code = 0
        self.code_of: dict[Concept, int] = {}
        self.concept_of: dict[int, Concept] = {}
        self.counts: dict[Concept, int] = {}

    def __len__(self) -> int:
        return len(self._keys)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._rows

    @property
    def vectors(self) -> np.ndarray:
        return self._vectors[: len(self)]

    @property
    def photos(self) -> np.ndarray:
        return self._tags[: len(self), 0]

    @property
    def codes(self) -> np.ndarray:
        return self._tags[: len(self), 1]

    @property
    def nbytes(self) -> int:
        sums = len(self._sums) * self._vectors.shape[1] * 8
        return self._vectors.nbytes + self._tags.nbytes + sums

    def concept(self, key: Hashable) -> Concept:
        return self.concept_of[self._tags[self._rows[key], 1]]

    def centres(self, concepts: list[Concept]) -> np.ndarray:
        """The unit mean vector of each of these concepts."""
        sums = np.array([self._sums[concept] for concept in concepts], np.float32)
        return sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-9)

    def add(self, key: Hashable, photo: int, vector: np.ndarray, concept: Concept) -> None:
        """Add a row, in place of any with this key."""
        self.remove(key)
        row = len(self)
        if row == len(self._vectors) or len(vector) != self._vectors.shape[1]:
            self._grow(max(8, 2 * row), len(vector))
        if concept not in self.counts:
            self.code_of[concept], self.concept_of[self._next_code] = self._next_code, concept
            self.counts[concept], self._sums[concept] = 0, np.zeros(len(vector))
            self._next_code += 1
        self._vectors[row], self._tags[row] = vector, (photo, self.code_of[concept])
        self._rows[key] = row
        self._keys.append(key)
        self.counts[concept] += 1
        self._sums[concept] += vector

    def remove(self, key: Hashable) -> None:
        """Remove the row with this key, if there is one, by moving the last row into its place."""
        if key not in self._rows:
            return
        concept, last = self.concept(key), len(self) - 1
        row = self._rows.pop(key)
        self.counts[concept] -= 1
        self._sums[concept] -= self._vectors[row]
        if not self.counts[concept]:
            del self.counts[concept], self._sums[concept]
            del self.concept_of[self.code_of.pop(concept)]
        moved = self._keys.pop()
        if row != last:
            self._vectors[row], self._tags[row] = self._vectors[last], self._tags[last]
            self._keys[row], self._rows[moved] = moved, row

    def _grow(self, capacity: int, dimensions: int) -> None:
        vectors = np.empty((capacity, dimensions), np.float32)
        tags = np.empty((capacity, 2), np.int64)
        if used := len(self):
            vectors[:used], tags[:used] = self.vectors, self._tags[:used]
        self._vectors, self._tags = vectors, tags
