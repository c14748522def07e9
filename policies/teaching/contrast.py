"""Our strategy: clear examples, class by class, with extra turns for classes that get mixed up.

The field takes an answer as learnt for good, so it soon moves on to odd photos. A forgetful
student gains more from further photos that show plainly what sets a class apart.
"""

import numpy as np

from policies.teaching.subject import Answers, Subject

# These four were chosen on photo sets other than those that the docs report.
# The part of a turn that a mistake gives back to the true class, and to the class answered.
MISSED, LURED = 0.5, 0.3
# How much a photo loses by resembling a rival class, and by sharing the quirks of those shown.
RIVALRY, REPETITION = 0.5, 1.5


def contrast(subject: Subject, answers: Answers, random: np.random.Generator) -> np.ndarray:
    """The clearest fresh photo of the class that has had the fewest turns."""
    turns = _turns(subject, answers) + 1e-3 * random.random(subject.classes)
    place = turns.argsort().argsort()[subject.labels]
    merit = _clarity(subject) - REPETITION * _repetition(subject, answers)
    # Less than one place apart, so that merit decides only within a class.
    return merit / (1 + np.ptp(merit)) - place


def _turns(subject: Subject, answers: Answers) -> np.ndarray:
    turns, met = np.zeros(subject.classes), np.zeros(subject.classes, dtype=bool)
    for row, answer in answers:
        truth = subject.labels[row]
        turns[truth] += 1
        # Nobody can know a class before its first photo.
        if met[truth] and answer != truth:
            turns[truth] -= MISSED
            if answer is not None:
                turns[answer] -= LURED
        met[truth] = True
    return np.where(met, turns, -len(answers))


def _clarity(subject: Subject) -> np.ndarray:
    """How far a photo lies towards its own class, less how far towards the likeliest other."""
    leaning, own = subject.leaning, subject.truth > 0
    rival = leaning.max(axis=1, where=~own, initial=leaning.min())
    return leaning[own] - RIVALRY * rival


def _repetition(subject: Subject, answers: Answers) -> np.ndarray:
    """How far a photo strays from its class's mean the way the class's shown photos did."""
    rows = [row for row, _ in answers]
    labels, shown = subject.labels, subject.truth[rows]
    strayed = shown.T @ (subject.vectors[rows] - subject.centres[labels[rows]])
    strayed /= (1 + shown.sum(axis=0))[:, None] * subject.spread**2
    along = subject.vectors @ strayed.T.astype(np.float32)
    return along[np.arange(len(subject)), labels] - (subject.centres * strayed).sum(axis=1)[labels]
