"""How much the number of candidates and the schedule matter, beside the luck of a training seed."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from benchmarks.figures import panels
from benchmarks.imitation_trials import FOLD_A, FOLD_B, curves, trained
from benchmarks.photo_sets import REPORTED_SEEDS
from benchmarks.tables import print_table
from policies import Policy, make_policy
from policies.imitation.settings import SCHEDULES, Settings

# Shorter than the shipped policy's training, because there are 24 of them.
EPISODES = 100
TRAINING_SEEDS = range(3)
CANDIDATES = (2, 5, 10, 20, 40)


def area(policy: Policy) -> float:
    return float(np.mean([curves(policy, name, REPORTED_SEEDS) for name in FOLD_B]))


def compare(figure: str, what: str, choices: Mapping[str, Settings], herding: float) -> None:
    areas = {
        label: [area(trained(FOLD_A, replace(settings, seed=seed))) for seed in TRAINING_SEEDS]
        for label, settings in choices.items()
    }
    rows = [[label, *(f"{a:.2f}" for a in (np.mean(its), *its))] for label, its in areas.items()]
    title = f"Area on fold B after {EPISODES} episodes on fold A"
    headings = [what, "Mean", *(f"Seed {seed}" for seed in TRAINING_SEEDS)]
    print_table(f"{title}; `herding` has {herding:.2f}", headings, rows)
    with panels(figure, [title]) as (axes,):
        each = np.array(list(areas.values()))
        axes.plot(list(areas), each.mean(axis=1), "_", color="C0", markersize=28, label="mean")
        dots = axes.plot(list(areas), each, "o", color="C0", markersize=4, alpha=0.6)
        dots[0].set_label("one training seed")
        axes.axhline(herding, color="C3", linestyle="--", linewidth=1, label="herding")
        axes.set(xlabel=what, ylabel="Area under the curve", xmargin=0.12)
        axes.legend(fontsize=8, frameon=False, markerscale=0.7)


def main() -> None:
    short, herding = Settings(episodes=EPISODES), area(make_policy("herding"))
    choices = {str(count): replace(short, candidates=count) for count in CANDIDATES}
    compare("imitation-candidates", "Candidates (K)", choices, herding)
    choices = {schedule: replace(short, schedule=schedule) for schedule in SCHEDULES}
    compare("imitation-schedules", "Schedule", choices, herding)


if __name__ == "__main__":
    main()
