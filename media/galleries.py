"""Photos to pick from: folders that someone installed, and the pictures we draw."""

import re
import shutil
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from media.drawn import GALLERIES, draw
from media.errors import GalleryError, GalleryExists, PhotoError
from media.folders import ClassFolders, Skipped, find_classes
from media.parallel import Progress, no_progress, work_through
from media.photo import Photo, read_photo, to_jpeg

BUILT_IN = "toys"
MAX_NAME = 60


@dataclass(frozen=True)
class Gallery:
    name: str
    #: None for a built-in gallery, whose pictures are drawn when asked for.
    folder: Path | None

    @property
    def counts(self) -> dict[str, int]:
        """How many photos each class has."""
        if self.folder is None:
            return dict(GALLERIES[self.name])
        classes = sorted(path for path in self.folder.iterdir() if path.is_dir())
        return {path.name: len(list(path.glob("*.jpg"))) for path in classes}

    def jpeg(self, class_name: str, index: int) -> bytes:
        """A class's photo, counting from 0."""
        if self.folder is None:
            if 0 <= index < GALLERIES[self.name].get(class_name, 0):
                return _drawn(class_name, index)
        # The name may come from a request, so it is looked up before it joins a path.
        elif class_name in (path.name for path in self.folder.iterdir()):
            with suppress(OSError):
                return _file(self.folder, class_name, index).read_bytes()
        raise GalleryError(f"The gallery {self.name} has no such photo.")


@dataclass(frozen=True)
class Installed:
    gallery: Gallery
    skipped: list[Skipped[Path]]


def list_galleries(root: Path) -> list[Gallery]:
    """Those installed in `root`, by name, and then the built-in ones."""
    names = sorted(path.name for path in root.glob("*") if path.is_dir() and _is_safe(path.name))
    return [open_gallery(root, name) for name in (*names, *GALLERIES)]


def open_gallery(root: Path, name: str) -> Gallery:
    return Gallery(name, None if name in GALLERIES else _existing(root, name))


def check_gallery(root: Path, name: str, source: Path, replace: bool) -> ClassFolders[Path]:
    """Raise what `install_gallery` would before its first photo."""
    if _place(root, name).exists() and not replace:
        raise GalleryExists(f"There is already a gallery called {name}.")
    return find_classes(source)


def install_gallery(
    root: Path,
    name: str,
    source: Path,
    *,
    replace: bool = False,
    look: Callable[[Photo], object] = lambda photo: None,
    progress: Progress = no_progress,
) -> Installed:
    """Store clean copies of a folder per class. The gallery appears whole or not at all.

    `look` is shown each photo, on the thread that read it.
    """
    found, target = check_gallery(root, name, source, replace), root / name
    try:
        for private in (root.parent, root):
            private.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=root) as scratch:
            new = Path(scratch, "new")
            _copy(found, new, look, progress)
            if not new.exists():
                last = found.skipped[-1]
                raise GalleryError(f"No photo in {source} is usable. {last.path}: {last.reason}")
            if target.exists():
                target.rename(Path(scratch, "old"))
            new.rename(target)
    except OSError as error:
        raise GalleryError(f"Cannot write to {root}: {error.strerror}.") from error
    return Installed(open_gallery(root, name), found.skipped)


def remove_gallery(root: Path, name: str) -> None:
    """Delete our copies. The folder they came from is not touched."""
    try:
        shutil.rmtree(_existing(root, name))
    except OSError as error:
        raise GalleryError(f"Cannot remove the gallery {name}: {error}.") from error


def _copy(
    found: ClassFolders[Path], folder: Path, look: Callable[[Photo], object], progress: Progress
) -> None:
    def read(file: tuple[str, Path]) -> Photo:
        look(photo := read_photo(file[1]))
        return photo

    files = [(name, path) for name, paths in found.classes.items() for path in paths]
    kept: dict[str, str] = {}  # by digest, each photo's class and file
    counts: Counter[str] = Counter()
    for done, ((name, path), photo) in enumerate(work_through(read, files), 1):
        if isinstance(photo, PhotoError):
            found.skipped.append(Skipped(path, str(photo)))
        elif twin := kept.get(photo.digest):
            found.skipped.append(Skipped(path, f"It is the same photo as {twin}."))
        else:
            (folder / name).mkdir(parents=True, exist_ok=True)
            _file(folder, name, counts[name]).write_bytes(photo.jpeg)
            kept[photo.digest] = f"{name}/{path.name}"
            counts[name] += 1
        progress(done, len(files))


def _file(folder: Path, class_name: str, index: int) -> Path:
    return folder / class_name / f"{index:05}.jpg"


def _place(root: Path, name: str) -> Path:
    if name.casefold() in GALLERIES:
        raise GalleryError(f"{name} is a built-in gallery, which cannot be changed.")
    if not _is_safe(name):
        raise GalleryError(
            f"{name!r} cannot name a gallery. Use up to {MAX_NAME} letters and digits,"
            " with spaces, dots or hyphens between them."
        )
    return root / name


def _is_safe(name: str) -> bool:
    # \w alone would refuse the vowel signs of scripts such as Devanagari.
    unmarked = "".join(c for c in name if not unicodedata.category(c).startswith("M"))
    return len(name) <= MAX_NAME and bool(re.fullmatch(r"\w([\w .'-]*\w)?", unmarked))


def _existing(root: Path, name: str) -> Path:
    folder = _place(root, name)
    if not folder.is_dir():
        raise GalleryError(f"There is no gallery called {name}.")
    return folder


@cache
def _drawn(class_name: str, index: int) -> bytes:
    return to_jpeg(draw(class_name, index))
