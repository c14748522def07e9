"""The paper's active agent."""

import numpy as np

from learner import Survey
from policies.base import Policy


class Entropy(Policy):
    """Asks about the photo whose chances are spread most evenly over the taught concepts.

    The worth is -sum(p log p) / log(concepts), from 0 to 1. Entropy is undefined below two
    concepts; there we use the chance of being wrong, or the agent could never ask for a second.
    """

    name = "entropy"

    def rate(self, survey: Survey) -> np.ndarray:
        concepts = survey.shares.shape[1]
        if concepts < 2:
            return 1 - survey.confidence
        logs = np.log(np.maximum(survey.shares, 1e-12))
        return -(survey.shares * logs).sum(axis=1) / np.log(concepts)
