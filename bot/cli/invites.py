"""`tutee invite`: who may use the Telegram bot. `tutee failures`: what it could not handle."""

import json
from contextlib import closing
from datetime import datetime
from typing import Annotated

import typer

from bot.cli.options import ConfigOption, DataOption
from bot.config import load_config
from bot.messages import printable

app = typer.Typer(help="Make, list and revoke invites to the Telegram bot.", no_args_is_help=True)


@app.command()
def new(
    note: Annotated[str, typer.Argument(help="Whom it is for. Only `list` shows it.")] = "",
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Print a new invite link. Any number of people and groups can use it until it is revoked."""
    from bot.store import Store, access, collections

    with closing(Store(load_config(data, config).database)) as store, store.transaction() as db:
        code, bot = access.invite(db, note), collections.bot_link(db)
    typer.echo(access.link(bot, code))
    if not bot:
        typer.echo("No bot has served this data yet. People can send it this code.", err=True)


@app.command("list")
def list_(data: DataOption = None, config: ConfigOption = None) -> None:
    """List the invites, and how many chats each has let in."""
    from bot.store import Store, access, collections

    with closing(Store(load_config(data, config).database)) as store:
        rows, bot = access.invites(store.db), collections.bot_link(store.db)
    typer.echo("MADE              STATE    CHATS  LINK" if rows else "There are no invites yet.")
    for row in rows:
        state = "revoked" if row["revoked"] else "open"
        link = access.link(bot, row["code"])
        line = f"{_when(row['at'])}  {state:7}  {row['chats']:5}  {link}"
        typer.echo(printable(f"{line}  {row['note']}".rstrip()))


@app.command()
def revoke(
    invite: Annotated[str, typer.Argument(help="The link, or just its code.")],
    shut_out: Annotated[
        bool,
        typer.Option("--shut-out", help="Also stop the chats that it let in. Their data stays."),
    ] = False,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Let nobody else in through an invite."""
    from bot.store import Store, access

    code = invite.strip().rpartition("=")[2]
    with closing(Store(load_config(data, config).database)) as store, store.transaction() as db:
        done = access.end(db, code, shut_out)
    typer.echo(done)


def failures(data: DataOption = None, config: ConfigOption = None) -> None:
    """List the messages that were set aside because their turn crashed, as JSON lines."""
    from bot.store import Store
    from bot.store.failures import listing

    with closing(Store(load_config(data, config).database)) as store:
        rows = listing(store.db)
    for row in rows:
        readable = {"at": _when(row["at"]), "messages": json.loads(row["messages"])}
        typer.echo(json.dumps(dict(row) | readable))
    if not rows:
        typer.echo("No message has been set aside.", err=True)


def _when(at: float) -> str:
    return f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M}"
