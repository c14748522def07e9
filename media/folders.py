"""Finding the photos in a folder per class, as such folders really come."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Generic, TypeVar

from media import names
from media.errors import CollectionError, GalleryError
from media.names import readable
from media.zips import Member

#: A file or folder, on disk or in a zip.
P = TypeVar("P", Path, Member)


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

    A lone wrapping folder, as unzipping leaves, is looked through, and so are the parts of one
    set, such as `train` and `test`. The search gives up past `limit` files.
    """
    _check_folder(folder, GalleryError)
    try:
        found = classes_in([folder], limit, unwrap=True)
    except OSError as error:
        raise GalleryError(f"Cannot read {error.filename}: {error.strerror}.") from error
    if not found.classes:
        first = "".join(f" {each.path.name}: {each.reason}" for each in found.skipped[:1])
        raise GalleryError(
            f"{folder} has no folders of photos.{first}"
            " Give each class a folder of its own, as in mug/1.jpg."
        )
    return found


def classes_in(tops: list[P], limit: int | None, unwrap: bool = False) -> ClassFolders[P]:
    """The folders in `tops`, as classes. Links back to a folder above are not followed."""
    found: ClassFolders[P] = ClassFolders()
    count = 0
    waiting = [(top, {top.resolve()}) for top in tops]
    while waiting:
        top, above = waiting.pop(0)
        inside = entries(top)
        folders = [entry for entry in inside if entry.is_dir()]
        wrappers = _wrappers(folders, above) if unwrap else []
        waiting += [(each, above | {each.resolve()}) for each in wrappers]
        # train/Mug and test/mug are one class.
        earlier = {name.casefold(): name for name in found.classes}
        for entry in inside:
            if entry in wrappers:
                continue
            if not entry.is_dir():
                if names.is_photo(entry.name):
                    found.skipped.append(Skipped(entry, "It is not in a class's folder."))
                elif remedy := names.remedy(entry.name):
                    found.skipped.append(Skipped(entry, remedy))
                continue
            search = _photos(entry, set(above), found.skipped)
            if photos := list(islice(search, limit and limit + 1)):
                name = readable(entry.name).rstrip() or entry.name
                name = name if name in found.classes else earlier.get(name.casefold(), name)
                found.classes.setdefault(name, []).extend(photos)
            else:
                found.skipped.append(Skipped(entry, "That folder holds no photos."))
            count += len(photos)
            if limit and count + len(found.skipped) > limit:
                break
        if limit and count + len(found.skipped) > limit:
            raise GalleryError(f"It holds more than {limit:,} files, which is the limit.")
    return found


def find_photos(folder: Path) -> tuple[list[Path], list[Skipped[Path]]]:
    """The files that look like photos, at any depth, and the other files."""
    _check_folder(folder, CollectionError)
    skipped: list[Skipped[Path]] = []
    return list(_photos(folder, set(), skipped)), skipped


def entries(folder: P) -> list[P]:
    """What a folder holds, less the litter, in natural order."""
    kept = (path for path in folder.iterdir() if not names.is_litter(path.name))
    return sorted(kept, key=lambda path: names.natural_order(path.name))


def _wrappers(folders: list[P], above: set[P]) -> list[P]:
    """Those of some sibling folders that hold classes. None, if they are the classes."""
    filled = _filled(folders, above)
    if len(filled) == 1 or names.are_parts_of_one_set([each.name for each in filled]):
        # Not all: a contest's `test` folder holds photos that have no class.
        return filled if any(_holds_classes(each, above) for each in filled) else []
    return []


def _holds_classes(folder: P, above: set[P]) -> bool:
    above, inside = above | {folder.resolve()}, entries(folder)
    filled = _filled([entry for entry in inside if entry.is_dir()], above)
    loose = sum(names.is_photo(entry.name) for entry in inside)
    # A cover picture or a few strays beside several folders do not make it all one class.
    deeper = chain.from_iterable(_photos(each, set(above), []) for each in filled)
    return len(filled) > (1 if loose else 0) and _has_over(loose, deeper)


def _filled(folders: list[P], above: set[P]) -> list[P]:
    return [each for each in folders if _has_over(0, _photos(each, set(above), []))]


def _has_over(count: int, photos: Iterable[P]) -> bool:
    return any(True for _ in islice(photos, count, None))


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
    stems = {names.stem(entry.name) for entry, _ in inside if names.is_photo(entry.name)}
    for entry, is_folder in inside:
        if is_folder:
            yield from _photos(entry, seen, skipped)
        elif names.may_be_photo(entry.name):
            yield entry
        elif not names.is_companion(entry.name, stems):
            reason = names.remedy(entry.name) or "That is not a kind of photo I can read."
            skipped.append(Skipped(entry, reason))


def _check_folder(folder: P, error: type[Exception]) -> None:
    if not folder.exists():
        raise error(f"{folder} does not exist. Check its name and its place.")
    if not folder.is_dir():
        remedy = names.remedy(folder.name) or "Name the folder that holds the photos."
        raise error(f"{folder} is a file, not a folder. {remedy}")
