"""Active-learning problems, made up from labelled data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from learner import Learner, Survey
from policies.imitation.oracle import Oracle

MOST_CLASSES = 16
MOST_IN_POOL = 300
MOST_HELD_OUT = 240
MOST_LABELS = 50


@dataclass(frozen=True)
class Labelled:
    """A data set, and how to make a new learner for it."""

    vectors: np.ndarray
    labels: np.ndarray  # counting from 0
    learner: Callable[[], Learner]


class Problem(Protocol):
    """A pool to be labelled, and an oracle that knows what each label would bring."""

    budget: int

    def survey(self) -> Survey:
        """Of the whole pool, labelled or not."""

    def gains(self, rows: np.ndarray) -> np.ndarray:
        """How much labelling each of these rows would help on the evaluation set."""

    def label(self, row: int) -> None: ...


def synthesise(sets: Sequence[Labelled]) -> Callable[[np.random.Generator], Problem]:
    """A maker of problems, each from one of these sets. It raises ValueError if one is too thin."""
    members = [_rows_by_class(labelled) for labelled in sets]

    def problem(random: np.random.Generator) -> Problem:
        chosen = random.integers(len(sets))
        return _Pile(sets[chosen], members[chosen], random)

    return problem


def _rows_by_class(labelled: Labelled) -> list[np.ndarray]:
    order = np.argsort(labelled.labels, kind="stable")
    classes = np.split(order, np.cumsum(np.bincount(labelled.labels))[:-1])
    usable = [rows for rows in classes if len(rows) > 1]
    if len(usable) < 2:
        raise ValueError("Training needs at least two classes with two examples each.")
    return usable


class _Pile:
    """Some of a set's classes, in any proportions, starting from no label at all."""

    def __init__(
        self, labelled: Labelled, members: list[np.ndarray], random: np.random.Generator
    ) -> None:
        classes = int(random.integers(2, min(len(members), MOST_CLASSES) + 1))
        chosen = [
            random.permutation(members[c]) for c in random.permutation(len(members))[:classes]
        ]
        # Pools in a chat are small and lopsided; those of an experiment are large and even.
        typical = np.exp(random.uniform(np.log(3), np.log(MOST_IN_POOL / classes)))
        sizes = typical * np.exp(random.uniform(0, 0.8) * random.normal(size=classes))
        sizes *= min(1, MOST_IN_POOL / sizes.sum())
        pool = [
            rows[: np.clip(round(size), 1, 2 * len(rows) // 3)]
            for rows, size in zip(chosen, sizes, strict=True)
        ]
        held_out = [
            rows[len(used) :][: MOST_HELD_OUT // classes]
            for rows, used in zip(chosen, pool, strict=True)
        ]
        self._learner = labelled.learner()
        self._vectors = labelled.vectors[np.concatenate(pool)]
        self._labels = np.repeat(np.arange(classes), [len(rows) for rows in pool])
        self._view = self._learner.view(self._vectors)
        tested = self._learner.view(labelled.vectors[np.concatenate(held_out)])
        truth = np.repeat(np.arange(classes), [len(rows) for rows in held_out])
        self._oracle = Oracle(self._view.vectors, self._labels, tested.vectors, truth)
        self.budget = min(len(self._labels), max(4 * classes, 20), MOST_LABELS)

    def survey(self) -> Survey:
        return self._learner.survey(self._view)

    def gains(self, rows: np.ndarray) -> np.ndarray:
        return self._oracle.gains(rows)

    def label(self, row: int) -> None:
        self._learner.teach(row, self._vectors[row], int(self._labels[row]))
        self._oracle.label(row)
