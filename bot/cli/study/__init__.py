"""`tutee study`: from a design to a report."""

import typer

from bot.cli.study import designing, piloting, results, running

app = typer.Typer(help="Design, run and report a study.", no_args_is_help=True)

for command in (*designing.ALL, *piloting.ALL, *running.ALL, *results.ALL):
    app.command()(command)
