"""What a learner says."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from learner.examples import Concept
from learner.view import View

# Leave-one-out recall from which a concept counts as known well, and as known fairly.
WELL, FAIRLY = 0.85, 0.5


@dataclass(frozen=True)
class Prediction:
    """The answer to "what is this?"."""

    # Every taught concept with its chance, likeliest first. What is left of 1 is "something else".
    ranking: list[tuple[Concept, float]] = field(default_factory=list)
    concept: Concept | None = None  # None is "I don't know"
    confidence: float = 0.0  # the chance that the first name of the ranking is right
    sure: bool = False  # otherwise a name is a hedged guess
    nearest: list[int] = field(default_factory=list)  # the first concept's most similar photos


@dataclass(frozen=True)
class Verdict:
    """The answer to "is this a mug?"."""

    answer: Literal["yes", "no", "unsure"]
    chance: float


@dataclass(frozen=True)
class Standing:
    """How well a concept is known."""

    photos: int
    recall: float | None  # the share of its photos that it would get right if each were new
    confused_with: Concept | None  # what it would most often call the rest
    checked: int = 0  # how many photos that rests on: in a large knowledge, only the latest
    mistaken: dict[int, Concept] = field(default_factory=dict)  # what it would call each it missed

    @property
    def grade(self) -> Literal["barely", "poorly", "fairly", "well"]:
        """How well it is known, in a word. "barely" is too few photos to check."""
        if self.recall is None:
            return "barely"
        if self.recall >= WELL and self.photos > 2:
            return "well"
        return "fairly" if self.recall >= FAIRLY else "poorly"


@dataclass(frozen=True)
class Survey:
    """A quick look at m photos at once, for choosing what to ask."""

    view: View
    shares: np.ndarray  # (m, concepts): the chance of each, if the photo is of a taught thing
    confidence: np.ndarray  # (m,): as in a prediction
    nearest: np.ndarray  # (m,): the cosine to the closest example, or -1 without any
    variance: np.ndarray  # (m,): how little the examples say about the photo, from 0 to 1
    counts: np.ndarray  # (concepts,): the examples of each
