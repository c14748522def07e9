"""`tutee study new`, `check` and `describe`."""

import shlex
from collections.abc import Callable
from enum import Enum
from typing import Annotated

import typer

from bot.cli.options import ConfigOption, DataOption, StudyArgument
from bot.cli.progress import progress_bar
from bot.config import load_config


class Kind(str, Enum):
    teaching = "teaching"
    lesson = "lesson"


def new(
    file: StudyArgument,
    kind: Annotated[
        Kind,
        typer.Option(
            case_sensitive=False, help="teaching: people teach Tutee. lesson: Tutee teaches people."
        ),
    ] = Kind.teaching,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Write a study's file, which holds a paper's protocol and explains every option."""
    from bot.activities.study.reading import write_template

    write_template(file, kind.value)
    typer.echo(f"Wrote {file}. Edit it, then run: tutee study check {shlex.quote(str(file))}")


def check(
    file: StudyArgument,
    forecast: Annotated[
        bool, typer.Option(help="Simulate each arm, which means encoding the gallery.")
    ] = True,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Name every mistake in a study's file, and forecast each arm's accuracy."""
    from bot.activities.study import advice, checking, learned

    settings, folder = load_config(data, config), file.parent
    design = checking.read_runnable(settings, file)
    typer.echo(f"{file} has no mistakes.")
    warnings = [*advice.about_design(design), *advice.about_opened(settings, design, folder)]
    if design.is_lesson:
        command = shlex.join(["tutee", "study", "simulate", str(file)])
        typer.echo(f"For the scores of simulated students, run: {command}")
    elif design.own_photos:
        typer.echo("Accuracy cannot be forecast for participants' own photos.")
    elif forecast:
        from bot.activities.study import opening, rehearsal

        with progress_bar("Encoding the gallery") as progress:
            gallery = opening.encode_gallery(settings, design, progress)
        weights = learned.read_weights(design, folder)
        accuracy = {
            arm.name: rehearsal.forecast(design, arm, gallery, weights=weights)
            for arm in design.arms
        }
        typer.echo(f"Expected testing accuracy, from {rehearsal.TEACHERS} simulated teachers:")
        for arm in design.arms:
            typer.echo(f"  {arm.name} ({arm.policy}, {arm.preset}): {accuracy[arm.name]:.0%}")
        warnings += advice.about_forecasts(design, accuracy)
    for warning in warnings:
        typer.echo(f"Warning: {warning}")


def describe(file: StudyArgument, data: DataOption = None, config: ConfigOption = None) -> None:
    """Print every text that a participant can see and every field stored, for an ethics board."""
    from bot.activities.study import describing, reading

    typer.echo(describing.describe(load_config(data, config), reading.read_design(file)))


ALL: list[Callable[..., None]] = [new, check, describe]
