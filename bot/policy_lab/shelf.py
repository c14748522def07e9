"""Arrays kept on disk under a hash of what they were computed from."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bot.files import new_file, writing


@dataclass(frozen=True)
class Shelf:
    """A file an array, so that whatever was finished outlives an interruption."""

    folder: Path

    def get(self, key: str) -> np.ndarray | None:
        """None if it is missing or damaged: either way it has to be computed."""
        try:
            return np.load(self.folder / f"{key}.npy")
        except (OSError, ValueError, EOFError):
            return None

    def put(self, key: str, array: np.ndarray) -> None:
        with writing(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            with new_file(self.folder / f"{key}.npy", sync=False) as file:
                np.save(file, array)

    def kept(self, key: str, compute: Callable[[], np.ndarray]) -> np.ndarray:
        if (array := self.get(key)) is None:
            self.put(key, array := compute())
        return array
