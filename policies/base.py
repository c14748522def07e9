"""The interface of an asking policy, and the choice of question that the active ones share."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import dataclass
from typing import ClassVar, Literal

import numpy as np

from learner import SURE, Concept, Learner, Survey
from policies.demonstration import weakest

# Going back to an earlier photo interrupts the teacher, so its worth counts for less.
EARLIER_PHOTO = 0.7
# A survey may be an estimate, so this many of its best photos get a full prediction.
SHORTLIST = 3


@dataclass(frozen=True)
class Pool:
    """What could be asked about."""

    photos: Sequence[int]  # unnamed photos
    vectors: np.ndarray  # a row for each
    fresh: Collection[int] = ()  # those just shown
    resting: Collection[Concept] = ()  # concepts not to ask a demonstration of now

    def __post_init__(self) -> None:
        if len(self.photos) != len(self.vectors):
            raise ValueError(f"{len(self.photos)} photos came with {len(self.vectors)} vectors.")


@dataclass(frozen=True)
class Question:
    """ "What is this?", "Is this a mug?" or "Show me a mug"."""

    kind: Literal["label", "confirmation", "demonstration"]
    photo: int | None  # None in a demonstration
    concept: Concept | None  # None in a label question
    worth: float
    reason: str  # for logs; it never holds a concept's name


class Policy(ABC):
    """Chooses what to ask. It keeps no state: pacing and backing off are up to the caller."""

    name: ClassVar[str]
    active: ClassVar[bool] = True
    default_threshold: ClassVar[float] = 0.3

    def __init__(self, threshold: float | None = None) -> None:
        self.threshold = self.default_threshold if threshold is None else threshold

    def with_threshold(self, threshold: float) -> "Policy":
        """The same policy, asking more readily or less."""
        other = copy(self)
        other.threshold = threshold
        return other

    @abstractmethod
    def rate(self, survey: Survey) -> np.ndarray:
        """The worth of learning each photo's name. About 1 is one wholly unknown photo."""

    def worth(self, learner: Learner, pool: Pool) -> np.ndarray:
        """The worth of a question about each photo of the pool."""
        if not len(pool.photos):
            return np.zeros(0)
        return self.rate(learner.survey(pool.vectors))

    def choose(self, learner: Learner, pool: Pool) -> Question | None:
        """The question most worth asking, unless none is worth more than the threshold."""
        if not self.active:
            return None
        priority, question = self._about_a_photo(learner, pool)
        need = weakest(learner, pool.resting)
        if need and need.worth > max(priority, self.threshold):
            return Question("demonstration", None, need.concept, need.worth, need.reason)
        return question

    def _about_a_photo(self, learner: Learner, pool: Pool) -> tuple[float, Question | None]:
        if not len(pool.photos):
            return 0.0, None
        survey = learner.survey(pool.vectors)
        worth = self.rate(survey)
        fresh = np.array([photo in pool.fresh for photo in pool.photos])
        priority = np.where(fresh, worth, EARLIER_PHOTO * worth)
        eligible = np.flatnonzero((worth > self.threshold) & (survey.confidence < SURE))
        for row in eligible[np.argsort(-priority[eligible], kind="stable")][:SHORTLIST]:
            guess = learner.predict(pool.vectors[row])
            if guess.sure:
                continue
            which = "a photo just shown" if fresh[row] else "an earlier photo"
            photo, value = int(pool.photos[row]), float(worth[row])
            if guess.concept is None:
                question = Question("label", photo, None, value, f"{which} is not recognised")
            else:
                reason = f"the guess for {which} has a {guess.confidence:.0%} chance"
                question = Question("confirmation", photo, guess.concept, value, reason)
            return float(priority[row]), question
        return 0.0, None
