"""`tutee study new`, `check` and `describe`."""

from collections.abc import Callable

import typer

from bot.cli.options import ConfigOption, DataOption, StudyArgument


def new(file: StudyArgument, data: DataOption = None, config: ConfigOption = None) -> None:
    """Write a study's file, which holds the paper's protocol and explains every option."""
    from bot.activities.study.reading import write_template

    write_template(file)
    typer.echo(f"Wrote {file}. Edit it, then run: tutee study check {file}")


ALL: list[Callable[..., None]] = [new]
