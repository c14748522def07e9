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
from bot.cli.startup import load_with_preset
from bot.config import Config
from bot.errors import TuteeError
from bot.files import writing
from bot.messages import printable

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

    settings, folder = load_with_preset(data, config, preset), folder.expanduser()
    try:
        found, others = find_photos(folder)
    except CollectionError as error:
        raise TuteeError(str(error)) from error
    if not found:
        why = f"{others[0].path.name}: {others[0].reason}" if others else "Name another folder."
        raise TuteeError(printable(f"{folder} holds no photos. {why}"))
    classifier = _taught(settings, chat)
    # Rows that scroll past are progress enough, and a bar would be drawn over them.
    bar = progress_bar("Naming photos", hidden=not out and sys.stdout.isatty())
    with bar as progress, writing(out or "the output"), _open(out) as file:
        counts = _write(file, classifier.name_folder(folder, progress), folder)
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
