"""`tutee policy`: asking policies on your own labelled data."""

import typer

from bot.cli.policy import compare, train

app = typer.Typer(help="Compare asking policies, or train one.", no_args_is_help=True)
app.command()(compare.compare)
app.command()(train.train)
