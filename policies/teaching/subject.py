"""A pool of teaching photos, with what all its students share."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.linalg import inv
from sklearn.preprocessing import normalize

# The row that was shown, and the class that the student answered, or None if they gave none.
Answer = tuple[int, int | None]
Answers = Sequence[Answer]

# The inverse takes memory by the square of the pool and time by its cube.
LARGEST_POOL = 2000
# Without a ridge the Laplacian has no inverse until the first answer.
RIDGE = 1e-6
# An edge as long as the median distance to a nearest neighbour weighs exp(-SHARPNESS).
SHARPNESS = 2.0


class Subject:
    """Photos as rows of `vectors`, with `labels` from 0. Costly parts are made on first use."""

    def __init__(self, vectors: np.ndarray, labels: Sequence[int] | np.ndarray) -> None:
        self.vectors = np.asarray(vectors, dtype=np.float32)
        self.labels = np.asarray(labels, dtype=np.intp)
        if not self.labels.size:
            raise ValueError("A subject needs at least one photo.")
        if self.vectors.ndim != 2 or self.labels.shape != self.vectors.shape[:1]:
            raise ValueError("A subject needs one vector and one label for each photo.")
        if self.labels.min() < 0 or not np.isfinite(self.vectors).all():
            raise ValueError("A subject's labels start from 0, and its vectors must be finite.")
        self.classes = int(self.labels.max()) + 1

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def nbytes(self) -> int:
        """The memory it holds once in use, so that a cache can count it beforehand."""
        pool = min(len(self), LARGEST_POOL)
        sampled = self.vectors[:pool].nbytes if pool < len(self) else 0
        return self.vectors.nbytes + sampled + 8 * pool * (pool + 3 * self.classes)

    @cached_property
    def truth(self) -> np.ndarray:
        """Y: the labels, one-hot (photos, classes)."""
        return (self.labels[:, None] == np.arange(self.classes)).astype(float)

    @cached_property
    def centres(self) -> np.ndarray:
        """Each class's mean vector."""
        return self.truth.T @ self.vectors / np.maximum(self.truth.sum(axis=0), 1)[:, None]

    @cached_property
    def off_centre(self) -> np.ndarray:
        """Each photo's distance from its class's mean."""
        return np.linalg.norm(self.vectors - self.centres[self.labels], axis=1)

    @cached_property
    def middle(self) -> np.ndarray:
        """The mean of the means of the classes that have photos."""
        return self.centres[np.unique(self.labels)].mean(axis=0)

    @cached_property
    def spread(self) -> float:
        """The photos' root mean square distance from the middle; 1 if they are all the same."""
        return float(np.sqrt(((self.vectors - self.middle) ** 2).sum(axis=1).mean())) or 1.0

    @cached_property
    def leaning(self) -> np.ndarray:
        """How many spreads each photo lies from the middle towards each class (photos, classes)."""
        towards = normalize(self.centres - self.middle)
        return (self.vectors - self.middle) @ towards.T / self.spread

    def laplacian(self) -> np.ndarray:
        """diag(W1) - W + RIDGE I, for W_ij = exp(-gamma |x_i - x_j|^2)."""
        vectors = self.vectors.astype(float)
        lengths = (vectors**2).sum(axis=1)
        squared = vectors @ vectors.T
        squared *= -2
        squared += lengths
        squared += lengths[:, None]
        # Copies of a photo say nothing about the scale, and rounding leaves them not quite 0.
        apart = squared > 1e-9 * lengths.max()
        nearest = squared.min(axis=1, where=apart, initial=np.inf)
        squared *= apart
        squared *= -SHARPNESS / np.median(nearest)
        # Vanishing weights would slow the inverse down with subnormal numbers.
        matrix = np.exp(np.maximum(squared, -40, out=squared), out=squared)
        matrix *= -1
        np.fill_diagonal(matrix, 0)
        np.fill_diagonal(matrix, RIDGE - matrix.sum(axis=1))
        return matrix

    @cached_property
    def inverse(self) -> np.ndarray:
        """G before any answer (photos, photos)."""
        return np.ascontiguousarray(inv(self.laplacian().T, overwrite_a=True).T)

    @cached_property
    def reach(self) -> np.ndarray:
        """GY before any answer: how far each photo's label spreads into each class."""
        return self.inverse @ self.truth

    @cached_property
    def sample(self) -> "tuple[np.ndarray, Subject]":
        """The rows that stand for a pool too large for a graph, evenly from every class."""
        shuffled = np.random.default_rng(0).permutation(len(self))
        place = np.empty(len(self), dtype=int)
        for label in np.unique(self.labels):
            rows = shuffled[self.labels[shuffled] == label]
            place[rows] = np.arange(len(rows))
        rows = np.sort(np.argsort(place, kind="stable")[:LARGEST_POOL])
        sample = Subject(self.vectors[rows], self.labels[rows])
        sample.classes = self.classes
        return rows, sample
