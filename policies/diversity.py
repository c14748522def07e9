"""Diversity sampling, as farthest-first traversal (Sener and Savarese, 2018)."""

import numpy as np

from learner import Survey
from policies.base import Policy


class Diversity(Policy):
    """Asks about the photo least like any example. Its worth is one less their cosine."""

    name = "diversity"

    def rate(self, survey: Survey) -> np.ndarray:
        return np.maximum(1 - survey.nearest, 0)
