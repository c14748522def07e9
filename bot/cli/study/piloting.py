"""`tutee study simulate`: a pilot with simulated teachers or students."""

import asyncio
import shlex
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import ConfigOption, DataOption, StudyArgument
from bot.cli.progress import progress_bar
from bot.cli.startup import running_engine
from bot.cli.study import owning
from bot.cli.study.owning import OwnerOption
from bot.config import Config, load_config
from bot.errors import TuteeError

if TYPE_CHECKING:
    from bot.activities.study.design import Design
    from bot.activities.study.results.records import Results

MOST_TEACHERS = 1000
SUMMARY = ("testing_accuracy", "unseen_accuracy", "descriptions", "teacher_turns")


def simulate(
    file: StudyArgument,
    participants: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=MOST_TEACHERS, help="How many. Default: as in the file."
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="S", help="Fixes who they are. Default: the file's seed.")
    ] = None,
    owner: OwnerOption = None,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Pilot the whole study with simulated teachers or students, replacing the last such pilot."""
    from bot.activities.study.checking import read_runnable

    settings = load_config(data, config)
    design = read_runnable(settings, file)
    owner = owning.checked(settings, owner)
    teachers = participants or min(design.participants, MOST_TEACHERS)
    typer.echo("Loading the models. The first time, this takes a few minutes.", err=True)

    from bot.activities.study.opening import freeze
    from bot.activities.study.results import load
    from bot.activities.study.simulation.pilot import STAND_IN, for_piloting, run_pilot
    from bot.activities.study.simulation.student import eyes_for

    who = "students" if design.is_lesson else "teachers"
    if design.is_lesson:
        typer.echo(f"Simulated students see through the {eyes_for(design)} preset's encoder.")
    if design.own_photos:
        typer.echo(f"Simulated teachers have no photos, so the gallery {STAND_IN} stands in.")
    with running_engine(_with_a_preset_of(design, settings)) as engine:
        with progress_bar("Preparing the gallery") as progress:
            piloted = for_piloting(design, teachers)
            study = freeze(engine.store, settings, piloted, "simulated", progress, file.parent)
        if owner:
            owning.give(engine.store, study.name, owner)
        with progress_bar(f"Simulated {who}") as progress:
            seed = design.seed if seed is None else seed
            pilot = asyncio.run(run_pilot(engine, study, teachers, seed, progress))
        with engine.store.snapshot() as db:
            results = load(db, study)
    typer.echo(
        f"{pilot.completed} of {teachers} simulated {who} completed {design.name},"
        f" in {pilot.messages:,} messages."
    )
    _summarise(results)
    typer.echo(f"Next: {_report_command(file, data, config)}")
    if pilot.stuck:
        raise TuteeError("\n".join(pilot.stuck))


def _with_a_preset_of(design: "Design", settings: Config) -> Config:
    """An engine loads its preset's encoder, which would be one more download if no arm has it."""
    presets = [arm.preset for arm in design.arms]
    if settings.preset in presets:
        return settings
    return replace(settings, preset=presets[0], model_folder=None)


def _summarise(results: "Results") -> None:
    from bot.activities.study.results import lessons, teaching

    if not results.analysed:
        return
    typer.echo("Simulated results, as mean ± standard deviation:")
    if results.design.is_lesson:
        outcomes = [outcome for outcome in lessons.measures(results) if outcome.share]
    else:
        outcomes = [teaching.measure(results, key) for key in SUMMARY]
    for outcome in outcomes:
        arms = ", ".join(f"{arm} {outcome.summary(arm)}" for arm in results.arms)
        typer.echo(f"  {outcome.title}: {arms}")


def _report_command(file: Path, data: Path | None, config: Path | None) -> str:
    words = ["tutee", "study", "report", str(file), "--simulated", "--out", "simulated.html"]
    for option, path in (("--data", data), ("--config", config)):
        words += [option, str(path)] if path else []
    return shlex.join(words)


ALL = [simulate]
