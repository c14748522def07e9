"""scikit-activeml's side of `benchmarks.activeml`. It runs in that library's own environment.

Usage: python activeml_peer.py choose|time STRATEGY PROBLEMS.npz, which prints JSON.
"""

import json
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import numpy as np
from skactiveml import pool
from skactiveml.classifier import ParzenWindowClassifier, SklearnClassifier
from sklearn.linear_model import LogisticRegression

# The vectors have unit length, for which the default penalty and kernel width are far too smooth.
INVERSE_PENALTY = 100
PARZEN_GAMMA = 4


def logistic(classes: np.ndarray, seed: int) -> Any:
    regression = LogisticRegression(C=INVERSE_PENALTY)
    return SklearnClassifier(regression, classes=classes, random_state=seed)


def strategy(name: str, classes: np.ndarray, seed: int) -> Callable[..., np.ndarray]:
    """The query, as a function of the vectors and the labels so far."""
    if name == "MaxHerding, then margin":
        first, then = (strategy(part, classes, seed) for part in ("MaxHerding, gamma 1", "Margin"))
        return lambda x, y: (first if np.isfinite(y).sum() < len(classes) else then)(x, y)
    model = logistic(classes, seed)
    parzen = ParzenWindowClassifier(
        metric_dict={"gamma": PARZEN_GAMMA}, classes=classes, random_state=seed
    )
    # Those made for batches get as many choices at a time as there are classes.
    batch = {"batch_size": len(classes)}
    strategies: dict[str, tuple[Any, dict[str, Any], dict[str, Any]]] = {
        "MaxHerding": (pool.MaxHerding, {}, {}),
        "MaxHerding, gamma 1": (pool.MaxHerding, {"metric_dict": {"gamma": 1}}, {}),
        "MaxHerding, in batches": (pool.MaxHerding, {"metric_dict": {"gamma": 1}}, batch),
        "TypiClust": (pool.TypiClust, {}, batch),
        "ProbCover": (
            pool.ProbCover,
            {"n_classes": len(classes), "deltas": np.arange(0.1, 1.5, 0.05)},
            batch,
        ),
        "CoreSet": (pool.CoreSet, {}, batch),
        "Clue": (pool.Clue, {}, {"estimator": model, **batch}),
        "DropQuery": (pool.DropQuery, {}, {"clf": model, **batch}),
        "Badge": (pool.Badge, {}, {"clf": model, **batch}),
        "Falcun": (pool.Falcun, {}, {"clf": model, **batch}),
        "Margin": (pool.UncertaintySampling, {"method": "margin_sampling"}, {"clf": model}),
        "ProbabilisticAL": (pool.ProbabilisticAL, {"prior": 0.001}, {"clf": parzen}),
    }
    kind, settings, arguments = strategies[name]
    chooser = kind(random_state=seed, **settings)
    return lambda x, y: chooser.query(x, y, **arguments)


def queries(name: str, vectors: np.ndarray, truth: np.ndarray, seed: int) -> Iterator[list[int]]:
    query, labels = strategy(name, np.unique(truth), seed), np.full(len(truth), np.nan)
    while True:
        rows = np.asarray(query(vectors, labels))
        labels[rows] = truth[rows]
        yield rows.tolist()


def choose(name: str, problems: Any) -> list[dict[str, list]]:
    """For each pile, the order asked, and the regression's accuracy at each label a class."""
    vectors, labels, results = problems["vectors"], problems["labels"], []
    for seed, budget in zip(problems["seeds"].tolist(), problems["budgets"], strict=True):
        pile, test = problems[f"pile{seed}"], problems[f"test{seed}"]
        # The piles are in order of class, which a tie must not give away.
        places = np.random.default_rng(seed).permutation(len(pile))
        batches = queries(name, vectors[pile[places]], labels[pile[places]], seed)
        order = places[list(islice((row for rows in batches for row in rows), budget))]
        classes, accuracy = np.unique(labels[pile]), []
        for count in range(len(classes), budget + 1, len(classes)):
            taught = pile[order[:count]]
            model = logistic(classes, seed).fit(vectors[taught], labels[taught])
            accuracy.append(100 * model.score(vectors[test], labels[test]))
        results.append({"order": order.tolist(), "accuracy": accuracy})
    return results


def timed(name: str, problems: Any) -> list[float]:
    """The processor's seconds for each choice. A batch's time is shared among its choices."""
    vectors, labels = problems["vectors"], problems["labels"]
    # The first call in a process pays for imports.
    next(queries(name, vectors[::10], labels[::10], 0))
    batches = queries(name, vectors, labels, 0)
    seconds: list[float] = []
    while len(seconds) < problems["budget"]:
        start = time.process_time()
        rows = next(batches)
        seconds += [(time.process_time() - start) / len(rows)] * len(rows)
    return seconds


if __name__ == "__main__":
    # Until two classes have a label, the library warns that it predicts from the counts alone.
    warnings.simplefilter("ignore")
    task, name, path = sys.argv[1:]
    print(json.dumps({"choose": choose, "time": timed}[task](name, dict(np.load(path)))))
