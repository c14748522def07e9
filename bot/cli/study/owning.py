"""Giving a study to an account of the console."""

from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import ConfigOption, DataOption, StudyArgument
from bot.config import Config, load_config
from bot.errors import TuteeError

if TYPE_CHECKING:
    from bot.store import Store

OwnerOption = Annotated[
    str | None,
    typer.Option(metavar="ACCOUNT", help="Who sees it in the console, besides the admins."),
]


def owner(
    file: StudyArgument,
    account: Annotated[str | None, typer.Argument(metavar="[ACCOUNT]")] = None,
    nobody: Annotated[bool, typer.Option("--nobody", help="Leave it to the admins.")] = False,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Print or change the account that sees a study in the console, besides the admins."""
    from bot.activities.study.reading import read_design
    from bot.store import Store, owners

    if account and nobody:
        raise TuteeError("Give either an account or --nobody.")
    settings, name = load_config(data, config), read_design(file).name
    with closing(Store(settings.database)) as store:
        if account or nobody:
            give(store, name, checked(settings, account))
        now = owners.by_study(store.db).get(name)
    typer.echo(f"{name} belongs to {now}." if now else f"Only admins see {name}.")


def checked(settings: Config, account: str | None) -> str | None:
    from bot.admin import accounts

    return accounts.get(settings.data, account).name if account else None


def give(store: "Store", study: str, account: str | None) -> None:
    from bot.admin import audit
    from bot.store import owners

    with store.transaction() as db:
        owners.assign(db, study, account)
        audit.record(db, None, "set a study's owner", f"{study}: {account or 'nobody'}")


ALL: list[Callable[..., None]] = [owner]
