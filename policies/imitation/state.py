"""What the network sees of each candidate.

Every feature is a chance, a cosine, a count or a comparison with the rest of the pool. None
belongs to one class or to one axis of an encoder, so a policy transfers to other data.
"""

import numpy as np

from learner import SAME_PHOTO, Survey
from policies.herding import settled

FEATURES = 45
NEIGHBOURS = (3, 10)
SHARPNESSES = (1.0, 4.0)
PRIOR = 3.0


def prior(states: np.ndarray) -> np.ndarray:
    """Herding's preference. The network learns what to add, so strange data leaves it sensible."""
    return PRIOR * states[..., -1]


def state(survey: Survey) -> np.ndarray:
    """(m, FEATURES). Photos that have a name count for nothing in the others' rows."""
    unnamed = survey.nearest <= SAME_PHOTO
    if not unnamed.any():
        return np.zeros((len(unnamed), FEATURES), np.float32)
    shares, counts = survey.shares, survey.counts
    if not len(counts):
        shares, counts = np.ones((len(unnamed), 1)), np.zeros(1)
    guess = shares.argmax(axis=1)
    first = shares.max(axis=1)
    second = np.partition(shares, -2, axis=1)[:, -2] if len(counts) > 1 else 0 * first
    doubt, muddle = 1 - survey.confidence, (1 - first + second) * unnamed
    novelty = 1 - survey.confidence / first
    entropy = -(shares * np.log(np.maximum(shares, 1e-12))).sum(axis=1)
    variance, nearest = survey.variance.clip(0), survey.nearest

    def standard(values: np.ndarray) -> np.ndarray:
        pool = values[unnamed]
        return ((values - pool.mean()) / (pool.std() + 0.01)).clip(-4, 4)

    columns = [doubt, muddle, novelty, first, entropy / np.log(max(len(counts), 2))]
    columns += [variance, nearest, *map(standard, (doubt, muddle, variance, nearest))]

    # What its name would settle among the rest: far and near, of each kind of doubt.
    doubts = np.stack([doubt, muddle, variance], axis=1)
    gains = np.hstack([settled(survey, doubts, sharpness) for sharpness in SHARPNESSES])
    of_best = gains / (gains[unnamed].max(axis=0) + 1e-6)
    columns += [*np.log1p(gains).T / 2, *of_best.T]

    # Whether it lies in a crowd, and whether the crowd is doubted or taken for something else.
    closest = survey.view.neighbours(max(NEIGHBOURS))
    cosines = np.take_along_axis(survey.view.cosines, closest, axis=1)
    rows = survey.view.references[closest]
    for count in NEIGHBOURS:
        near, density = rows[:, :count], cosines[:, :count].mean(axis=1)
        columns += [
            density,
            standard(density),
            doubt[near].mean(axis=1),
            muddle[near].mean(axis=1),
            (guess[near] != guess[:, None]).mean(axis=1),
            (cosines[:, :count] > nearest[near]).mean(axis=1),
        ]

    # A concept that claims much of the pool on few examples may be hiding another.
    claimed = np.bincount(guess[unnamed], minlength=len(counts))
    columns += [
        np.log1p(counts)[guess],
        np.log((counts + 0.5) / (counts.mean() + 0.5))[guess],
        np.log((claimed + 1) / (claimed.mean() + 1))[guess],
    ]

    # The same for all. The share of concepts seen once is Good and Turing's chance of a new one.
    columns += [
        np.log1p(counts.sum()) / 3,
        (counts == 1).sum() / max(counts.sum(), 1),
        np.log(unnamed.sum()) / 3,
        doubt[unnamed].mean(),
        muddle[unnamed].mean(),
        nearest[unnamed].mean(),
    ]
    columns.append(np.log(of_best[:, 0] + 1e-3))  # last, for `prior`
    table = np.empty((FEATURES, len(unnamed)), np.float32)
    for row, column in zip(table, columns, strict=True):
        row[:] = column
    return table.T
