"""Installing a gallery together with its vectors, so that no lesson has to wait for them."""

from contextlib import closing
from pathlib import Path
from queue import SimpleQueue

import numpy as np

import media
from bot.activities.lesson import queries
from bot.config import Config
from bot.encoders import load_preset_encoder
from bot.store import Store

# Vectors a commit. An install that is cut short need not encode those again.
_BATCH = 64


def install(
    config: Config, name: str, source: Path, replace: bool, progress: media.Progress
) -> media.Installed:
    """Raises `media.GalleryError`, where it can before the wait for the encoder."""
    found = media.check_gallery(config.galleries, name, source, replace)
    with closing(Store(config.database)) as store:
        encoder = load_preset_encoder(config).for_pairs(sum(map(len, found.classes.values())))
        new: SimpleQueue[tuple[str, np.ndarray]] = SimpleQueue()

        def encode(photo: media.Photo) -> None:
            if queries.gallery_vector(store.db, encoder.name, photo.digest) is None:
                new.put((photo.digest, encoder.encode([photo.image])[0]))

        def keep(done: int, total: int) -> None:
            if done % _BATCH == 0 or done == total:
                vectors = dict(new.get() for _ in range(new.qsize()))
                with store.transaction() as db:
                    queries.keep_gallery_vectors(db, encoder.name, vectors)
            progress(done, total)

        return media.install_gallery(
            config.galleries, name, source, replace=replace, look=encode, progress=keep
        )
