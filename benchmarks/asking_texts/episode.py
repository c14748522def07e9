"""What the two tasks have in common, so that every way of asking is written once."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator

import numpy as np

from learner import Survey
from policies import Policy
from policies.imitation import state

# A training episode starts from one of these numbers of random labels, and asks for `ROUND` more.
# Short episodes thus cover all of the 100 labels that a policy is tried on.
ROUND = 20
STARTS = (0, 20, 40, 60, 80)


class Episode(ABC):
    """A pool, a model that learns from its labels, and held-out texts. It is a `Problem`."""

    budget = ROUND

    def __init__(self, size: int) -> None:
        self.labelled = np.zeros(size, bool)

    @abstractmethod
    def survey(self) -> Survey: ...

    @abstractmethod
    def score(self) -> float:
        """Accuracy or F1 on the held-out texts, from 0 to 1."""

    @abstractmethod
    def gains(self, rows: np.ndarray) -> np.ndarray: ...

    @abstractmethod
    def _learn(self, row: int) -> None: ...

    def label(self, row: int) -> None:
        self.labelled[row] = True
        self._learn(row)

    def states(self) -> np.ndarray:
        return state(self.survey())


Episodes = Callable[[np.random.Generator], Episode]
#: Yields the row to label next. The caller labels it before asking for another.
Asker = Callable[[Episode, np.random.Generator], Iterator[int]]


def at_random(episode: Episode, random: np.random.Generator) -> Iterator[int]:
    yield from random.permutation(len(episode.labelled)).tolist()


def by_rating(rate: Callable[[Survey], np.ndarray]) -> Asker:
    """Ask for the best-rated row. Pools are drawn in random order, which breaks ties."""

    def ask(episode: Episode, random: np.random.Generator) -> Iterator[int]:
        while not episode.labelled.all():
            yield int(np.where(episode.labelled, -np.inf, rate(episode.survey())).argmax())

    return ask


def by_policy(policy: Policy) -> Asker:
    return by_rating(policy.rate)
