"""What a lesson is made of: its classes, its test photos, and a photo to compare a mistake with."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import cdist

from policies.teaching.subject import Subject


def confusable(vectors: np.ndarray, labels: Sequence[int] | np.ndarray, size: int) -> list[int]:
    """The `size` classes whose means lie closest together, in order; all, if there are fewer."""
    present, compact = np.unique(labels, return_inverse=True)
    if len(present) <= size:
        return present.tolist()
    centres = Subject(vectors, compact).centres
    apart = cdist(centres, centres)
    groups = np.argsort(apart, axis=1, kind="stable")[:, :size]
    tightest = min(groups, key=lambda group: apart[np.ix_(group, group)].sum())
    return sorted(present[tightest].tolist())


def most_like(subject: Subject, row: int, of_class: int) -> int:
    """The photo of a class that looks most like this one; itself only if the class has no other."""
    rows = np.flatnonzero(subject.labels == of_class)
    if not rows.size:
        raise ValueError(f"This subject has no photo of class {of_class}.")
    distances = np.linalg.norm(subject.vectors[rows] - subject.vectors[row], axis=1)
    return int(rows[np.where(rows == row, np.inf, distances).argmin()])


def split(
    labels: Sequence[int] | np.ndarray, per_class: int, seed: int
) -> tuple[list[int], list[int]]:
    """Teaching rows in order, and shuffled test rows, the same number of each class.

    That number is `per_class`, or less if the smallest class would have nothing left to teach.
    """
    random = np.random.default_rng(abs(seed))
    classes = [np.flatnonzero(np.equal(labels, label)) for label in np.unique(labels)]
    count = min([per_class, *(len(rows) - 1 for rows in classes)])
    test = [int(row) for rows in classes for row in random.choice(rows, count, replace=False)]
    random.shuffle(test)
    return sorted(set(range(len(labels))) - set(test)), test
