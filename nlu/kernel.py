"""Intents by kernel ridge regression on sentence vectors. It needs few examples and no epochs."""

from dataclasses import dataclass

import numpy as np

_WIDTH, _RIDGE = 1.5, 0.1


@dataclass(frozen=True)
class KernelIntents:
    vectors: np.ndarray
    #: A row an example and a column an intent, scaled so that a softmax gives chances.
    weights: np.ndarray

    @classmethod
    def fit(cls, vectors: np.ndarray, intents: np.ndarray) -> "KernelIntents":
        from scipy.special import log_softmax

        truth = np.eye(intents.max() + 1, dtype=np.float32)[intents]
        inverse = np.linalg.inv(_kernel(vectors, vectors) + _RIDGE * np.eye(len(vectors)))
        weights = inverse @ truth
        # Each example's scores had it been left out, which set the temperature.
        held_out = truth - weights / np.diag(inverse)[:, None]
        sharpness = max(
            np.geomspace(2, 40, 20), key=lambda s: (log_softmax(s * held_out, axis=1) * truth).sum()
        )
        return cls(vectors, (sharpness * weights).astype(np.float32))

    def scores(self, vector: np.ndarray) -> np.ndarray:
        return _kernel(vector, self.vectors) @ self.weights


def _kernel(these: np.ndarray, those: np.ndarray) -> np.ndarray:
    return np.exp(_WIDTH * (these @ those.T - 1))
