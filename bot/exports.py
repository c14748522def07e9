"""Making the zip of a knowledge. All of it blocks, so servers call it on a thread."""

import io
import time
from collections.abc import Sequence
from pathlib import Path

import media
from bot.files import new_file
from bot.store import Store, collections

# Telegram lets a bot download 20 MB, so a part must be able to come back.
PART_BYTES = 19 * 10**6


def file_name(part: int = 1, parts: int = 1, stem: str = "tutee") -> str:
    which = f"-part-{part}-of-{parts}" if parts > 1 else ""
    return f"{stem}-{time.strftime('%Y-%m-%d')}{which}.zip"


def save(
    store: Store, knowledge: int, path: Path, progress: media.Progress = media.no_progress
) -> None:
    """Write the whole of it."""
    with new_file(path) as file:
        media.write_zip(collections.read(store, knowledge), file, progress=progress)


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
