"""How many questions each policy needs to match the paper's agent after five a class."""

from collections.abc import Iterable
from itertools import islice

import numpy as np

from benchmarks.calibrate import held_out_learner
from benchmarks.photo_sets import REPORTED_SEEDS, PhotoSet, photo_sets
from benchmarks.tables import print_table, with_mean
from policies import comparison, make_policy, simulate

POLICIES = ("passive", "entropy", "herding")
CLASSES = 10
BUDGET = 5  # questions a class
PILE = 20  # unnamed photos a class, at most
# Every curve is read at these numbers of questions a class, whatever the number of classes.
GRID = np.arange(1, 10 * BUDGET + 1) / 10


def curve(
    preset: str, policy: str, photos: PhotoSet, seeds: Iterable[int] = REPORTED_SEEDS
) -> np.ndarray:
    """Accuracy (%) on unseen photos at each point of the grid, as a mean over seeds."""
    curves = []
    for seed in seeds:
        random = np.random.default_rng(seed)
        splits = photos.split(random, CLASSES)
        pile = np.concatenate([split.teach[:PILE] for split in splits])
        test = np.concatenate([split.test[:10] for split in splits])
        learner, vectors = held_out_learner(preset, photos.name), photos.vectors(preset)
        lesson = simulate(make_policy(policy), learner, vectors[pile], photos.labels[pile], random)
        accuracy = [0.0]
        for asked, _ in enumerate(islice(lesson, BUDGET * len(splits)), 1):
            # The paper's head is slow to test, and only its last figure is used.
            if preset != "paper" or asked == BUDGET * len(splits):
                accuracy.append(comparison.accuracy(learner, vectors[test], photos.labels[test]))
            else:
                accuracy.append(np.nan)
        curves.append(np.array(accuracy)[(GRID * len(splits) + 1e-9).astype(int)])
    return 100 * np.mean(curves, axis=0)


def needed(accuracy: np.ndarray, goal: float) -> float:
    """Questions a class until the goal is reached; the whole budget if it never is."""
    return float(GRID[np.argmax(accuracy >= goal)] if (accuracy >= goal).any() else BUDGET)


def main() -> None:
    sets = photo_sets()
    goals = {name: curve("paper", "entropy", photos)[-1] for name, photos in sets.items()}
    curves = {p: {name: curve("default", p, sets[name]) for name in sets} for p in POLICIES}
    rows, mean = with_mean(
        {
            name: [goal, *(needed(curves[p][name], goal) for p in POLICIES)]
            for name, goal in goals.items()
        }
    )
    means = {policy: np.mean(list(curves[policy].values()), axis=0) for policy in POLICIES}
    rows.append(["Times fewer than 5", "", *(BUDGET / mean[1:])])
    rows.append(["On the mean curve", mean[0], *(needed(means[p], mean[0]) for p in POLICIES)])
    headings = ["Set", "Paper's agent after 5 (%)", *(f"`{policy}`" for policy in POLICIES)]
    print_table("Questions a class to match the paper's agent", headings, rows)
    marks = (1, 2, 3, 5)
    rows = [[f"`{p}`", *(means[p][10 * mark - 1] for mark in marks)] for p in POLICIES]
    title = "Accuracy (%) by questions a class, mean over the sets"
    print_table(title, ["Policy", *map(str, marks)], rows)


if __name__ == "__main__":
    main()
