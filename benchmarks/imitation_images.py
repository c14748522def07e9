"""The learned policy on photo sets that it never saw, beside the heuristics."""

import numpy as np

from benchmarks.figures import draw_curves
from benchmarks.imitation_trials import GROUPS, SETS, curves, held_out_policy, paired, pooled
from benchmarks.photo_sets import REPORTED_SEEDS
from benchmarks.questions import GRID
from benchmarks.tables import print_table
from policies.comparison import labels_needed

POLICIES = ("random", "entropy", "diversity", "herding", "imitation")
RIVALS = ("entropy", "herding")
MISTAKES = 0.1

#: By policy, then by set or group of sets: (seeds, grid).
Curves = dict[str, dict[str, np.ndarray]]


def measure(policies: tuple[str, ...], mistakes: float = 0) -> Curves:
    return {
        p: pooled({n: curves(held_out_policy(p, n), n, REPORTED_SEEDS, mistakes) for n in SETS})
        for p in policies
    }


def needed(runs: np.ndarray, at_random: np.ndarray) -> str:
    """Labels a class until the mean curve reaches the accuracy at which random's ends."""
    found = labels_needed(GRID, runs, at_random[:, -1].mean())
    return "{} ({} to {})".format(*(f"{n:.1f}" if n < np.inf else "over 5" for n in found))


def _print(results: Curves, names: tuple[str, ...], teacher: str) -> None:
    headings = [f"`{policy}`" for policy in POLICIES]
    areas, labels = [], []
    for name in names:
        area = {policy: results[policy][name].mean(axis=1) for policy in POLICIES}
        against = (paired(area["imitation"], area[rival]) for rival in RIVALS)
        areas.append([name, *(seeds.mean() for seeds in area.values()), *against])
        at_random = results["random"][name]
        counts = (needed(results[policy][name], at_random) for policy in POLICIES)
        labels.append([name, at_random[:, -1].mean(), *counts])
    title = f"Area under the curve, with {teacher}"
    print_table(title, ["Set", *headings, *(f"Against `{rival}`" for rival in RIVALS)], areas)
    title = f"Labels a class for random's last accuracy, with {teacher}"
    print_table(title, ["Set", "Goal (%)", *headings], labels)


def main() -> None:
    truthful, mistaken = measure(POLICIES), measure(POLICIES, MISTAKES)
    _print(truthful, (*SETS, *GROUPS), "a truthful teacher")
    _print(mistaken, tuple(GROUPS), f"a teacher who is wrong {MISTAKES:.0%} of the time")
    lines = {name: {p: truthful[p][name] for p in POLICIES} for name in (*SETS, "All sets")}
    lines["All sets, mistaken teacher"] = {p: mistaken[p]["All sets"] for p in POLICIES}
    draw_curves("imitation-images", lines, GRID, "Labels a class")


if __name__ == "__main__":
    main()
