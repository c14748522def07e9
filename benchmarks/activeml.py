"""The learned policy beside scikit-activeml's strategies: labels needed, and time for a choice."""

import json
import os
import subprocess
import sys
import time
from functools import cache, partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from benchmarks.figures import draw_curves
from benchmarks.imitation_images import measure, needed
from benchmarks.imitation_trials import (
    CALIBRATION_SOURCE,
    PRESET,
    SETS,
    Trial,
    cached,
    focused,
    paired,
    pooled,
)
from benchmarks.photo_sets import REPORTED_SEEDS, photo_sets
from benchmarks.questions import GRID
from benchmarks.tables import print_table
from learner import Learner, models_folder
from policies import make_policy, simulate

VERSION = "1.0.1"
PEER = Path(__file__).with_name("activeml_peer.py")
STRATEGIES = (
    "MaxHerding",
    "MaxHerding, gamma 1",
    "MaxHerding, in batches",
    "MaxHerding, then margin",
    "TypiClust",
    "ProbCover",
    "CoreSet",
    "Clue",
    "DropQuery",
    "Badge",
    "Falcun",
    "Margin",
    "ProbabilisticAL",
)
# The best by area, and two common baselines. ProbabilisticAL takes seconds for each choice.
TIMED = ("MaxHerding", "MaxHerding, in batches", "TypiClust", "Clue", "Margin", "CoreSet")
TIMED_POOL, TIMED_CHOICES, TIMED_ROUNDS = 2_000, 51, 3
TIMED_SETS = ("flowers17", "eth80", "trashnet")
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}


@cache
def _python() -> Path:
    """The Python of the library's own environment. It needs a newer numpy than Rasa allows."""
    folder = models_folder().parent / f"scikit-activeml-{VERSION}"
    python = folder / ("Scripts" if os.name == "nt" else "bin") / "python"
    if not (ready := folder / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        install = ["-m", "pip", "install", "--quiet", f"scikit-activeml=={VERSION}"]
        subprocess.run([python, *install], check=True, stdout=sys.stderr)
        ready.touch()
    return python


def _ask_peer(task: str, strategy: str, **arrays: Any) -> Any:
    with TemporaryDirectory() as folder:
        np.savez(path := Path(folder) / "problems.npz", **arrays)
        command = [str(_python()), "-I", str(PEER), task, strategy, str(path)]
        return json.loads(subprocess.check_output(command, env=os.environ | ONE_THREAD))


def peer_curves(strategy: str, name: str) -> tuple[np.ndarray, np.ndarray]:
    """A row a seed: our head's curve on the strategy's order, and its own classifier's."""
    trials = [Trial.draw(name, seed) for seed in REPORTED_SEEDS]
    problems = {
        "labels": photo_sets()[name].labels.tolist(),
        "seeds": list(REPORTED_SEEDS),
        "budgets": [trial.budget for trial in trials],
        **{f"pile{trial.seed}": trial.pile.tolist() for trial in trials},
        **{f"test{trial.seed}": trial.test.tolist() for trial in trials},
    }
    ask = partial(_ask_peer, "choose", strategy, vectors=focused(name), **problems)
    sources = (f"benchmarks/{PEER.name}", *CALIBRATION_SOURCE[:2], "learner/lens.py")
    runs = cached((VERSION, strategy, name, problems), sources, ask)
    ours = [trial.curve(run["order"]) for trial, run in zip(trials, runs, strict=True)]
    return np.array(ours), np.array([run["accuracy"] for run in runs])


def compare_labels() -> None:
    results = measure(("random", "herding", "imitation"))
    own = {}
    for strategy in STRATEGIES:
        runs = {name: peer_curves(strategy, name) for name in SETS}
        results[strategy] = pooled({name: run[0] for name, run in runs.items()})
        own[strategy] = np.mean([run[1] for run in runs.values()], axis=(0, 1))
    ranked = sorted(results, key=lambda policy: -results[policy]["All sets"].mean())

    def cells(policy: str, group: str) -> list[object]:
        runs, ours = results[policy][group], results["imitation"][group]
        lead = "" if policy == "imitation" else paired(ours.mean(axis=1), runs.mean(axis=1))
        return [needed(runs, results["random"][group]), runs.mean(), lead]

    for group in ("All sets", "Fold B"):
        rows = [[_shown(policy), *cells(policy, group)] for policy in ranked]
        headings = ["Strategy", "Labels a class", "Area", "Lead of `imitation`"]
        print_table(f"{group}: every order scored by our head", headings, rows)
    ours = {p: results[p]["All sets"].mean(axis=0)[9::10] for p in ranked}
    rows = [[_shown(p), *ours[p][[0, 1, 4]], *own[p][[0, 1, 4]]] for p in ranked if p in own]
    headings = [f"{head}, {n}" for head in ("Our head", "Regression") for n in (1, 2, 5)]
    print_table("Accuracy (%) by classifier and labels a class", ["Strategy", *headings], rows)
    drawn = ["random", "imitation", *[policy for policy in ranked if policy in own][:4]]
    lines = {g: {p: results[p][g][:, 7:] for p in drawn} for g in ("All sets", "Fold B")}
    draw_curves("imitation-activeml", lines, GRID[7:], "Labels a class")


def _timed_pool() -> tuple[np.ndarray, np.ndarray]:
    """No one set has enough photos, so this joins three."""
    sets = [photo_sets()[name] for name in TIMED_SETS]
    vectors = np.concatenate([photos.vectors(PRESET) for photos in sets])
    names = [f"{photos.name} {label}" for photos in sets for label in photos.labels]
    rows = np.random.default_rng(0).choice(len(vectors), TIMED_POOL, replace=False)
    return vectors[rows], np.unique(names, return_inverse=True)[1][rows]


def _seconds(policy: str, vectors: np.ndarray, labels: np.ndarray) -> list[float]:
    """The processor's time for each choice. Ours includes the lens, and learning the answer."""
    learner = Learner(PRESET)
    if policy in STRATEGIES:
        seen = learner.view(vectors).vectors
        return _ask_peer("time", policy, vectors=seen, labels=labels, budget=TIMED_CHOICES)
    random = np.random.default_rng(0)
    lesson = simulate(make_policy(policy), learner, vectors, labels.tolist(), random)
    start = time.process_time()
    return np.diff([start, *(time.process_time() for _ in islice(lesson, TIMED_CHOICES))]).tolist()


def compare_times() -> None:
    vectors, labels = _timed_pool()
    policies = ("imitation", "herding", *TIMED)
    rounds = [
        [_seconds(policy, vectors, labels)[:TIMED_CHOICES] for policy in policies]
        for _ in range(TIMED_ROUNDS)
    ]
    each = 1000 * np.median(rounds, axis=0)
    times = np.column_stack([each[:, 0], each[:, 1:].mean(axis=1), each.mean(axis=1)])
    rows = [
        [_shown(policy), *its, *(f"{ratio:.2f}" for ratio in its / times[0])]
        for policy, its in zip(policies, times, strict=True)
    ]
    parts = ("First", "Later", "All")
    headings = ["Strategy", *(f"{p} (ms)" for p in parts), *(f"{p}, times ours" for p in parts)]
    print_table(f"A choice from a pool of {TIMED_POOL:,}", headings, rows)


def _shown(policy: str) -> str:
    return policy if policy in STRATEGIES else f"`{policy}`"


def main() -> None:
    compare_labels()
    compare_times()


if __name__ == "__main__":
    main()
