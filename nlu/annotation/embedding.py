"""Sentence vectors to cluster by."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from nlu.words import split_words

_STEP = 256
# The gist of a long text is in its start, and the encoder's cost grows with the square.
_MAX_WORDS, _MAX_CHARACTERS = 64, 1000


def embed(texts: Sequence[str], cache: Path) -> np.ndarray:
    """A float32 unit row for each text. `cache` is the models' folder."""
    from nlu.encoder import SMALL, TextEncoder

    encoder = TextEncoder(cache / SMALL)
    if not texts:
        return encoder.sentences([[]])[:0]
    rows = [
        encoder.sentences([_words(text) for text in texts[at : at + _STEP]])
        for at in range(0, len(texts), _STEP)
    ]
    return np.concatenate(rows).astype(np.float32)


def spoken_in_full(text: str) -> str:
    """Unlike the bot, which must not obey a quotation, clustering wants to know what it says."""
    return " ".join(word.text if word.quoted else word.spoken for word in split_words(text))


def _words(text: str) -> list[str]:
    return spoken_in_full(text[:_MAX_CHARACTERS]).split()[:_MAX_WORDS]
