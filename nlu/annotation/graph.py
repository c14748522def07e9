"""Labels spread over a graph of nearest neighbours.

A walk starts at a sentence and steps to a neighbour until it meets a labelled one, or tires.
Where it ends is the sentence's likely label; how often it tires is how little the labels so
far explain that sentence. Going by links, not distances, treats tight and loose intents alike.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

_LINKS = 7
_STAMINA = 0.9
_SHARPNESS = 10.0
_STEPS = 20


class Graph:
    def __init__(self, vectors: np.ndarray) -> None:
        count = len(vectors)
        self.similarity = vectors @ vectors.T
        links = min(_LINKS + 1, count)
        near = np.argpartition(-self.similarity, links - 1, axis=1)[:, :links].ravel()
        rows = np.repeat(np.arange(count), links)
        weights = np.exp(_SHARPNESS * (self.similarity[rows, near] - 1)) * (rows != near)
        linked = sparse.csr_matrix((weights, (rows, near)), shape=(count, count))
        linked += linked.T
        #: Row i holds the chances of each step from sentence i.
        self.steps = sparse.diags(1 / np.maximum(linked.sum(axis=1).A1, 1e-20)) @ linked

    def spread(self, given: np.ndarray, refused: np.ndarray) -> np.ndarray:
        """The chance of ending at each label. Both arguments are (sentences, labels) masks."""
        start = given.astype(np.float32)
        passes = np.float32(_STAMINA) * ~(given.any(axis=1, keepdims=True) | refused)
        chances = start
        for _ in range(_STEPS):
            chances = start + passes * (self.steps @ chances)
        return chances

    def around(self, rows: Sequence[int] | np.ndarray) -> np.ndarray:
        """Each sentence's mean similarity to these."""
        return self.similarity[rows].mean(axis=0)
