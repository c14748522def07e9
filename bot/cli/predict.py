"""`tutee predict`: name a folder of photos. It reads the store, and never imports Rasa."""

import sys
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from bot import spreadsheets
from bot.cli import chats
from bot.cli.options import ConfigOption, DataOption, PresetOption
from bot.cli.progress import progress_bar
from bot.cli.startup import check_names
from bot.config import Config, load_config
from bot.errors import TuteeError

if TYPE_CHECKING:
    from learner import Classifier, Naming

COLUMNS = ("file", "name", "status", "confidence", "closest", "problem")


def predict(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Holds photos, at any depth.")],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.csv", help="Default: standard output.")
    ] = None,
    chat: chats.WhichChat = None,
    preset: PresetOption = None,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Name every photo in a folder with what a chat has learned, and write CSV."""
    from media import CollectionError, find_photos

    settings, folder = load_config(data, config, preset=preset), folder.expanduser()
    check_names(settings)
    try:
        if not find_photos(folder)[0]:
            raise TuteeError(f"{folder} holds no photos.")
    except CollectionError as error:
        raise TuteeError(str(error)) from error
    classifier = _taught(settings, chat)
    # Rows that scroll past are progress enough, and a bar would be drawn over them.
    with progress_bar("Naming photos", hidden=not out and sys.stdout.isatty()) as progress:
        try:
            with _open(out) as file:
                counts = _write(file, classifier.name_folder(folder, progress), folder)
        except BrokenPipeError:
            raise  # As after `| head`, which Typer ends quietly.
        except OSError as error:
            raise TuteeError(f"Cannot write {out or 'the output'}: {error.strerror}.") from error
    typer.echo(", ".join(f"{count:,} {status}" for status, count in counts.items()), err=True)


def _open(out: Path | None) -> TextIO:
    if out is None:
        return open(sys.stdout.fileno(), "w", encoding="utf-8", newline="", closefd=False)
    return spreadsheets.create(out.expanduser())


def _taught(settings: Config, chat: str | None) -> "Classifier":
    from bot.encoders import load_preset_encoder
    from bot.store import Store, collections, photos
    from learner import Classifier

    with closing(Store(settings.database)) as store:
        collection = collections.read(store, chats.taught(store, chat))
        encoder = load_preset_encoder(settings)
        classifier = Classifier(settings.preset, encoder)
        with progress_bar("Recalling photos") as progress:
            classifier.learn_collection(
                collection, lambda item: photos.vector(store.db, item.id, encoder.name), progress
            )
    return classifier


def _write(file: TextIO, namings: Iterable["Naming"], folder: Path) -> Counter[str]:
    from media import readable

    spreadsheets.write_rows(file, [COLUMNS])
    counts: Counter[str] = Counter()
    for each in namings:
        # Not composed: a script must be able to open the file by this name.
        path = readable(str(each.path.relative_to(folder)), compose=False)
        chance = None if each.confidence is None else f"{each.confidence:.3f}"
        cells = (path, each.name, each.status, chance, each.closest, each.problem)
        spreadsheets.write_rows(file, [cells])
        counts[each.status] += 1
    return counts
