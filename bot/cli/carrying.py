"""`tutee export` and `tutee import`."""

import asyncio
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from bot.cli import chats
from bot.cli.options import ConfigOption, DataOption, PresetOption
from bot.cli.progress import note, progress_bar
from bot.cli.startup import running_engine
from bot.config import load_config
from bot.errors import TuteeError
from bot.files import writing
from bot.messages import Bundle, Incoming, printable


def export(
    file: Annotated[Path, typer.Argument(metavar="FILE.zip", help="The zip to write.")],
    chat: chats.WhichChat = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite that file.")] = False,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Write what a chat knows as a zip, with a folder per concept."""
    from bot import exports
    from bot.store import Store, collections

    file = file.expanduser()
    if file.exists() and not (replace and file.is_file()):
        raise TuteeError(f"{file} exists. Choose another name, or add --replace for a file.")
    with closing(Store(load_config(data, config).database)) as store:
        knowledge = chats.taught(store, chat)
        with writing(file), progress_bar("Writing photos") as progress:
            exports.save(store, knowledge, file, progress)
        names, photos = collections.size(store.db, knowledge)
    typer.echo(f"Wrote {file}. Names: {names:,}. Photos: {photos:,}.")


def import_(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...", help="Exports, or zips or folders with a folder per name."
        ),
    ],
    chat: chats.WhichChat = None,
    preset: PresetOption = None,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Teach a chat from zips or folders. Saying "undo" in that chat takes it back."""
    from bot.store import Store
    from media import CollectionError, open_collection

    settings = load_config(data, config, preset=preset)
    paths = [path.expanduser() for path in paths]
    for path in paths:
        # Before the models load, so that a wrong path costs no wait.
        try:
            with open_collection(path, path.name):
                pass
        except CollectionError as error:
            raise TuteeError(printable(f"Cannot import {path}. {error}")) from error
    with closing(Store(settings.database)) as store:
        address = chats.pick(store, chat)
    bar = progress_bar("Learning photos")
    with running_engine(settings, wordless=True) as engine, bar as progress:
        bundles = tuple(Bundle.of(path, path.name or str(path), progress) for path in paths)
        outcome = asyncio.run(engine.handle(Incoming(address, imports=bundles)))
    for reply in outcome.replies:
        for problem in reply.details.get("imported", {}).get("problems", ()):
            if (line := f"{problem['file']}: {problem['reason']}") not in reply.text:
                note(line)
        typer.echo(printable(reply.text), err=reply.act == "refuse")
    if any(reply.act == "refuse" for reply in outcome.replies):
        raise typer.Exit(1)
