"""The trained network in numpy, and its file."""

import zipfile
import zlib
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

import numpy as np

from policies.imitation.state import FEATURES, prior

HIDDEN = 48
# Raise this when a feature of the state changes its meaning.
FORMAT = 1
# Each layer is a matrix whose last row is the bias.
SHAPES = ((FEATURES + 1, HIDDEN), (HIDDEN + 1, HIDDEN), (HIDDEN + 1, 1))
MOST_BYTES = 1_000_000


class Scorer:
    """Two hidden layers, shared by all the candidates."""

    def __init__(self, layers: Sequence[np.ndarray]) -> None:
        self.layers = [np.array(layer, np.float32) for layer in layers]

    def __call__(self, states: np.ndarray) -> np.ndarray:
        """Each candidate's log odds of being the oracle's choice."""
        hidden = states
        for layer in self.layers[:-1]:
            hidden = np.maximum(hidden @ layer[:-1] + layer[-1], 0)
        return prior(states) + hidden @ self.layers[-1][:-1, 0] + self.layers[-1][-1, 0]

    def to_bytes(self) -> bytes:
        """The contents of an .npz file. Equal weights give equal bytes."""
        file = BytesIO()
        np.savez(file, *self.layers, format=FORMAT)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, contents: bytes) -> "Scorer":
        """Raises ValueError, with the reason, for anything but what `to_bytes` wrote."""
        try:
            with zipfile.ZipFile(BytesIO(contents)) as archive:
                if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                    raise ValueError("too large")
            with np.load(BytesIO(contents)) as stored:
                version = int(stored["format"])
                scorer = cls([stored[f"arr_{index}"] for index in range(len(SHAPES))])
        except (zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError) as error:
            raise ValueError("It is not a policy that `tutee policy train` wrote.") from error
        if version != FORMAT or tuple(layer.shape for layer in scorer.layers) != SHAPES:
            raise ValueError("It was trained by another version of Tutee. Train it again.")
        if not all(np.isfinite(layer).all() for layer in scorer.layers):
            raise ValueError("Some of its weights are not numbers. Train it again.")
        return scorer

    def save(self, path: Path) -> None:
        path.write_bytes(self.to_bytes())

    @classmethod
    def load(cls, path: Path) -> "Scorer":
        with path.open("rb") as file:
            return cls.from_bytes(file.read(MOST_BYTES))
