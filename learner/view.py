"""A pile of photos as a learner compares them, and what can be known of it without any name."""

from functools import cached_property

import numpy as np

# A larger pile is stood for by this many of its photos, so that time and memory grow linearly.
MOST_REFERENCES = 512


class View:
    """Teaching changes nothing here, so one view serves every question about a pile."""

    def __init__(self, vectors: np.ndarray) -> None:
        self.vectors = vectors  # (m, dimensions): unit vectors
        size = min(len(vectors), MOST_REFERENCES)
        #: The rows that stand for the pile, evenly spread.
        self.references = np.arange(size) * len(vectors) // max(size, 1)
        self._likeness: dict[float, np.ndarray] = {}
        self._neighbours: dict[int, np.ndarray] = {}

    def __len__(self) -> int:
        return len(self.vectors)

    @cached_property
    def cosines(self) -> np.ndarray:
        """(m, references). A photo's cosine with itself is given as -1: it is no neighbour."""
        cosines = self.vectors @ self.vectors[self.references].T
        cosines[self.references, np.arange(len(self.references))] = -1
        return cosines

    def likeness(self, sharpness: float) -> np.ndarray:
        """(m, references): exp(sharpness (cosine - 1))."""
        if sharpness not in self._likeness:
            self._likeness[sharpness] = np.exp(sharpness * (self.cosines - 1))
        return self._likeness[sharpness]

    def neighbours(self, count: int) -> np.ndarray:
        """(m, at most count): the columns of each photo's closest references, closest first."""
        if count not in self._neighbours:
            kept = max(1, min(count, len(self.references) - 1))
            closest = np.argpartition(-self.cosines, kept - 1, axis=1)[:, :kept]
            order = np.argsort(-np.take_along_axis(self.cosines, closest, axis=1), axis=1)
            self._neighbours[count] = np.take_along_axis(closest, order, axis=1)
        return self._neighbours[count]
