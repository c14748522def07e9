"""The learned policy, as chats, studies and comparisons use it."""

from functools import cache
from pathlib import Path

import numpy as np

from learner import Survey
from policies.base import Policy
from policies.herding import Herding
from policies.imitation.scorer import Scorer
from policies.imitation.state import PRIOR, state

SHIPPED = Path(__file__).with_name("fitted") / "policy.npz"


class Imitation(Policy):
    """Asks about the photo that a network expects the oracle to choose.

    A preference among photos cannot say whether any is worth asking about. So the favourite is
    worth the most doubt that one name could settle, and the others less, by their odds against it.
    """

    name = "imitation"
    default_threshold = 0.35

    def __init__(self, threshold: float | None = None, scorer: Scorer | None = None) -> None:
        super().__init__(threshold)
        self.scorer = scorer or _shipped()

    def rate(self, survey: Survey) -> np.ndarray:
        preference = self.scorer(state(survey)).astype(float)
        # Dividing by the prior's weight gives back herding's worths where the network adds nothing.
        odds = np.exp((preference - preference.max()) / PRIOR)
        return Herding().rate(survey).max() * odds


@cache
def _shipped() -> Scorer:
    return Scorer.load(SHIPPED)
