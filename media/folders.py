"""Finding the photos in a folder per class, as such folders really come."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Generic, TypeVar

from media.decode import SUFFIXES
from media.errors import CollectionError, GalleryError
from media.zips import Member

#: A file or folder, on disk or in a zip.
P = TypeVar("P", Path, Member)

# What operating systems and archivers leave behind, besides names that start with a dot.
_LITTER = {"__macosx", "thumbs.db", "desktop.ini", "@eadir", "$recycle.bin", "icon\r"}
_SPLITS = {"train", "training", "test", "testing", "val", "valid", "validation"}


@dataclass(frozen=True)
class Skipped(Generic[P]):
    path: P
    reason: str


@dataclass
class ClassFolders(Generic[P]):
    #: Each class's files, in natural order. They look like photos but have not been read.
    classes: dict[str, list[P]] = field(default_factory=dict)
    skipped: list[Skipped[P]] = field(default_factory=list)


def find_classes(folder: P, limit: int | None = None) -> ClassFolders[P]:
    """Each folder in `folder` is a class, and holds its photos at any depth.

    A lone wrapping folder, as unzipping leaves, is looked through, and so are `train` and
    `test` folders that hold the classes. The search gives up past `limit` files.
    """
    _check_folder(folder, GalleryError)
    try:
        found = classes_in(_tops(folder), limit, above=folder)
    except OSError as error:
        raise GalleryError(f"Cannot read {error.filename}: {error.strerror}.") from error
    if not found.classes:
        raise GalleryError(
            f"{folder} has no folders of photos. Give each class its own, as in {folder}/mug/1.jpg."
        )
    return found


def classes_in(tops: list[P], limit: int | None, above: P | None = None) -> ClassFolders[P]:
    """The folders directly in `tops`, as classes. Links back to `above` are not followed."""
    found: ClassFolders[P] = ClassFolders()
    count = 0
    for top in tops:
        for entry in entries(top):
            if not entry.is_dir():
                if _is_photo(entry):
                    found.skipped.append(Skipped(entry, "It is not in a class's folder."))
                continue
            search = _photos(entry, {(above or top).resolve()}, found.skipped)
            if photos := list(islice(search, limit and limit + 1)):
                found.classes.setdefault(readable(entry.name), []).extend(photos)
            else:
                found.skipped.append(Skipped(entry, "That folder holds no photos."))
            count += len(photos)
            if limit and count + len(found.skipped) > limit:
                raise GalleryError(f"It holds more than {limit:,} files, which is the limit.")
    return found


def find_photos(folder: Path) -> tuple[list[Path], list[Skipped[Path]]]:
    """The files that look like photos, at any depth, and the other files."""
    _check_folder(folder, CollectionError)
    skipped: list[Skipped[Path]] = []
    return list(_photos(folder, set(), skipped)), skipped


def readable(name: str, compose: bool = True) -> str:
    """A file's name as text that can be stored and shown."""
    # macOS spells "é" as two characters, and old archives hold names that are not UTF-8.
    text = name.encode(errors="surrogateescape").decode(errors="replace")
    return unicodedata.normalize("NFC", text) if compose else text


def _tops(folder: P) -> list[P]:
    """The folders whose children are the classes."""
    inner = [entry for entry in entries(folder) if entry.is_dir()]
    wrapping = len(inner) == 1 or all(entry.name.lower() in _SPLITS for entry in inner)
    if inner and wrapping and all(map(_holds_only_folders, inner)):
        return [top for entry in inner for top in _tops(entry)]
    return [folder]


def _holds_only_folders(folder: P) -> bool:
    inside = entries(folder)
    return any(entry.is_dir() for entry in inside) and not any(map(_is_photo, inside))


def _photos(folder: P, seen: set[P], skipped: list[Skipped[P]]) -> Iterator[P]:
    # A link may lead back to a folder above it.
    if folder.resolve() in seen:
        return
    seen.add(folder.resolve())
    try:
        inside = [(entry, entry.is_dir()) for entry in entries(folder)]
    except OSError as error:
        skipped.append(Skipped(folder, f"I can't open that folder: {error.strerror}."))
        return
    for entry, is_folder in inside:
        if is_folder:
            yield from _photos(entry, seen, skipped)
        elif _is_photo(entry) or not entry.suffix:
            yield entry
        else:
            skipped.append(Skipped(entry, "That is not a kind of photo I can read."))


def entries(folder: P) -> list[P]:
    """What a folder holds, less the litter, in natural order."""
    kept = (p for p in folder.iterdir() if p.name[0] != "." and p.name.lower() not in _LITTER)
    return sorted(kept, key=_natural_order)


def _natural_order(path: P) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name.casefold()), path.name


def _is_photo(path: P) -> bool:
    return path.suffix.lower() in SUFFIXES


def _check_folder(folder: P, error: type[Exception]) -> None:
    if not folder.is_dir():
        problem = "is a file, not a folder" if folder.exists() else "does not exist"
        raise error(f"{folder} {problem}.")
