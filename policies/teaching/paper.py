"""The strategy of Johns, Mac Aodha and Brostow 2015, and its four baselines.

A strategy gives every photo a merit. The unshown photo with the most is shown next.
"""

import numpy as np

from policies.teaching.field import Field
from policies.teaching.subject import Answers, Subject


def eer(subject: Subject, answers: Answers, random: np.random.Generator) -> np.ndarray:
    """The photo that, answered rightly, would most reduce the student's expected error."""
    return Field(subject, answers).error_reductions()


def at_random(subject: Subject, answers: Answers, random: np.random.Generator) -> np.ndarray:
    """Any photo."""
    return random.random(len(subject))


def centroids(subject: Subject, answers: Answers, random: np.random.Generator) -> np.ndarray:
    """A random class's most central photo; unlike in the paper, of those not shown yet."""
    class_order = random.permutation(subject.classes)[subject.labels]
    return class_order - subject.off_centre / (1 + subject.off_centre.max())


def worst(subject: Subject, answers: Answers, random: np.random.Generator) -> np.ndarray:
    """The photo whose true class the student is thought to believe in least."""
    return -Field(subject, answers).belief_in_truth()


def batch(subject: Subject, answers: Answers, random: np.random.Generator) -> np.ndarray:
    """As `eer`, but taking every answer to be right, so all students get the same sequence."""
    return eer(subject, [(row, int(subject.labels[row])) for row, _ in answers], random)
