"""`tutee study`: from a design to a report."""

from collections.abc import Callable

import typer

from bot.cli.study import designing, owning, piloting, results, running

app = typer.Typer(help="Design, run and report a study.", no_args_is_help=True)

_COMMANDS: list[Callable[..., None]] = [*designing.ALL, *piloting.ALL, *running.ALL, *results.ALL]
for command in [*_COMMANDS, *owning.ALL]:
    app.command()(command)
