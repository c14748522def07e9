"""From folders of photos to names, with no bot and no database."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from learner.encoder import Encoder, load_encoder
from learner.knowledge import Learner
from media import (
    Collection,
    Item,
    PhotoError,
    Progress,
    find_photos,
    no_progress,
    open_collection,
    read_photo,
    work_through,
)

Status = Literal["sure", "unsure", "unknown", "unreadable"]


@dataclass(frozen=True)
class Naming:
    """What one file shows."""

    path: Path
    status: Status
    #: None unless the status is `sure` or `unsure`.
    name: str | None = None
    #: The likeliest taught name, even for a photo that is `unknown`, and its chance.
    closest: str | None = None
    confidence: float | None = None
    #: Why a file is `unreadable`.
    problem: str | None = None


class Classifier:
    """An encoder and a learner together. The first use of a preset fetches its model."""

    def __init__(self, preset: str = "default", encoder: Encoder | None = None) -> None:
        self.learner = Learner(preset)
        self._encoder = encoder or load_encoder(self.learner.preset.encoder)
        self._photos: dict[Hashable, int] = {}
        self._names: dict[int, str] = {}

    def learn(self, source: str | Path) -> list[tuple[str, str]]:
        """Learn from an export, or a zip or folder with a folder per name.

        Returns what was left out, as (file, reason). Raises `media.CollectionError`.
        """
        path = Path(source).expanduser()
        with open_collection(path, path.name) as collection:
            return self.learn_collection(collection)

    def learn_collection(
        self,
        collection: Collection,
        encoded: Callable[[Item], np.ndarray | None] = lambda item: None,
        progress: Progress = no_progress,
    ) -> list[tuple[str, str]]:
        """As `learn`. `encoded` gives the vectors of stored photos, if at hand, on any thread."""
        skipped = list(collection.skipped)
        encoder = self._encoder.for_pairs(sum(not item.id for item in collection.items))

        def see(item: Item) -> tuple[Hashable, np.ndarray]:
            if (vector := encoded(item)) is not None:
                return item.id, vector
            read = read_photo(item.read())
            return read.digest, encoder.encode([read.image])[0]

        for done, (item, seen) in enumerate(work_through(see, collection.items), 1):
            progress(done, len(collection.items))
            if isinstance(seen, PhotoError):
                skipped.append((item.place, str(seen)))
                continue
            key, vector = seen
            photo = self._photos.setdefault(key, len(self._photos))
            if item.name is not None:
                if (name := self._names.setdefault(photo, item.name)) == item.name:
                    self.learner.teach(photo, vector, name)
                else:
                    skipped.append((item.place, f"That photo was already taught as {name}."))
            for denied in item.denied:
                if denied != self._names.get(photo):
                    self.learner.deny(photo, vector, denied)
        return skipped

    def name(self, photo: str | Path) -> Naming:
        return next(self._name_all([Path(photo).expanduser()]))

    def name_folder(self, folder: str | Path, progress: Progress = no_progress) -> Iterator[Naming]:
        """Name every photo at any depth, and then account for the other files."""
        photos, skipped = find_photos(Path(folder).expanduser())
        for done, naming in enumerate(self._name_all(photos), 1):
            yield naming
            progress(done, len(photos))
        for other in skipped:
            yield Naming(other.path, "unreadable", problem=other.reason)

    def _name_all(self, paths: list[Path]) -> Iterator[Naming]:
        encoder = self._encoder.for_pairs(len(paths))
        for path, seen in work_through(lambda its: encoder.encode([read_photo(its).image]), paths):
            if isinstance(seen, PhotoError):
                yield Naming(path, "unreadable", problem=str(seen))
                continue
            guess = self.learner.predict(seen[0])
            closest = guess.ranking[0][0] if guess.ranking else None
            if guess.concept is None:
                yield Naming(path, "unknown", None, closest, guess.confidence)
            else:
                status: Status = "sure" if guess.sure else "unsure"
                yield Naming(path, status, closest, closest, guess.confidence)
