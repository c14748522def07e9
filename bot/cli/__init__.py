"""The `tutee` command. Each command imports what it needs only when it runs."""

import os
import sqlite3
import sys
import warnings

import typer

from bot.cli import (
    accounts,
    carrying,
    chat,
    chats,
    doctor,
    gallery,
    invites,
    language,
    logs,
    operating,
    policy,
    predict,
    serve,
    study,
)
from bot.errors import TuteeError

app = typer.Typer(
    help="A bot that people teach with photos and plain words. With no command, it serves.",
    add_completion=False,
    # Typer's tracebacks print local variables, and with them people's words.
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.command()(chat.chat)
app.command()(chats.chats)
app.command()(logs.logs)
app.command()(carrying.export)
app.command("import")(carrying.import_)
app.command()(predict.predict)
app.command()(operating.backup)
app.command()(operating.restore)
app.command()(operating.erase)
app.command()(doctor.doctor)
app.command()(invites.failures)
app.add_typer(accounts.app, name="account")
app.add_typer(invites.app, name="invite")
app.add_typer(gallery.app, name="gallery")
app.add_typer(language.app, name="nlu")
app.add_typer(study.app, name="study")
app.add_typer(policy.app, name="policy")


def main() -> None:
    os.umask(0o077)  # Every file that we make is for its owner alone.
    _quieten_libraries()
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments.insert(0, "serve")
    try:
        app(arguments, prog_name="tutee")
    except TuteeError as error:
        sys.exit(f"tutee: {error}")
    except sqlite3.OperationalError as error:
        sys.exit(f"tutee: The database cannot be used: {error}.")


def _quieten_libraries() -> None:
    """Their warnings are for developers. The variables also reach the processes that we start."""
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    if not sys.warnoptions:
        warnings.simplefilter("ignore")
        os.environ["PYTHONWARNINGS"] = "ignore"
