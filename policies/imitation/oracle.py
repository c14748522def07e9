"""The algorithmic oracle: what each candidate's name would do for held-out photos."""

import numpy as np
from scipy.special import expit

from learner.heads import RIDGE, kernel

# A photo counts in part, by its margin in these units. Plain accuracy ties most candidates once
# the first few are named, and a narrow margin rewards luck with the few photos on a boundary,
# which no policy can copy.
SOFTNESS = 0.3


class Oracle:
    """The kernel head as a Gaussian process over a pool and an evaluation set.

    A name changes the scores and the covariance by rank one, so nothing is ever solved again.
    """

    def __init__(
        self, pool: np.ndarray, labels: np.ndarray, held_out: np.ndarray, truth: np.ndarray
    ) -> None:
        """Vectors are as the learner views them. Labels and truths count from 0."""
        self._labels, self._truth = labels, truth
        classes = max(labels.max(), truth.max()) + 1
        self._covariance = kernel((pool @ np.concatenate([pool, held_out]).T).astype(float))
        self._factors = np.zeros((0, len(pool) + len(held_out)))
        self._scores = np.zeros((len(pool) + len(held_out), classes))
        self._taught = np.zeros(classes, bool)
        # Each class counts as much as it does in the pool.
        common = np.bincount(labels, minlength=classes) / len(labels)
        self._weights = common[truth] / np.bincount(truth)[truth]

    @property
    def scores(self) -> np.ndarray:
        """(held out, classes), as the head would give them."""
        return self._scores[len(self._labels) :]

    def gains(self, rows: np.ndarray) -> np.ndarray:
        """The accuracy that naming each of these pool rows would add."""
        covariance, noise, surprise = self._updates(rows)
        pull = covariance[:, len(self._labels) :] / noise[:, None]
        scores = self.scores + pull[:, :, None] * surprise[:, None, :]
        taught = self._taught | (self._labels[rows, None] == np.arange(len(self._taught)))
        return self._merit(scores, taught) - self._merit(self.scores[None], self._taught[None])

    def label(self, row: int) -> None:
        (covariance,), (noise,), (surprise,) = self._updates(np.array([row]))
        self._scores += np.outer(covariance / noise, surprise)
        self._factors = np.vstack([self._factors, covariance / np.sqrt(noise)])
        self._taught[self._labels[row]] = True

    def _updates(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        covariance = self._covariance[rows] - self._factors[:, rows].T @ self._factors
        noise = covariance[np.arange(len(rows)), rows] + RIDGE
        surprise = (self._labels[rows, None] == np.arange(len(self._taught))) - self._scores[rows]
        return covariance, noise, surprise

    def _merit(self, scores: np.ndarray, taught: np.ndarray) -> np.ndarray:
        photos = np.arange(len(self._truth))
        own, rivals = scores[:, photos, self._truth], scores.copy()
        # An untaught class scores 0, and so does the true one here: a score must clear that too.
        rivals[:, photos, self._truth] = 0
        right = expit((own - rivals.max(axis=2)) / SOFTNESS)
        return (right * taught[:, self._truth]) @ self._weights
