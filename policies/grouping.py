"""Which photos of an unnamed pile to put on one sheet, so that one answer names them all."""

from dataclasses import dataclass

import numpy as np

from learner import Concept, Learner
from policies.base import Pool

# As many as can be told apart on a phone.
SHEET = 24
MOST_CLUSTERS = 20
# Photos with a mean cosine below this do not look alike, however the pile divides.
ALIKE = 0.25
# Above this they are one thing, however neatly they divide.
SAME = 0.7


@dataclass(frozen=True)
class Group:
    #: The most typical first, so that those to be left out gather at the end.
    photos: list[int]
    #: What the learner takes them for, if anything.
    concept: Concept | None


def next_group(learner: Learner, pool: Pool) -> Group | None:
    """The next sheet, which may hold one photo. None for an empty pool.

    Strangers come first, because each new name improves the guesses about the rest.
    """
    if not len(pool.photos):
        return None
    photos = np.array(pool.photos)
    guesses = [learner.predict(vector) for vector in pool.vectors]
    strangers = np.flatnonzero([guess.concept is None for guess in guesses])
    cluster = strangers[_largest_cluster(learner.view(pool.vectors[strangers]).vectors)]
    by_concept: dict[Concept, list[int]] = {}
    for row in np.argsort([-guess.confidence for guess in guesses], kind="stable"):
        if guesses[row].concept is not None:
            by_concept.setdefault(guesses[row].concept, []).append(row)
    if len(cluster) > 2 or not by_concept:
        return Group(photos[cluster[:SHEET]].tolist(), None)
    concept = max(by_concept, key=lambda concept: len(by_concept[concept]))
    return Group(photos[by_concept[concept][:SHEET]].tolist(), concept)


def _largest_cluster(vectors: np.ndarray) -> np.ndarray:
    """Rows of the largest cluster, by average linkage cut where the silhouette is best."""
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import squareform

    size = len(vectors)
    if size < 2:
        return np.arange(size)
    distance = np.maximum(1 - vectors @ vectors.T, 0)
    np.fill_diagonal(distance, 0)
    tree = linkage(squareform(distance, checks=False), "average")
    least, most = (fcluster(tree, 1 - cosine, "distance").max() for cosine in (ALIKE, SAME))
    counts = range(least, max(least, min(most, MOST_CLUSTERS, size // 2)) + 1)
    cuts = [fcluster(tree, count, "maxclust") - 1 for count in counts]
    labels = max(cuts, key=lambda cut: _silhouette(distance, cut))
    rows = np.flatnonzero(labels == np.bincount(labels).argmax())
    return rows[np.argsort(distance[np.ix_(rows, rows)].sum(axis=1), kind="stable")]


def _silhouette(distance: np.ndarray, labels: np.ndarray) -> float:
    from sklearn.metrics import silhouette_score

    if not 0 < labels.max() < len(labels) - 1:
        # Any split scores a little above zero, so one cluster is given what a poor split gets.
        return 0.15
    return float(silhouette_score(distance, labels, metric="precomputed"))
