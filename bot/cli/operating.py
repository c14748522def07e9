"""`tutee backup`, `tutee restore` and `tutee erase`."""

import asyncio
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli import chats
from bot.cli.language import refit
from bot.cli.options import ConfigOption, DataOption
from bot.config import Config, load_config
from bot.errors import TuteeError
from bot.messages import printable

if TYPE_CHECKING:
    from bot.store import Store


def backup(
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE.zip]", help="Default: a new file in the backup folder."),
    ] = None,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Copy the database and the galleries into one zip, even while serving."""
    from bot import backups

    file = file and file.expanduser()
    if file and file.exists():
        raise TuteeError(f"{file} exists. Choose another name.")
    typer.echo(backups.make(load_config(data, config), file))


def restore(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE.zip]", help="Default: the newest backup.")
    ] = None,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Go back to a backup. Later erasures still hold, and what is replaced is kept."""
    from bot import backups

    settings = load_config(data, config)
    file = file.expanduser() if file else backups.newest(settings)
    if file is None:
        raise TuteeError(f"There is no backup in {settings.backups}. Name the file to restore.")
    done = backups.restore(settings, file)
    typer.echo(f"Restored {file}.")
    typer.echo(f"Later erasures, withdrawals and revoked links applied again: {done.applied:,}.")
    if done.blind:
        typer.echo(
            "Warning: there is no erasures.log in the data folder or beside the backup. If anyone"
            " was erased after it was made, put that file in the data folder before you serve.",
            err=True,
        )
    if done.dropped:
        typer.echo(f"Messages that were waiting for their turn, and get none: {done.dropped:,}.")
    if done.kept:
        typer.echo(f"What it replaced is in {done.kept}, which you can restore in turn.")


def erase(
    person: Annotated[
        str,
        typer.Argument(metavar="PERSON", help="telegram:USER_ID, browser, or a terminal chat."),
    ],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Delete all that one person has sent and taught, in every chat, for good."""
    from bot.store import Store, personal

    address = chats.address_of(person)
    settings = load_config(data, config)
    with closing(Store(settings.database)) as store:
        if personal.find(store.db, address.channel, address.person) is None:
            raise TuteeError(
                f"There is no person {printable(person)} in {settings.data}. See `tutee chats`."
                " To erase someone by their pseudonym, use the console's People page."
            )
        if not yes:
            question = printable(f"Erase everything of {person}? It cannot be undone.")
            typer.confirm(question, abort=True, err=True)
        erase_and_wipe(settings, store, address.channel, address.person)
        typer.echo("Erased.")
        refit(settings, store)


def erase_and_wipe(settings: Config, store: "Store", channel: str, person: str) -> None:
    from bot import backups
    from bot.store import erasure, wiping

    with store.transaction() as db:
        erasure.erase(db, channel, person)
    backups.copy_ledger(settings)
    if not asyncio.run(wiping.wipe(store)):
        raise TuteeError(
            "Their records are deleted, but a program that is reading the database keeps"
            " copies in its journal. Close it, and start Tutee to have those wiped."
        )
