"""`tutee doctor`: check what a server needs, and say what to do. It downloads nothing."""

import asyncio
import os
import shutil
import sqlite3
import stat
import time
from collections.abc import Callable
from contextlib import closing, suppress

import typer

from bot.cli.options import ConfigOption, DataOption, PresetOption
from bot.cli.startup import check_names
from bot.config import Config, load_config
from bot.errors import TuteeError

LEAST_FREE_BYTES = 500 * 10**6


def doctor(
    preset: PresetOption = None, data: DataOption = None, config: ConfigOption = None
) -> None:
    """Check the token, the models, the disk, the database and the backups."""
    settings = load_config(data, config, preset=preset)
    checks: dict[str, Callable[[Config], str]] = {
        "token": _token,
        "models": _models,
        "disk": _disk,
        "database": _database,
        "backups": _backups,
    }
    problems = 0
    for name, check in checks.items():
        try:
            typer.echo(f"ok       {name}: {check(settings)}")
        except (TuteeError, OSError) as error:
            typer.echo(f"PROBLEM  {name}: {error}")
            problems += 1
    raise typer.Exit(1 if problems else 0)


def _token(config: Config) -> str:
    token = os.environ.get("TELEGRAM_BOT_TOKEN", "").strip()
    if not token:
        return "TELEGRAM_BOT_TOKEN is not set, so only the chat page would be served."
    from bot.channels.telegram.checking import whose_token

    return f"It is @{asyncio.run(whose_token(token, os.environ.get('TELEGRAM_API_URL')))}'s."


def _models(config: Config) -> str:
    from bot.encoders import is_fetched, load_preset_encoder
    from learner import models_folder
    from nlu.encoder import LARGE, SMALL, TextEncoder

    check_names(config)
    folder = models_folder()
    has_text = all((folder / name).exists() for name in (SMALL, LARGE))
    if not (has_text and is_fetched(config)):
        raise TuteeError(
            f"Those of the {config.preset} preset are not all in {folder}. Start Tutee once where"
            " it can reach huggingface.co, or set TUTEE_MODELS to where they are."
        )
    load_preset_encoder(config)
    for name in (SMALL, LARGE):
        try:
            TextEncoder(folder / name, 1)
        except Exception as error:  # ONNX Runtime's and the tokenizer's share no other root.
            advice = "Delete that folder, and it will be made again."
            raise TuteeError(f"The model in {folder / name} is damaged. {advice}") from error
    return f"The encoders of the {config.preset} preset load from {folder}."


def _disk(config: Config) -> str:
    folder = next(path for path in (config.data, *config.data.parents) if path.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
        raise TuteeError(f"Cannot write in {folder}. Run as its owner, or choose another --data.")
    free = shutil.disk_usage(folder).free
    # A backup holds two copies for a moment.
    size = config.database.stat().st_size if config.database.exists() else 0
    if free < (needed := LEAST_FREE_BYTES + 2 * size):
        raise TuteeError(
            f"{free / 1e6:,.0f} MB are free in {folder}, and serving and backing up need"
            f" {needed / 1e6:,.0f}. Free some space, or lower tutee.backup_days."
        )
    for file in (*config.data.glob("tutee.db*"), *config.data.glob("erasures.*"), config.backups):
        if file.exists() and file.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
            raise TuteeError(f"Other users may read {file}. Run: chmod -R go= {file}")
    return f"{free / 1e9:,.1f} GB are free."


def _database(config: Config) -> str:
    from bot.store import Store, copies, ledger
    from bot.store.database import refuse_newer

    if not config.database.exists():
        return f"There is none yet. The first start makes {config.database}."
    refuse_newer(config.database)
    try:
        store = Store(config.database)
    except TuteeError as error:
        raise TuteeError(f"{error} If it is damaged, run `tutee restore`.") from error
    with closing(store):
        if problem := copies.damage(store):
            raise TuteeError(f"It is damaged ({problem}). Stop Tutee and run `tutee restore`.")
        ledger.owed(store.db)
    return f"{config.database} is sound, at {config.database.stat().st_size / 1e6:,.1f} MB."


def _backups(config: Config) -> str:
    from bot import backups

    if not config.backup_hours:
        return "The schedule is switched off."
    try:
        backups.check_folder(config)
    except TuteeError as error:
        raise TuteeError(f"{error} Mend that, or set tutee.backup_folder.") from error
    last = backups.newest(config)
    hours = (backups.age(last) if last else _seconds_in_use(config)) / 3600
    if hours > 2 * config.backup_hours + 1:
        state = "The newest is {} hours old" if last else "None has been made in {} hours of use"
        raise TuteeError(
            f"{state.format(f'{hours:,.0f}')}. Run `tutee backup`, and if a server has been"
            " running, look in its log for why it made none."
        )
    if last is None:
        return f"There is none yet. A running server puts them in {config.backups}."
    return f"The newest is {last}."


def _seconds_in_use(config: Config) -> float:
    from bot.store import Store, log

    if config.database.exists():
        # The check of the database has said what is wrong with it.
        with suppress(TuteeError, sqlite3.DatabaseError), closing(Store(config.database)) as store:
            return time.time() - (log.began(store.db) or time.time())
    return 0
