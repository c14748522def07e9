"""The paper's passive agent."""

import numpy as np

from learner import Survey
from policies.base import Policy


class Passive(Policy):
    """Never asks."""

    name = "passive"
    active = False

    def rate(self, survey: Survey) -> np.ndarray:
        return np.zeros(len(survey.view))
