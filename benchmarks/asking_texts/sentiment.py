"""Is a review for or against? Tutee's own learner on sentence vectors."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from benchmarks.asking_texts.corpora import reviews
from benchmarks.asking_texts.episode import STARTS, Episode, Episodes
from learner import Learner, Survey
from learner.heads import RIDGE, KernelHead, kernel
from learner.lens import Lens
from policies.imitation.oracle import Oracle

POOL, HELD_OUT = 400, 500


@dataclass(frozen=True)
class Prior:
    """What a classifier of other products makes of each review."""

    margins: np.ndarray  # positive reviews aim at 1, negative ones at -1
    slope: float  # from a margin to log odds


class Reviews(Episode):
    """A cold start: the learner knows only what it is told of these products."""

    def __init__(
        self, vectors: np.ndarray, labels: np.ndarray, random: np.random.Generator, start: int = 0
    ) -> None:
        super().__init__(POOL)
        rows = random.permutation(len(labels))
        self._asked, self._tested = rows[: POOL + start], rows[-HELD_OUT:]
        self._vectors, self._labels = vectors[self._asked], labels[self._asked]
        self._truth = labels[self._tested]
        self._learner = Learner.centred_on(self._vectors)
        self._view = self._learner.view(self._vectors[:POOL])
        self._held_out = self._learner.view(vectors[self._tested]).vectors
        known = self._learner.view(self._vectors).vectors
        self._oracle = Oracle(known, self._labels, self._held_out, self._truth)
        for row in range(POOL, POOL + start):
            self._learn(row)

    def survey(self) -> Survey:
        return self._learner.survey(self._view)

    def score(self) -> float:
        return float(np.mean(self._oracle.scores.argmax(axis=1) == self._truth))

    def gains(self, rows: np.ndarray) -> np.ndarray:
        return self._oracle.gains(rows)

    def _learn(self, row: int) -> None:
        self._learner.teach(row, self._vectors[row], int(self._labels[row]))
        self._oracle.label(row)


class WarmReviews(Reviews):
    """A warm start: the same head learns only what the prior gets wrong."""

    def __init__(
        self, vectors: np.ndarray, labels: np.ndarray, random: np.random.Generator, prior: Prior
    ) -> None:
        super().__init__(vectors, labels, random)
        self._prior = prior

    def survey(self) -> Survey:
        cold = super().survey()
        positive = expit(self._prior.slope * self._margins(self._view.vectors, self._asked))
        shares = np.stack([1 - positive, positive], axis=1)
        confidence = np.where(self.labelled, 1, shares.max(axis=1))
        counts = np.bincount(self._labels[self.labelled], minlength=2)
        return replace(cold, shares=shares, confidence=confidence, counts=counts)

    def score(self) -> float:
        return float(np.mean((self._margins(self._held_out, self._tested) > 0) == self._truth))

    def gains(self, rows: np.ndarray) -> np.ndarray:
        raise TypeError("Policies are trained on cold starts: a warm one has no oracle.")

    def _margins(self, vectors: np.ndarray, rows: np.ndarray) -> np.ndarray:
        taught = self._view.vectors[self.labelled]
        errors = (2 * self._labels - 1 - self._prior.margins[self._asked])[self.labelled]
        weights = np.linalg.solve(kernel(taught @ taught.T) + RIDGE * np.eye(len(taught)), errors)
        return self._prior.margins[rows] + kernel(vectors @ taught.T) @ weights


def practice(domain: str) -> Episodes:
    """Episodes to train a policy on."""
    return lambda random: Reviews(*reviews(domain), random, random.choice(STARTS))


def cold(domain: str) -> Episodes:
    return lambda random: Reviews(*reviews(domain), random)


def warm(source: str, target: str) -> Episodes:
    return lambda random: WarmReviews(*reviews(target), random, _prior(source, target))


@cache
def _prior(source: str, target: str) -> Prior:
    vectors, labels = reviews(source)
    lens, order = Lens.centred_on(vectors), np.argsort(labels)
    head = KernelHead(lens.focus(vectors[order]), labels[order])
    odds = LogisticRegression(fit_intercept=False).fit(np.diff(head.held_out_scores), head.labels)
    margins = np.diff(head.weigh(lens.focus(reviews(target)[0])).scores)[:, 0]
    return Prior(margins, float(odds.coef_[0, 0]))
