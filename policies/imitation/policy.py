"""The learned policy, as chats, studies and comparisons use it."""

from functools import cache
from pathlib import Path

import numpy as np

from learner import Survey
from policies.base import Policy
from policies.imitation.scorer import Scorer
from policies.imitation.state import state

SHIPPED = Path(__file__).with_name("fitted") / "policy.npz"


class Imitation(Policy):
    """Asks about the photo that a network expects the oracle to choose.

    A preference among photos cannot say whether any is worth asking about. So the favourite is
    worth the gain that the network expects of it, and the others less, by their odds against it.
    """

    name = "imitation"

    def __init__(self, threshold: float | None = None, scorer: Scorer | None = None) -> None:
        super().__init__(threshold)
        self.scorer = scorer or _shipped()

    def rate(self, survey: Survey) -> np.ndarray:
        preference, gain = self.scorer(state(survey))
        favourite = preference.argmax()
        # Softened, not cut at zero, so that the order survives when nothing is left to gain.
        expected = np.logaddexp(0, 50 * float(gain[favourite])) / 50
        return expected * np.exp(preference.astype(float) - preference[favourite])


@cache
def _shipped() -> Scorer:
    return Scorer.load(SHIPPED)
