"""How often the learned policy asks what a heuristic would have asked in its place."""

import numpy as np

from benchmarks.figures import draw_curves
from benchmarks.imitation_trials import PRESET, SETS, Trial, held_out_policy, new_learner
from benchmarks.photo_sets import REPORTED_SEEDS
from benchmarks.questions import BUDGET
from benchmarks.tables import print_table
from policies import make_policy

HEURISTICS = ("random", "entropy", "diversity", "herding")


def ranks(trial: Trial) -> np.ndarray:
    """(heuristics, steps): the rank among the unnamed that each gives to `imitation`'s choice."""
    learner, names = new_learner(trial.photos.name), trial.names().tolist()
    vectors = trial.photos.vectors(PRESET)[trial.pile]
    view, random = learner.view(vectors), np.random.default_rng([trial.seed, 4])
    unnamed, found = list(range(len(vectors))), []
    for row in trial.order(held_out_policy("imitation", trial.photos.name)):
        # Ties fall at random: before the first label, most heuristics rate all photos alike.
        survey, rows = learner.survey(view), random.permutation(unnamed)
        worths = np.array([make_policy(name).rate(survey)[rows] for name in HEURISTICS])
        found.append(1 + (rows[np.argsort(-worths, kind="stable")] == row).argmax(axis=1))
        learner.teach(row, vectors[row], names[row])
        unnamed.remove(row)
    return np.transpose(found)


def agreement(trial: Trial) -> np.ndarray:
    """(2, heuristics, labels a class): the share (%) of same choices, and the reciprocal rank."""
    rank = ranks(trial).reshape(len(HEURISTICS), BUDGET, trial.classes)
    return np.mean([100 * (rank == 1), 1 / rank], axis=-1)


def main() -> None:
    runs = [[agreement(Trial.draw(name, seed)) for name in SETS] for seed in REPORTED_SEEDS]
    same, reciprocal = np.mean(runs, axis=1).transpose(1, 2, 0, 3)
    rows = [
        [f"`{name}`", same[at].mean(), f"{reciprocal[at].mean():.3f}"]
        for at, name in enumerate(HEURISTICS)
    ]
    headings = ["Heuristic", "Same choice (%)", "Mean reciprocal rank"]
    print_table("Agreement with `imitation`", headings, rows)
    lines = {
        title: dict(zip(HEURISTICS, figure, strict=True))
        for title, figure in zip(headings[1:], (same, reciprocal), strict=True)
    }
    draw_curves("imitation-agreement", lines, x_label="Labels a class", y_label="")


if __name__ == "__main__":
    main()
