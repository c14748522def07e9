"""Which sentences to show: the method itself. Sentences are rows of a graph here.

The paper draws a random cluster, then asks about its nearest neighbours. We take the cluster
that the labels so far explain least, and spread the questions over each label's surroundings:
a yes or no costs an eighth of a label, and a no points at an intent that has no label yet.
"""

import numpy as np

from nlu.annotation.graph import Graph

PIVOTS, SCREENFUL = 3, 10
CLUSTER = 20
#: The first neighbours are drawn from this many of the nearest.
NEAREST = 20
SMOOTHING = 2
REFUSAL = 0.0
BALANCE = 0.5
DIVERSE = 1
_SAME = 0.999
_PLAINLY = 0.5


class Chooser:
    def __init__(
        self, graph: Graph, given: np.ndarray, refused: np.ndarray, skipped: np.ndarray
    ) -> None:
        """`given` and `refused` are (sentences, labels) masks; `skipped` has one a sentence."""
        self._graph, self._given, self._refused = graph, given, refused
        self._free = ~(given.any(axis=1) | skipped)
        self._chances = graph.spread(given, refused)
        self._explained = np.maximum(self._chances.sum(axis=1), skipped)

    def cluster(self) -> np.ndarray:
        """The least explained group, the most typical first."""
        doubt = 1 - self._explained + REFUSAL * (self._refused.any(axis=1) & self._free)
        for _ in range(SMOOTHING):
            doubt = (doubt + self._graph.steps @ doubt) / 2
        # Among groups that no label reaches, start where many sentences link to.
        doubt += 0.01 * self._graph.steps.sum(axis=0).A1
        seed = _best(doubt, self._free, 1)
        near = self._graph.around(seed)
        labelled = self._given.any(axis=1)
        taken = self._graph.similarity[labelled].max(axis=0, initial=-1)
        members = self._free & (near >= np.minimum(taken, _SAME) - 0.1) & (near > 0.3)
        members[seed] = True
        return _best(near, members, CLUSTER)

    def pivots(self, cluster: np.ndarray) -> np.ndarray:
        """The first few that differ from each other."""
        repeats = np.tril(self._graph.similarity[np.ix_(cluster, cluster)] > _SAME, -1)
        return cluster[~repeats.any(axis=1)][:PIVOTS]

    def outlier(self) -> np.ndarray:
        """The sentence farthest from all that have been labelled or skipped."""
        return _best(-self._graph.similarity[~self._free].max(axis=0, initial=-1), self._free, 1)

    def fitting(self, rows: np.ndarray) -> int | None:
        """The label that plainly fits these sentences, if one does."""
        chances = self._chances[rows].mean(axis=0) * ~self._refused[rows].any(axis=0)
        if chances.max(initial=0) <= _PLAINLY * chances.sum():
            return None
        label = int(chances.argmax())
        alike = self._graph.around(rows)[self._given[:, label]].max()
        return label if alike > 0.6 else None

    def neighbours(self, label: int, pivots: np.ndarray) -> np.ndarray:
        """A screenful from among the nearest to a cluster's pivots."""
        near = self._graph.around(pivots)
        rows = _best(near, self._free & ~self._refused[:, label], NEAREST)
        likely = rows[self._likeliest()[rows] == label]
        return self._varied(likely, label)

    def more_neighbours(self) -> tuple[int, np.ndarray] | None:
        """The label whose surroundings are least settled, and a screenful of them."""
        likeliest = self._likeliest()
        asked = likeliest >= 0
        if not asked.any():
            return None
        doubt = 1 - self._chances.max(axis=1)
        need = np.bincount(likeliest[asked], doubt[asked] + 1e-6, self._given.shape[1])
        label = int((need / (1 + self._given.sum(axis=0)) ** BALANCE).argmax())
        return label, self._varied(np.flatnonzero(likeliest == label), label)

    def _likeliest(self) -> np.ndarray:
        """The label to ask about for each sentence; -1 where there is nothing to ask."""
        if not self._chances.size:
            return np.full(len(self._free), -1)
        # After two refusals it is quicker to ask for the label than to go on guessing.
        open_ = self._free & (self._chances.max(axis=1) > 1e-3) & (self._refused.sum(axis=1) < 2)
        return np.where(open_, self._chances.argmax(axis=1), -1)

    def _varied(self, rows: np.ndarray, label: int) -> np.ndarray:
        """Those that best stand for the rest (MaxHerding; Bae et al. 2024), nearest first."""
        similarity = self._graph.similarity
        own = similarity[self._given[:, label]][:, rows].max(axis=0, initial=-1)
        if len(rows) <= SCREENFUL or not DIVERSE:
            return rows[np.argsort(-own, kind="stable")][:SCREENFUL]
        among, covered = similarity[np.ix_(rows, rows)], own
        weight = (1 - self._chances[rows, label]) ** (DIVERSE - 1)
        left = np.ones(len(rows), bool)
        for _ in range(SCREENFUL):
            [pick] = _best(np.maximum(among - covered, 0) @ weight, left, 1)
            covered, left[pick] = np.maximum(covered, among[pick]), False
        return rows[_best(own, ~left, SCREENFUL)]


def _best(scores: np.ndarray, allowed: np.ndarray, count: int) -> np.ndarray:
    rows = np.flatnonzero(allowed)
    return rows[np.argsort(-scores[rows], kind="stable")[:count]]
