"""Heads: from a bounded set of named vectors to a score for each concept."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

SHARPNESS = 1.0
# The ridge stands for the noise in a name. Without it, two near-identical photos with different
# names would make the system singular.
RIDGE = 0.02
# Cosine distances are floored here before a logarithm or a ratio is taken of them.
LEAST_DISTANCE = 1e-3


def kernel(similarity: np.ndarray) -> np.ndarray:
    """How much one photo says about another, from their cosine: 1 for the same, towards 0."""
    return np.exp(SHARPNESS * (similarity - 1))


@dataclass(frozen=True)
class Evidence:
    """What a head makes of m photos, with a column for each of its concepts."""

    scores: np.ndarray  # (m, concepts)
    variance: np.ndarray  # (m,): how little the examples say about the photo, from 0 to 1
    similarity: np.ndarray  # (m, examples): cosines
    nearest: np.ndarray  # (m, concepts): the cosine to each concept's closest example


class KernelHead:
    """Kernel ridge regression on one-hot names, read as a Gaussian process.

    `labels` counts up from 0 in runs, so that each concept's examples are side by side.
    """

    def __init__(self, vectors: np.ndarray, labels: np.ndarray) -> None:
        self.vectors, self.labels = vectors, labels
        self.counts = np.bincount(labels)
        self.starts = np.cumsum(self.counts) - self.counts
        self.gram = (vectors @ vectors.T).astype(np.float64)
        self.targets = np.eye(len(self.counts))[labels]
        self.inverse = np.linalg.inv(kernel(self.gram) + RIDGE * np.eye(len(labels)))
        self.weights = np.add.reduceat(self.inverse, self.starts, axis=1)

    @property
    def nbytes(self) -> int:
        arrays = (self.vectors, self.gram, self.targets, self.inverse, self.weights)
        return sum(array.nbytes for array in arrays)

    def weigh(self, vectors: np.ndarray, rough: bool = False) -> Evidence:
        """Score photos. `rough` lets a head skip work that only separates the leading concepts."""
        similarity = (vectors @ self.vectors.T).astype(np.float64)
        influence = kernel(similarity)
        variance = 1 - ((influence @ self.inverse) * influence).sum(axis=1)
        nearest = np.maximum.reduceat(similarity, self.starts, axis=1)
        return Evidence(self._scores(similarity, rough), variance, similarity, nearest)

    def _scores(self, similarity: np.ndarray, rough: bool) -> np.ndarray:
        return kernel(similarity) @ self.weights

    @cached_property
    def held_out_scores(self) -> np.ndarray:
        """Each example's kernel scores had it not been taught, in closed form."""
        return self.targets - self.weights / np.diag(self.inverse)[:, None]

    def held_out_guesses(self, rows: np.ndarray) -> np.ndarray:
        """The label that each of these examples would get had it not been taught."""
        return self.held_out_scores[rows].argmax(axis=1)

    @cached_property
    def spacing(self) -> tuple[np.ndarray, np.ndarray]:
        """Each concept's typical log distance from an example to its nearest own, and other.

        They are NaN where there is no such neighbour.
        """
        distance = np.maximum(1 - self.gram, LEAST_DISTANCE)
        np.fill_diagonal(distance, np.inf)
        same = self.labels[:, None] == self.labels
        closest = np.stack([np.where(mask, distance, np.inf).min(axis=1) for mask in (same, ~same)])
        logs = np.where(np.isfinite(closest), np.log(closest), np.nan)
        within, between = np.add.reduceat(logs, self.starts, axis=1) / self.counts
        return within, between


class NeighbourSvmHead(KernelHead):
    """IKNN-SVM, the head of the paper's agent, as we reconstruct it.

    The nearest examples vote. If they disagree, a linear SVM fitted on just those picks the
    winner. Scores are the logarithms of smoothed vote shares. The kernel's variance is used
    only to say "I don't know", which the paper's agent could not.
    """

    NEIGHBOURS = 5
    SVM_COST = 10.0

    def _scores(self, similarity: np.ndarray, rough: bool) -> np.ndarray:
        neighbours = np.argsort(-similarity, axis=1, kind="stable")[:, : self.NEIGHBOURS]
        votes = self.targets[neighbours].sum(axis=1)
        for row in np.flatnonzero((votes > 0).sum(axis=1) > 1):
            # An SVM a photo is too slow for a whole pool. The nearest example stands in for it.
            near = neighbours[row]
            winner = self.labels[near[0]] if rough else self._settle(near, similarity[row])
            votes[row, winner] = votes[row].max() + 0.5
        smoothed = votes + 1 / len(self.counts)
        # Of concepts with equal votes, the one with the nearer example comes first.
        nudge = 1e-6 * np.maximum.reduceat(similarity, self.starts, axis=1)
        return np.log(smoothed / smoothed.sum(axis=1, keepdims=True)) + nudge

    def _settle(self, neighbours: np.ndarray, similarity: np.ndarray) -> int:
        from sklearn.svm import SVC

        # The SVM's pairwise votes can tie too, and then its lowest class wins. So each class is
        # numbered by the place of its nearest example.
        labels = self.labels[neighbours].tolist()
        machine = SVC(C=self.SVM_COST, kernel="precomputed")
        machine.fit(self.gram[np.ix_(neighbours, neighbours)], [*map(labels.index, labels)])
        return labels[machine.predict(similarity[None, neighbours])[0]]

    def held_out_guesses(self, rows: np.ndarray) -> np.ndarray:
        similarity = self.gram[rows]
        similarity[np.arange(len(rows)), rows] = -np.inf
        # With few examples the one held out would still be among its own neighbours.
        size = min(self.NEIGHBOURS, len(self.labels) - 1)
        guesses = []
        for row, near in zip(similarity, np.argsort(-similarity)[:, :size], strict=True):
            labels = self.labels[near]
            guesses.append(labels[0] if len(set(labels)) == 1 else self._settle(near, row))
        return np.array(guesses)
