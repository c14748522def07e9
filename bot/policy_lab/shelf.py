"""Arrays kept on disk under a hash of what they were computed from."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bot.errors import TuteeError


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
        draft = self.folder / f"{os.getpid()}.partial"
        with writing(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as file:
                np.save(file, array)
            draft.replace(self.folder / f"{key}.npy")


@contextmanager
def writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise TuteeError(f"Cannot write {error.filename or folder}: {error.strerror}.") from error
