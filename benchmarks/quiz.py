"""Teaching a learner from a photo set, and quizzing it on photos it has not seen."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from benchmarks.calibrate import held_out_learner
from benchmarks.photo_sets import PhotoSet, Split
from learner import Learner


@dataclass(frozen=True)
class Quiz:
    """A value for each test photo."""

    first: np.ndarray  # whether the first name of the ranking was right
    named: np.ndarray  # whether a name was given, hedged or not
    sure: np.ndarray
    confidence: np.ndarray


def taught(preset: str, photos: PhotoSet, splits: Sequence[Split], shots: int) -> Learner:
    """A learner that was shown this many photos of each class."""
    learner = held_out_learner(preset, photos.name)
    vectors = photos.vectors(preset)
    for split in splits:
        for row in split.teach[:shots]:
            learner.teach(row, vectors[row], photos.labels[row])
    return learner


def quiz(learner: Learner, photos: PhotoSet, splits: Sequence[Split], most: int = 10) -> Quiz:
    """Ask "what is this?" about at most this many test photos of each class."""
    rows = np.concatenate([split.test[:most] for split in splits])
    answers = [learner.predict(vector) for vector in photos.vectors(learner.preset.name)[rows]]
    return Quiz(
        np.array([answer.ranking[0][0] for answer in answers]) == photos.labels[rows],
        np.array([answer.concept is not None for answer in answers]),
        np.array([answer.sure for answer in answers]),
        np.array([answer.confidence for answer in answers]),
    )


def percent(values: Sequence[np.ndarray]) -> float:
    """The share of true values over all these arrays."""
    return 100 * float(np.concatenate(values).mean())
