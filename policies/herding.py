"""Uncertainty herding (Bae et al., 2025)."""

import numpy as np

from learner import Survey
from policies.base import Policy

SHARPNESS = 2.0


class Herding(Policy):
    """Asks about the photo whose name would settle the most doubt across the whole pool.

    With k the likeness of two photos, m_i the likeness of photo i to its closest example and u_i
    the doubt about it, photo j is worth the sum over i of u_i max(k_ij - m_i, 0) / (1 - m_i).

    We depart from the paper in three ways. Doubt is the calibrated chance of being wrong, which,
    unlike the margin, notices untaught things. The kernel's width is fixed, so two near-identical
    photos cannot collapse it. And dividing by 1 - m_i makes a lone photo worth its own doubt
    whatever the subject, so that one threshold serves everywhere.
    """

    name = "herding"
    default_threshold = 0.3

    def rate(self, survey: Survey) -> np.ndarray:
        return settled(survey, 1 - survey.confidence, SHARPNESS)


def settled(survey: Survey, doubt: np.ndarray, sharpness: float) -> np.ndarray:
    """The doubt that each photo's name would settle. It may have a column for each kind."""
    view = survey.view
    covered = np.exp(sharpness * (survey.nearest[view.references] - 1)).astype(np.float32)
    gain = np.maximum(view.likeness(sharpness), covered)
    gain -= covered
    stands_for = len(view) / len(view.references)
    weights = (stands_for * doubt[view.references].T / np.maximum(1 - covered, 1e-4)).T
    # A name settles the whole of its own photo's doubt.
    return doubt + gain @ weights.astype(np.float32)
