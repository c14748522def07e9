"""Which sentences to show: the method itself. Sentences are rows of a graph here.

The paper draws a random cluster, then asks about its nearest neighbours. We take the cluster
that the labels so far explain least, and spread the questions over each label's surroundings:
a yes or no costs an eighth of a label, and a no points at an intent that has no label yet.
"""

import numpy as np

from nlu.annotation.graph import Graph

PIVOTS, SCREENFUL = 3, 7
_CLUSTER = 20
# The very nearest neighbours teach a classifier little, so a screenful is drawn from this many.
_NEAREST = 150
# What distance from all that is settled, and refusals, add to being unexplained.
_FAR, _REFUSED = 3.0, 0.5
# Cosine similarities: of a repeat; of a cluster's member to its seed.
_SAME, _RELATED = 0.999, 0.3
# A label plainly fits if its sentences are this similar, and lead the next label's by this much.
_ALIKE, _LEAD = 0.5, 0.1


class Chooser:
    def __init__(
        self,
        graph: Graph,
        given: np.ndarray,
        refused: np.ndarray,
        skipped: np.ndarray,
        unasked: np.ndarray,
    ) -> None:
        """`given` and `refused` are (sentences, labels) masks, and the others (sentences,).

        The `skipped` are not shown again, and the `unasked` not as neighbours.
        """
        self._graph, self._given, self._refused = graph, given, refused
        self._free = ~(given.any(axis=1) | skipped)
        # Skipping spreads as a label does, so that the next cluster is another one.
        chances = graph.spread(np.c_[given, skipped], np.c_[refused, np.zeros_like(skipped)])
        self._chances, self._explained = chances[:, :-1], chances.sum(axis=1)
        # After two refusals it is quicker to ask for the label than to go on guessing.
        asked = self._free & ~unasked & (refused.sum(axis=1) < 2) & (self._explained > 1e-3)
        likeliest = chances.argmax(axis=1)
        #: The label to ask about for each sentence; -1 where there is nothing to ask.
        self._likeliest = np.where(asked & (likeliest < given.shape[1]), likeliest, -1)
        self._nearest_settled = graph.similarity[~self._free].max(axis=0, initial=0)

    def cluster(self) -> np.ndarray:
        """The least explained group, the most typical first."""
        doubt = 1 - self._explained + _FAR * (1 - self._nearest_settled)
        doubt += _REFUSED * (self._refused.any(axis=1) & self._free)
        for _ in range(2):
            doubt = (doubt + self._graph.steps @ doubt) / 2
        # Among groups that no label reaches, start where many sentences link to.
        doubt += 0.01 * self._graph.steps.sum(axis=0).A1
        seed = _best(doubt, self._free, 1)
        near = self._graph.around(seed)
        members = self._free & (near > np.maximum(self._nearest_settled - 0.1, _RELATED))
        members[seed] = True
        return _best(near, members, _CLUSTER)

    def pivots(self, cluster: np.ndarray) -> np.ndarray:
        """The first few that differ from each other."""
        repeats = np.tril(self._graph.similarity[np.ix_(cluster, cluster)] > _SAME, -1)
        return cluster[~repeats.any(axis=1)][:PIVOTS]

    def outlier(self) -> np.ndarray:
        """The sentence farthest from all that have been labelled or skipped."""
        return _best(-self._nearest_settled, self._free, 1)

    def fitting(self, rows: np.ndarray) -> int | None:
        """The label that plainly fits these sentences, if one does."""
        similarity = self._graph.similarity[rows]
        alike = np.array([similarity[:, own].max(axis=1).mean() for own in self._given.T])
        alike *= ~self._refused[rows].any(axis=0)
        second, first = np.sort([0, 0, *alike])[-2:]
        return int(alike.argmax()) if first > max(_ALIKE, second + _LEAD) else None

    def neighbours(self, label: int, pivots: np.ndarray) -> np.ndarray:
        """A screenful from among the nearest to a cluster's pivots."""
        near = self._graph.around(pivots)
        rows = _best(near, self._free & ~self._refused[:, label], _NEAREST)
        likely = rows[self._likeliest[rows] == label]
        return self._varied(likely, label)

    def more_neighbours(self) -> tuple[int, np.ndarray] | None:
        """The label whose surroundings are least settled, and a screenful of them."""
        likeliest = self._likeliest
        asked = likeliest >= 0
        if not asked.any():
            return None
        doubt = 1 - self._chances.max(axis=1)
        need = np.bincount(likeliest[asked], doubt[asked] + 1e-6, self._given.shape[1])
        label = int((need / (1 + self._given.sum(axis=0)) ** 0.5).argmax())
        return label, self._varied(np.flatnonzero(likeliest == label), label)

    def _varied(self, rows: np.ndarray, label: int) -> np.ndarray:
        """Those that best stand for the rest (greedy facility location), nearest first."""
        similarity = self._graph.similarity
        own = similarity[self._given[:, label]][:, rows].max(axis=0, initial=-1)
        among, covered = similarity[np.ix_(rows, rows)], own
        left = np.ones(len(rows), bool)
        for _ in range(min(SCREENFUL, len(rows))):
            [pick] = _best(np.maximum(among - covered, 0).sum(axis=1), left, 1)
            covered, left[pick] = np.maximum(covered, among[pick]), False
        return rows[_best(own, ~left, SCREENFUL)]


def _best(scores: np.ndarray, allowed: np.ndarray, count: int) -> np.ndarray:
    rows = np.flatnonzero(allowed)
    return rows[np.argsort(-scores[rows], kind="stable")[:count]]
