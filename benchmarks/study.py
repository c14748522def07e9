"""Simulated teachers with passive and active learners, through the whole study protocol."""

import asyncio
import tempfile
from pathlib import Path

from benchmarks.photo_sets import IMAGES, photo_sets
from benchmarks.tables import print_table
from bot.activities.study.design import Arm, Design, Questionnaires
from bot.activities.study.opening import freeze
from bot.activities.study.reading import TEMPLATE, read_design
from bot.activities.study.results import load, statistics, tables
from bot.activities.study.results.records import Results
from bot.activities.study.results.teaching import measure
from bot.activities.study.simulation.pilot import for_piloting, run_pilot
from bot.cli.startup import running_engine
from bot.config import load_config
from bot.engine import Engine
from media import install_gallery

TEACHERS, SEED, BUDGET = 20, 1, 12
REAL = "trashnet"
PRESETS, POLICIES = ("paper", "default"), ("passive", "entropy")
MEASURED = ("testing_accuracy", "unseen_accuracy", "unseen_forced_accuracy", "teacher_turns")
HEADINGS = ["Preset", "Measure", "Passive", "Active", "Active − passive"]


def main() -> None:
    for gallery in (read_design(TEMPLATE).gallery, photo_sets()[REAL].name):
        compare(gallery)


def compare(gallery: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        config = load_config(Path(folder))
        if gallery == REAL:
            install_gallery(config.galleries, REAL, IMAGES / REAL)
        with running_engine(config) as engine:
            results = _simulate(engine, _design(gallery))
    rows = [
        [f"`{preset}`", *_row(results, key, *(f"{preset}-{policy}" for policy in POLICIES))]
        for preset in PRESETS
        for key in MEASURED
    ]
    print_table(f"`{gallery}`, {BUDGET} descriptions", HEADINGS, rows)


def _design(gallery: str) -> Design:
    """The default file with a budget and an arm for each preset and policy, less its questions."""
    default = read_design(TEMPLATE)
    changes = {
        "gallery": gallery,
        "arms": [Arm(name=f"{s}-{p}", policy=p, preset=s) for s in PRESETS for p in POLICIES],
        "learning": default.learning.copy(update={"budget": BUDGET}),
        "questionnaires": Questionnaires(),
    }
    return default.copy(update=changes)


def _simulate(engine: Engine, design: Design) -> Results:
    study = freeze(engine.store, engine.config, for_piloting(design, TEACHERS), "simulated")
    pilot = asyncio.run(run_pilot(engine, study, TEACHERS, SEED))
    if pilot.stuck:
        raise SystemExit("\n".join(pilot.stuck))
    return load(engine.store.db, study)


def _row(results: Results, key: str, passive: str, active: str) -> list[str]:
    outcome = measure(results, key)
    sides = [outcome.values[passive], outcome.values[active]]
    means = [statistics.mean(list(side.values())) for side in sides]
    gain = statistics.compare_means(sides[0], sides[1], paired=True).difference
    return [outcome.title, *(tables.estimate(each, outcome.share) for each in (*means, gain))]
