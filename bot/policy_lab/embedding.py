"""Vectors of photos and texts, each computed once for its content and its encoder."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
import platformdirs

from bot.config import Config
from bot.encoders import load_preset_encoder
from bot.errors import TuteeError
from bot.policy_lab.shelf import Shelf
from learner import models_folder
from media import read_photo
from media.decode import read_bytes

MAX_WORDS = 128


def cache_folder() -> Path:
    return platformdirs.user_cache_path("tutee") / "vectors"


def photo_embedder(config: Config, folder: Path, photos: int) -> Callable[[Path], np.ndarray]:
    """For that many photos, two at a time. It raises `PhotoError` for one that is unusable."""
    encoder = load_preset_encoder(config).for_pairs(photos)
    shelf = Shelf(folder / encoder.name)

    def embed(path: Path) -> np.ndarray:
        data = read_bytes(path)
        return shelf.kept(_key(data), lambda: encoder.encode([read_photo(data).image])[0])

    return embed


def text_embedder(folder: Path) -> Callable[[str], np.ndarray]:
    from nlu.encoder import MODEL, SMALL, TextEncoder

    model = models_folder() / SMALL
    if not model.exists():
        _fetch_text_encoders()
    weights = hashlib.sha256((model / MODEL).read_bytes()).hexdigest()[:8]
    shelf, encoder = Shelf(folder / f"{SMALL}-{weights}"), cache(lambda: TextEncoder(model))

    def embed(text: str) -> np.ndarray:
        words = text.split()[:MAX_WORDS]
        # One at a time: int8 scales are chosen per batch, so a vector would depend on which
        # texts happened to be missing from the cache.
        return shelf.kept(_key(" ".join(words).encode()), lambda: encoder().sentences([words])[0])

    return embed


def _key(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _fetch_text_encoders() -> None:
    from nlu.fetching import EncodersUnavailable, fetch_encoders

    try:
        fetch_encoders(models_folder())
    except EncodersUnavailable as error:
        raise TuteeError(str(error)) from error
