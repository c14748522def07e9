"""What bounding the head costs in accuracy, and what a large knowledge costs in time."""

from collections.abc import Callable
from functools import partial
from time import perf_counter

import numpy as np

from benchmarks.photo_sets import REPORTED_SEEDS, photo_sets
from benchmarks.tables import print_table
from learner import Learner
from policies import Pool, make_policy

SIZES = ((25, 5), (250, 25), (5000, 200))


def print_accuracy() -> None:
    """Every class of every set in one knowledge."""
    rows = []
    for name, options in (("Bounded", {}), ("Exact", {"exact_photos": 10**6})):
        right = []
        for seed in REPORTED_SEEDS[:2]:
            learner, tests = Learner("default", None, **options), []
            for number, photos in enumerate(photo_sets().values()):
                vectors = photos.vectors("default")
                for index, split in enumerate(photos.split(np.random.default_rng(seed))):
                    for row in split.teach:
                        learner.teach(number * 10**6 + row, vectors[row], (number, index))
                    tests += [(vectors[row], (number, index)) for row in split.test[:5]]
            right += [learner.predict(vector).ranking[0][0] == truth for vector, truth in tests]
        counts = learner.counts
        rows.append([name, sum(counts.values()), len(counts), 100 * np.mean(right)])
    print_table("All sets taught at once", ["Head", "Photos", "Concepts", "Accuracy (%)"], rows)


def milliseconds(
    work: Callable[[], object], before: Callable[[], object], times: int = 15
) -> float:
    spans = []
    for _ in range(times):
        before()
        start = perf_counter()
        work()
        spans.append(perf_counter() - start)
    return 1000 * float(np.median(spans))


def costs(photos: int, concepts: int) -> list[object]:
    """Each step is timed straight after a lesson, when nothing is solved yet, unless "again"."""
    vectors = np.concatenate([each.vectors("default") for each in photo_sets().values()])
    taught, unnamed = vectors[:photos], vectors[-200:]

    def load() -> Learner:
        learner = Learner("default")
        for row, vector in enumerate(taught):
            learner.teach(row, vector, row * concepts // photos)
        return learner

    learner, policy = load(), make_policy("herding")
    teach = partial(learner.teach, 0, taught[0], 0)
    small, large = (
        partial(policy.choose, learner, Pool(range(size), unnamed[:size])) for size in (5, 200)
    )
    return [
        f"{photos}, {concepts}",
        milliseconds(load, teach, 3),
        f"{milliseconds(teach, teach):.2f}",
        milliseconds(partial(learner.predict, unnamed[0]), teach),
        milliseconds(small, teach),
        milliseconds(small, small),
        milliseconds(large, teach),
        milliseconds(learner.report, teach, 3),
        learner.nbytes / 1e6,
    ]


def main() -> None:
    print_accuracy()
    steps = ["Load", "Teach", "Predict", "Choose of 5", "Again", "Choose of 200", "Report on all"]
    rows = [costs(*size) for size in SIZES]
    print_table("Milliseconds, and memory", ["Photos, concepts", *steps, "MB"], rows)


if __name__ == "__main__":
    main()
