"""The vectors of galleries' photos, computed once for every lesson and study of a data folder."""

from contextlib import closing
from functools import cache
from pathlib import Path
from queue import SimpleQueue

import numpy as np

import media
from bot.activities.lesson import queries
from bot.activities.lesson.pictures import digest_of
from bot.config import Config
from bot.encoders import load_preset_encoder
from bot.store import Store
from learner import Encoder

# Vectors a commit. Work that is cut short need not encode those again.
_BATCH = 64


class GalleryVectors:
    """One encoder's view of that many photos. Call `keep` after each, or store `take_new`."""

    def __init__(self, store: Store, encoder: Encoder, photos: int) -> None:
        self._store, self._name, self._photos = store, encoder.name, photos
        # It may load the model again, which is wasted if every vector is stored.
        self._paired = cache(lambda: encoder.for_pairs(photos))
        self._new: SimpleQueue[tuple[str, np.ndarray]] = SimpleQueue()

    def of(self, jpeg: bytes) -> np.ndarray:
        """Of the gallery's copy, so that it is the same whoever asks first. On any thread."""
        digest = digest_of(jpeg)
        if (vector := queries.gallery_vector(self._store.db, self._name, digest)) is None:
            vector = self._paired().encode([media.read_photo(jpeg).image])[0]
            self._new.put((digest, vector))
        return vector

    def take_new(self) -> dict[str, np.ndarray]:
        return dict(self._new.get() for _ in range(self._new.qsize()))

    def keep(self, done: int) -> None:
        if self._new.qsize() >= (1 if done == self._photos else _BATCH):
            with self._store.transaction() as db:
                queries.keep_gallery_vectors(db, self._name, self.take_new())


def install(
    config: Config, name: str, source: Path, replace: bool, progress: media.Progress
) -> media.Installed:
    """Encodes the photos too, so that no lesson has to wait for that.

    Raises `media.GalleryError`, where it can before the wait for the encoder.
    """
    found = media.check_gallery(config.galleries, name, source, replace)
    with closing(Store(config.database)) as store:
        photos = sum(map(len, found.classes.values()))
        vectors = GalleryVectors(store, load_preset_encoder(config), photos)

        def look(photo: media.Photo) -> None:
            vectors.of(photo.jpeg)

        def keep(done: int, total: int) -> None:
            vectors.keep(done)
            progress(done, total)

        return media.install_gallery(
            config.galleries, name, source, replace=replace, look=look, progress=keep
        )
