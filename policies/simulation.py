"""A simulated teacher who answers every question about a pile of photos truthfully."""

from collections.abc import Iterator, Sequence

import numpy as np

from learner import Concept, Learner
from policies.base import Policy, Pool


def simulate(
    policy: Policy,
    learner: Learner,
    vectors: np.ndarray,
    names: Sequence[Concept],
    random: np.random.Generator,
) -> Iterator[int]:
    """Teach the learner the pile, a photo a step, and yield the row of each photo once taught.

    Each step names the photo that the policy finds worth most, whatever its threshold, so that
    policies are compared at equal numbers of answers. Ties fall at random, which makes `passive`
    a teacher who shows photos in no particular order.
    """
    unnamed = random.permutation(len(vectors)).tolist()
    while unnamed:
        worth = policy.worth(learner, Pool(unnamed, vectors[unnamed]))
        row = unnamed.pop(int(worth.argmax()))
        learner.teach(row, vectors[row], names[row])
        yield row
