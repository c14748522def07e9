"""`tutee gallery`: the photos offered beside the browser chat."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import ConfigOption, DataOption, PresetOption
from bot.cli.progress import note, progress_bar
from bot.cli.startup import load_with_preset
from bot.config import load_config
from bot.errors import TuteeError

if TYPE_CHECKING:
    from media import Gallery

app = typer.Typer(help="Keep photos to pick from, beside the browser chat.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(metavar="NAME", help="The gallery's name.")]


@app.command()
def add(
    name: Name,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Holds a folder per class.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace the gallery of that name.")
    ] = False,
    preset: PresetOption = None,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Install a gallery from a folder per class. The originals are left as they are."""
    from bot.galleries import install

    settings = load_with_preset(data, config, preset)
    with _explained(), progress_bar("Reading photos") as progress:
        installed = install(settings, name, folder.expanduser(), replace, progress)
    for skipped in installed.skipped:
        note(f"Skipped {skipped.path}: {skipped.reason}")
    typer.echo(f"Installed {_summary(installed.gallery)}.")


@app.command("list")
def list_(data: DataOption = None, config: ConfigOption = None) -> None:
    """List the galleries."""
    from media import list_galleries

    with _explained():
        for gallery in list_galleries(load_config(data, config).galleries):
            typer.echo(_summary(gallery) + ("" if gallery.folder else " (built in)"))


@app.command()
def remove(name: Name, data: DataOption = None, config: ConfigOption = None) -> None:
    """Remove a gallery. What Tutee learned from its photos stays."""
    from media import remove_gallery

    with _explained():
        remove_gallery(load_config(data, config).galleries, name)
    typer.echo(f"Removed {name}.")


@contextmanager
def _explained() -> Iterator[None]:
    from media import GalleryError, GalleryExists

    try:
        yield
    except GalleryExists as error:
        raise TuteeError(f"{error} Choose another name, or add --replace.") from error
    except GalleryError as error:
        raise TuteeError(str(error)) from error


def _summary(gallery: "Gallery") -> str:
    counts = gallery.counts
    photos, classes = sum(counts.values()), len(counts)
    return (
        f"{gallery.name}: {photos} {'photo' if photos == 1 else 'photos'}"
        f" in {classes} {'class' if classes == 1 else 'classes'}"
    )
