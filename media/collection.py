"""A collection of named photos, and reading one from an export, a zip or a folder of folders."""

import io
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, Generic

from media import folders
from media.decode import read_bytes
from media.errors import CollectionError, GalleryError, PhotoError
from media.folders import ClassFolders, P
from media.manifest import FILE_NAME, UNNAMED, Fact, parse_manifest
from media.names import readable
from media.zips import MAX_ENTRIES, Member, read_zip

MAX_COLLECTION_PHOTOS = 20_000
#: Concepts and their other names together.
MAX_NAMES = 2_000
#: Facts and counter-examples together.
MAX_STATEMENTS = 20_000
MAX_COLLECTION_ROUTINES = 200

# Unzipping wraps an export in a folder, and zipping a folder of such parts in another.
_MANIFEST_DEPTH = 3

Source = bytes | Path | IO[bytes]


@dataclass
class About:
    """What is known of a concept, besides its photos."""

    article: str = ""
    facts: list[Fact] = field(default_factory=list)


@dataclass
class Item:
    """A photo that has not been read yet."""

    #: Where it is, for telling a person.
    place: str
    #: Raises `PhotoError`.
    read: Callable[[], bytes]
    name: str | None = None
    #: The names of what it is not.
    denied: list[str] = field(default_factory=list)
    #: For a stored photo: its id and its size in bytes.
    id: int = 0
    size: int = 0


@dataclass
class Collection:
    concepts: dict[str, About] = field(default_factory=dict)
    items: list[Item] = field(default_factory=list)
    #: What was left out, as (place, reason).
    skipped: list[tuple[str, str]] = field(default_factory=list)
    #: As JSON, which whoever takes them in must check.
    routines: list[object] = field(default_factory=list)


@contextmanager
def open_collection(source: Source, name: str = "the zip") -> Iterator[Collection]:
    """List what a zip or a folder holds, or raise a `CollectionError` that says why not."""
    with ExitStack() as stack:
        try:
            if isinstance(source, Path) and source.is_dir():
                collection = _Reader(source).read()
            else:
                collection = _Reader(read_zip(_file(source, stack), readable(name))).read()
        except GalleryError as error:
            raise CollectionError(readable(str(error))) from error
        except OSError as error:
            raise CollectionError(f"I can't open it: {error.strerror}.") from error
        check_limits(collection)
        yield collection


def check_limits(collection: Collection) -> None:
    facts = [fact for about in collection.concepts.values() for fact in about.facts]
    aliases = sum(fact.role == "alias" for fact in facts)
    denials = sum(len(item.denied) for item in collection.items)
    for count, limit, what in (
        (len(collection.items), MAX_COLLECTION_PHOTOS, "photos"),
        (len(collection.concepts) + aliases, MAX_NAMES, "names"),
        (len(facts) + denials, MAX_STATEMENTS, "facts and counter-examples"),
        (len(collection.routines), MAX_COLLECTION_ROUTINES, "routines"),
    ):
        if count > limit:
            raise CollectionError(
                f"It has {count:,} {what}, and I take {limit:,} at once. Split it."
            )


def _file(source: Source, stack: ExitStack) -> IO[bytes]:
    if isinstance(source, bytes):
        return io.BytesIO(source)
    if not isinstance(source, Path):
        return source
    # Reading a pipe or a device might never end.
    if not source.is_file():
        raise CollectionError(
            "It is not an ordinary file." if source.exists() else "It does not exist."
        )
    return stack.enter_context(source.open("rb"))


class _Reader(Generic[P]):
    def __init__(self, top: P) -> None:
        self._top: P = top
        self._collection = Collection()

    def read(self) -> Collection:
        if homes := self._homes(self._top, _MANIFEST_DEPTH):
            for home in homes:
                self._read_export(home)
        else:
            self._add(folders.find_classes(self._top, MAX_ENTRIES), {})
        return self._collection

    def _homes(self, folder: P, depth: int) -> list[P]:
        """The folders that hold a manifest."""
        try:
            entries = folders.entries(folder)
        except OSError:
            return []  # The search for photos will report it.
        if any(FILE_NAME.fullmatch(entry.name) for entry in entries):
            return [folder]
        within = {e: self._homes(e, depth - 1) for e in entries if depth and e.is_dir()}
        if any(within.values()):
            for other in (entry for entry, homes in within.items() if not homes):
                self._skip(other, "It lies beside an export. Import it on its own.")
        return [home for homes in within.values() for home in homes]

    def _read_export(self, home: P) -> None:
        """The folders say which photos are examples, so people can add and delete some."""
        listed = []
        for file in folders.entries(home):
            if FILE_NAME.fullmatch(file.name):
                try:
                    manifest = parse_manifest(_bytes(file), file.name)
                except PhotoError as error:
                    raise CollectionError(f"{file.name}: {error}") from error
                listed += manifest.concepts
                self._collection.routines += manifest.routines
        names = {readable(entry.folder): entry.name for entry in listed}
        items = self._add(folders.classes_in([home], MAX_ENTRIES), names)
        by_path = {self._place(path, home): item for path, item in items.items()}
        for entry in listed:
            about = self._collection.concepts.setdefault(entry.name, About())
            about.article = entry.article
            about.facts += entry.facts
            for path in entry.counter_examples:
                # JSON can spell half a character.
                place = readable(path.encode(errors="replace").decode())
                if item := by_path.get(place):
                    item.denied.append(entry.name)
                else:
                    reason = "The manifest lists that counter-example, but it is not there."
                    self._collection.skipped.append((place[:200], reason))

    def _add(self, found: ClassFolders[P], names: dict[str, str]) -> dict[P, Item]:
        items: dict[P, Item] = {}
        for folder, paths in found.classes.items():
            name = None if folder == UNNAMED else names.get(folder, folder)
            if name is not None:
                self._collection.concepts.setdefault(name, About())
            items |= {p: Item(self._place(p, self._top), partial(_bytes, p), name) for p in paths}
        self._collection.items += items.values()
        for skipped in found.skipped:
            self._skip(skipped.path, skipped.reason)
        return items

    def _skip(self, path: P, reason: str) -> None:
        self._collection.skipped.append((self._place(path, self._top), reason))

    def _place(self, path: P, within: P) -> str:
        return readable(str(path).removeprefix(f"{str(within).rstrip('/')}/"))


def _bytes(file: Path | Member) -> bytes:
    return read_bytes(file if isinstance(file, Path) else file.read_bytes())
