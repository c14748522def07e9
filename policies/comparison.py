"""Comparing asking policies: fair splits, learning curves, and what to read off them.

    trial = draw_trial(vectors, labels, seed=0)
    marks = checkpoints(50)
    curve = learning_curve(make_policy("herding"), Learner("default"), trial, marks)

Curves of several seeds stack as (seeds, marks). Accuracies are shares from 0 to 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from learner import Learner
from learner.heads import KernelHead
from policies.base import Policy
from policies.simulation import simulate

CONFIDENCE = 0.95
RESAMPLES = 2_000
# Accuracy is measured after every label up to here, and then whenever there are 4% more.
EVERY_LABEL, GROWTH = 50, 1.04

Marks = Sequence[int] | np.ndarray


@dataclass(frozen=True)
class Trial:
    """What every policy faces for one seed."""

    seed: int
    pool: np.ndarray  # (m, dimensions): what may be asked about
    answers: np.ndarray  # (m,): what the teacher would call each, rightly or not
    test: np.ndarray  # (n, dimensions)
    truth: np.ndarray  # (n,)


class Estimate(NamedTuple):
    """A value with its 95% interval, whose ends are NaN if there was only one seed."""

    value: float
    low: float
    high: float


def sample(
    labels: np.ndarray, size: int, random: np.random.Generator, least: int = 1
) -> np.ndarray:
    """At most `size` rows, with the classes in proportion once each has `least` rows."""
    rank, count = _shuffled_ranks(labels, random)
    place = np.where(rank < least, rank - least, rank / count)
    return np.sort(np.lexsort((random.random(len(labels)), place))[:size])


def draw_trial(
    vectors: np.ndarray,
    labels: np.ndarray,
    seed: int,
    pool: int = 500,
    test: int = 500,
    mistakes: float = 0.0,
) -> Trial:
    """Hold out a third of each class, and bound both parts. Labels count from 0.

    A class of one item stays in the pool. The teacher gives each item another class's name with
    the chance `mistakes`; the split is the same whatever that chance.
    """
    random = np.random.default_rng([seed, 0])
    rank, count = _shuffled_ranks(labels, random)
    held_out = rank < (count + 1) // 3
    asked, tested = (
        rows[sample(labels[rows], size, random)]
        for rows, size in ((np.flatnonzero(~held_out), pool), (np.flatnonzero(held_out), test))
    )
    classes = labels.max() + 1
    wrong = (labels[asked] + random.integers(1, classes, len(asked))) % classes
    answers = np.where(random.random(len(asked)) < mistakes, wrong, labels[asked])
    return Trial(seed, vectors[asked], answers, vectors[tested], labels[tested])


def checkpoints(budget: int) -> np.ndarray:
    """The numbers of labels at which to measure, from 1 to the budget."""
    marks = list(range(1, min(budget, EVERY_LABEL) + 1))
    while marks[-1] < budget:
        marks.append(min(budget, round(marks[-1] * GROWTH)))
    return np.array(marks)


def learning_curve(policy: Policy, learner: Learner, trial: Trial, marks: Marks) -> np.ndarray:
    """Teach an empty learner what the policy asks for, and give its accuracy at each mark."""
    if marks[-1] > len(trial.pool):
        raise ValueError(f"A pool of {len(trial.pool)} cannot give {marks[-1]} labels.")
    random = np.random.default_rng([trial.seed, 1])
    lesson = simulate(policy, learner, trial.pool, trial.answers.tolist(), random)
    curve = []
    for more in np.diff(marks, prepend=0):
        for _ in range(more):
            next(lesson)
        curve.append(accuracy(learner, trial.test, trial.truth))
    return np.array(curve)


def accuracy(learner: Learner, vectors: np.ndarray, truth: np.ndarray) -> float:
    """How often the learner's likeliest name is right, whether or not it would dare to say it."""
    if learner.exact and learner.preset.head is KernelHead:
        # Here a survey ranks as predictions do, and is much quicker.
        guesses = np.array(learner.by_age())[learner.survey(vectors).shares.argmax(axis=1)]
    else:
        guesses = np.array([learner.predict(vector).ranking[0][0] for vector in vectors])
    return float(np.mean(guesses == truth))


def areas(marks: Marks, curves: np.ndarray) -> np.ndarray:
    """Each curve's area: its mean accuracy after 1, 2, ... labels, interpolated between marks."""
    every = np.arange(1, marks[-1] + 1)
    return np.array([np.interp(every, marks, curve).mean() for curve in curves])


def band(values: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The mean over the first axis, and the two ends of Student's interval."""
    mean, seeds = np.mean(values, axis=0), len(values)
    if seeds < 2:
        return mean, mean * np.nan, mean * np.nan
    error = np.std(values, axis=0, ddof=1) / np.sqrt(seeds)
    reach = stdtrit(seeds - 1, (1 + CONFIDENCE) / 2) * error
    return mean, mean - reach, mean + reach


def estimate(values: np.ndarray) -> Estimate:
    """Of one value a seed. For a paired comparison, pass each seed's difference."""
    return Estimate(*map(float, band(values)))


def labels_needed(marks: Marks, curves: np.ndarray, target: float) -> Estimate:
    """The first mark at which the mean curve reaches the target; infinite if there is none.

    The interval resamples seeds. Averaging each seed's own count would have no answer as soon as
    one of them fell short.
    """

    def first(means: np.ndarray) -> np.ndarray:
        reached = means >= target - 1e-9
        return np.where(reached.any(axis=-1), np.take(marks, reached.argmax(axis=-1)), np.inf)

    value, seeds = float(first(curves.mean(axis=0))), len(curves)
    if seeds < 2:
        return Estimate(value, np.nan, np.nan)
    draws = np.random.default_rng(0).multinomial(seeds, np.full(seeds, 1 / seeds), RESAMPLES)
    ends = [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2]
    return Estimate(value, *np.quantile(first(draws @ curves / seeds), ends, method="nearest"))


def _shuffled_ranks(
    labels: np.ndarray, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """For each row, its place in a shuffle of its class, and that class's size."""
    counts = np.bincount(labels)
    order = np.lexsort((random.random(len(labels)), labels))
    return np.argsort(order) - (np.cumsum(counts) - counts)[labels], counts[labels]
