"""A simulated teacher who answers every question about a pile of photos."""

from collections.abc import Iterator, Sequence

import numpy as np

from learner import Concept, Learner
from policies.base import Policy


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
    rows = random.permutation(len(vectors))
    view, named = learner.view(vectors[rows]), np.zeros(len(rows), bool)
    for _ in rows:
        chosen = np.where(named, -np.inf, policy.rate(learner.survey(view))).argmax()
        named[chosen], row = True, int(rows[chosen])
        learner.teach(row, vectors[row], names[row])
        yield row
