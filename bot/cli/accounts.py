"""`tutee account`: who may log in to the console."""

import secrets
import sys
from contextlib import closing
from enum import Enum
from typing import Annotated

import typer

from bot.cli.options import ConfigOption, DataOption
from bot.config import load_config

app = typer.Typer(help="Make, reset, list and remove the console's accounts.", no_args_is_help=True)


class Role(str, Enum):
    admin = "admin"
    experimenter = "experimenter"


Name = Annotated[str, typer.Argument(metavar="NAME", help="What they log in as.")]
Generate = Annotated[
    bool, typer.Option("--generate", help="Make up a password, and print it this once.")
]


@app.command()
def add(
    name: Name,
    role: Annotated[
        Role,
        typer.Option(case_sensitive=False, help="An experimenter sees only their own studies."),
    ],
    generate: Generate = False,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Make an account. Its password is asked for, or read from standard input."""
    from bot import locks
    from bot.admin import accounts, audit
    from bot.store import Store

    settings = load_config(data, config)
    with closing(Store(settings.database)) as store:
        name = accounts.free_name(settings.data, name)
        password = _password(generate)
        with store.transaction() as db:
            audit.record(db, None, "added an account", f"{name}, as {role.value}")
            accounts.add(settings.data, name, role.value, password)
    _report(f"Added {name}, as {role.value}.", password if generate else None)
    console = f"{locks.address(settings.data, settings.port)}/admin"
    typer.echo(f"They can log in at {console} while `tutee serve` runs.", err=True)


@app.command()
def reset(
    name: Name,
    role: Annotated[
        Role | None, typer.Option(case_sensitive=False, help="Also change its role.")
    ] = None,
    generate: Generate = False,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Give an account a new password, and log it out everywhere."""
    from bot.admin import accounts, audit
    from bot.store import Store

    settings = load_config(data, config)
    name = accounts.get(settings.data, name).name
    password = _password(generate)
    with closing(Store(settings.database)) as store, store.transaction() as db:
        account = accounts.reset(settings.data, name, password, role.value if role else None)
        audit.record(db, None, "reset an account", f"{name}, as {account.role}")
    _report(f"Reset {name}, and ended its sessions.", password if generate else None)


@app.command("list")
def list_(data: DataOption = None, config: ConfigOption = None) -> None:
    """List the accounts and their roles."""
    from bot.admin import accounts

    known = accounts.read(load_config(data, config).data)
    for name, account in sorted(known.items()):
        typer.echo(f"{account.role:12}  {name}")
    if not known:
        typer.echo("There are no accounts yet. `tutee account add` makes one.", err=True)


@app.command()
def remove(name: Name, data: DataOption = None, config: ConfigOption = None) -> None:
    """Remove an account, and log it out everywhere. Its studies stay, for admins alone."""
    from bot.admin import accounts, audit
    from bot.store import Store, owners

    settings = load_config(data, config)
    with closing(Store(settings.database)) as store, store.transaction() as db:
        name = accounts.remove(settings.data, name).name
        owners.release(db, name)
        audit.record(db, None, "removed an account", name)
    typer.echo(f"Removed {name}.")


def _password(generate: bool) -> str:
    """Never an argument, which other users of the machine can see."""
    if generate:
        return secrets.token_urlsafe(18)
    if sys.stdin.isatty():
        return typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True)
    return sys.stdin.readline().rstrip("\r\n")


def _report(done: str, password: str | None) -> None:
    typer.echo(done, err=bool(password))
    if password:
        typer.echo("Its password, which is not shown again:", err=True)
        typer.echo(password)
