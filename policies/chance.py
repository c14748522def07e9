"""The baseline of every comparison: asking at random."""

from zlib import crc32

import numpy as np

from learner import Survey
from policies.base import Policy


class Chance(Policy):
    """Gives each photo a worth drawn evenly from 0 to 1.

    The draw is seeded by the pool and the teaching so far, so a conversation can be replayed.
    """

    name = "random"

    def rate(self, survey: Survey) -> np.ndarray:
        # The signs of a vector survive the rounding that differs between processors.
        pool = crc32(np.packbits(survey.view.vectors[:8] > 0).tobytes())
        seed = [pool, len(survey.view), int(survey.counts.sum())]
        return np.random.default_rng(seed).random(len(survey.view))
