"""Making the zip of a knowledge. All of it blocks, so servers call it on a thread."""

import io
import os
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import media
from bot.store import Store, collections

# Telegram lets a bot download 20 MB, so a part must be able to come back.
PART_BYTES = 19 * 10**6


def file_name(part: int = 1, parts: int = 1, stem: str = "tutee") -> str:
    which = f"-part-{part}-of-{parts}" if parts > 1 else ""
    return f"{stem}-{time.strftime('%Y-%m-%d')}{which}.zip"


def save(
    store: Store,
    knowledge: int,
    path: Path,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> None:
    """Write the whole of it."""
    with new_file(path) as file:
        media.write_zip(collections.read(store, knowledge), file, progress=progress)


@contextmanager
def new_file(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that appears complete or not at all."""
    with tempfile.TemporaryDirectory(prefix=".", dir=path.parent) as scratch:
        Path(scratch, "new").touch(mode=0o600)
        with Path(scratch, "new").open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        Path(scratch, "new").replace(path)


def plan(store: Store, knowledge: int) -> list[list[int]]:
    """The photos of each part."""
    parts = media.split(collections.read(store, knowledge), PART_BYTES)
    return [[item.id for item in part] for part in parts]


def part(store: Store, knowledge: int, planned: Sequence[Sequence[int]], number: int) -> bytes:
    """A planned part, counting from 1, less whatever has been forgotten since."""
    collection, wanted = collections.read(store, knowledge), set(planned[number - 1])
    items = [item for item in collection.items if item.id in wanted]
    file = io.BytesIO()
    media.write_zip(collection, file, items, (number, len(planned)))
    return file.getvalue()
