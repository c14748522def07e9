"""What there is to study: a chat's own concepts, a friend's, a gallery, or a study's photos."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

from sqlite_utils import Database

import media
from bot.activities.lesson import queries
from bot.activities.lesson.records import Item
from bot.store import collections, concepts, photos, studies
from nlu.vocabulary import Vocabulary

OWN = "chat"


@dataclass(frozen=True)
class Class:
    name: str
    numbers: list[int]
    aliases: list[str] = field(default_factory=list)
    kinds: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Catalogue:
    """A subject as it stands now. Its photos are in one of the last three."""

    source: str
    #: By key. Each has a photo.
    classes: dict[str, Class]
    #: Tells it from an earlier subject of the same name, whose photos had the same numbers.
    edition: object = None
    knowledge: int | None = None
    gallery: media.Gallery | None = None
    #: With the preset.
    study: tuple[int, str] | None = None

    def __contains__(self, item: Item) -> bool:
        return item.key in self.classes and item.number in self.classes[item.key].numbers

    def items(self, keys: Iterable[str], most: int | None = None) -> list[Item]:
        """Up to `most` of each class, spread over all that it has."""
        found = []
        for key in keys:
            numbers = self.classes[key].numbers
            count = min(len(numbers), most or len(numbers))
            found += [Item(key, numbers[n * len(numbers) // count]) for n in range(count)]
        return found

    def by_name(self, keys: Iterable[str]) -> list[str]:
        return sorted(keys, key=lambda key: self.classes[key].name.casefold())

    def jpeg(self, db: Database, item: Item) -> bytes | None:
        if self.knowledge:
            return photos.jpeg(db, self.knowledge, item.number)
        if self.study:
            return studies.jpeg(db, self.study[0], item.number)
        assert self.gallery
        try:
            return self.gallery.jpeg(*item)
        except (media.GalleryError, OSError):
            return None

    @cached_property
    def vocabulary(self) -> Vocabulary[str]:
        vocabulary: Vocabulary[str] = Vocabulary()
        for key, each in self.classes.items():
            vocabulary.add(key, each.name, each.aliases, each.kinds)
        return vocabulary


def open_subject(db: Database, galleries: Path, knowledge: int, source: str) -> Catalogue | None:
    """For a student whose chat has that knowledge. None once it has been taken away."""
    kind, _, name = source.partition(":")
    if kind == "gallery":
        try:
            gallery = media.open_gallery(galleries, name)
            folder = gallery.folder.stat() if gallery.folder else None
            return _of_gallery(gallery, folder and (folder.st_ino, folder.st_mtime_ns))
        except (media.GalleryError, OSError):
            return None
    if kind == "study":
        study, _, preset = name.partition(":")
        return _of_study(db, source, int(study), preset)
    taught = knowledge if kind == OWN else collections.shared(db, name)
    return None if taught is None else _of_knowledge(db, source, taught)


def sources(galleries: Path) -> list[str]:
    """Those that need no link, the chat's own first."""
    return [OWN, *(f"gallery:{gallery.name}" for gallery in media.list_galleries(galleries))]


@lru_cache(maxsize=64)
def _of_gallery(gallery: media.Gallery, edition: object) -> Catalogue:
    classes = {
        folder: Class(spoken(folder), list(range(count)))
        for folder, count in gallery.counts.items()
        if count
    }
    return Catalogue(f"gallery:{gallery.name}", classes, edition, gallery=gallery)


def _of_study(db: Database, source: str, study: int, preset: str) -> Catalogue:
    classes: dict[str, Class] = {}
    for number, folder in studies.classes(db, study).items():
        classes.setdefault(folder, Class(spoken(folder), [])).numbers.append(number)
    return Catalogue(source, classes, studies.get(db, study).opened_at, study=(study, preset))


def _of_knowledge(db: Database, source: str, knowledge: int) -> Catalogue:
    classes = {
        str(key): Class(each.name, [], each.facts.get("alias", []), each.facts.get("kind", []))
        for key, each in concepts.concepts(db, knowledge).items()
    }
    for key, photo in queries.examples(db, knowledge):
        if key in classes:
            classes[key].numbers.append(photo)
    shown = {key: each for key, each in classes.items() if each.numbers}
    return Catalogue(source, shown, knowledge=knowledge)


def spoken(folder: str) -> str:
    return folder.replace("_", " ").strip() or folder
