"""From folders of photos to names, with no bot and no database."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from learner.encoder import Encoder, load_encoder
from learner.knowledge import Learner
from media import Collection, Item, PhotoError, find_photos, open_collection, read_photo

Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Naming:
    """What one file shows."""

    path: Path
    status: Literal["sure", "unsure", "unknown", "unreadable"]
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
        progress: Progress = lambda done, total: None,
    ) -> list[tuple[str, str]]:
        """As `learn`. `encoded` gives the vectors of stored photos, where they are at hand."""
        skipped = list(collection.skipped)
        for done, item in enumerate(collection.items, 1):
            progress(done, len(collection.items))
            key: Hashable = item.id
            if (vector := encoded(item)) is None:
                try:
                    read = read_photo(item.read())
                except PhotoError as error:
                    skipped.append((item.place, str(error)))
                    continue
                key, vector = read.digest, self._encoder.encode([read.image])[0]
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
        path = Path(photo).expanduser()
        try:
            image = read_photo(path).image
        except PhotoError as error:
            return Naming(path, "unreadable", problem=str(error))
        guess = self.learner.predict(self._encoder.encode([image])[0])
        closest = guess.ranking[0][0] if guess.ranking else None
        if guess.concept is None:
            return Naming(path, "unknown", None, closest, guess.confidence)
        return Naming(path, "sure" if guess.sure else "unsure", closest, closest, guess.confidence)

    def name_folder(
        self, folder: str | Path, progress: Progress = lambda done, total: None
    ) -> Iterator[Naming]:
        """Name every photo at any depth, and then account for the other files."""
        photos, skipped = find_photos(Path(folder).expanduser())
        for done, path in enumerate(photos, 1):
            yield self.name(path)
            progress(done, len(photos))
        for other in skipped:
            yield Naming(other.path, "unreadable", problem=other.reason)
