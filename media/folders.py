"""Finding the photos in a folder per class, as such folders really come."""

import os
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from media.decode import SUFFIXES
from media.errors import GalleryError

# What operating systems and archivers leave behind, besides names that start with a dot.
_LITTER = {"__macosx", "thumbs.db", "desktop.ini", "@eadir", "$recycle.bin", "icon\r"}
_SPLITS = {"train", "training", "test", "testing", "val", "valid", "validation"}


@dataclass(frozen=True)
class Skipped:
    path: Path
    reason: str


@dataclass
class ClassFolders:
    #: Each class's files, in natural order. They look like photos but have not been read.
    classes: dict[str, list[Path]] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)


def find_classes(folder: Path) -> ClassFolders:
    """Each folder in `folder` is a class, and holds its photos at any depth.

    A lone wrapping folder, as unzipping leaves, is looked through, and so are `train` and
    `test` folders that hold the classes.
    """
    if not folder.is_dir():
        problem = "is a file, not a folder" if folder.exists() else "does not exist"
        raise GalleryError(f"{folder} {problem}.")
    found = ClassFolders()
    try:
        entries = [entry for top in _tops(folder) for entry in _entries(top)]
    except OSError as error:
        raise GalleryError(f"Cannot read {error.filename}: {error.strerror}.") from error
    for entry in entries:
        if not entry.is_dir():
            if _is_photo(entry):
                found.skipped.append(Skipped(entry, "It is not in a class's folder."))
        elif photos := list(_photos(entry, {folder.resolve()}, found.skipped)):
            found.classes.setdefault(_name(entry), []).extend(photos)
        else:
            found.skipped.append(Skipped(entry, "That folder holds no photos."))
    if not found.classes:
        raise GalleryError(
            f"{folder} has no folders of photos. Give each class its own, as in"
            f" {folder / 'mug' / '1.jpg'}."
        )
    return found


def _tops(folder: Path) -> list[Path]:
    """The folders whose children are the classes."""
    inner = [entry for entry in _entries(folder) if entry.is_dir()]
    wrapping = len(inner) == 1 or all(entry.name.lower() in _SPLITS for entry in inner)
    if inner and wrapping and all(map(_holds_only_folders, inner)):
        return [top for entry in inner for top in _tops(entry)]
    return [folder]


def _holds_only_folders(folder: Path) -> bool:
    entries = _entries(folder)
    return any(map(Path.is_dir, entries)) and not any(map(_is_photo, entries))


def _photos(folder: Path, seen: set[Path], skipped: list[Skipped]) -> Iterator[Path]:
    # A link may lead back to a folder above it.
    if folder.resolve() in seen:
        return
    seen.add(folder.resolve())
    try:
        entries = [(entry, entry.is_dir()) for entry in _entries(folder)]
    except OSError as error:
        skipped.append(Skipped(folder, f"I can't open that folder: {error.strerror}."))
        return
    for entry, is_folder in entries:
        if is_folder:
            yield from _photos(entry, seen, skipped)
        elif _is_photo(entry) or not entry.suffix:
            yield entry
        else:
            skipped.append(Skipped(entry, "That is not a kind of photo I can read."))


def _entries(folder: Path) -> list[Path]:
    kept = (p for p in folder.iterdir() if p.name[0] != "." and p.name.lower() not in _LITTER)
    return sorted(kept, key=_natural_order)


def _natural_order(path: Path) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name.casefold()), path.name


def _is_photo(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def _name(folder: Path) -> str:
    # macOS spells "é" as two characters, and old archives hold names that are not UTF-8.
    return unicodedata.normalize("NFC", os.fsencode(folder.name).decode(errors="replace"))
