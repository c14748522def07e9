"""Writing a collection as a zip, whole or in parts that each stand alone."""

import time
import zipfile
import zlib
from collections.abc import Sequence
from typing import IO

from media.collection import Collection, Item
from media.errors import PhotoError
from media.manifest import UNNAMED, Entry, Manifest, folder_names
from media.parallel import Progress, no_progress

# A photo's two headers, each with its path.
_BYTES_AN_ENTRY = 500


def write_zip(
    collection: Collection,
    file: IO[bytes],
    items: Sequence[Item] | None = None,
    part: tuple[int, int] = (1, 1),
    progress: Progress = no_progress,
) -> None:
    """Write stored photos, one in memory at a time: all, or the `items` of part (n, of)."""
    items = collection.items if items is None else items
    folders = folder_names(collection.concepts)
    written = []
    with zipfile.ZipFile(file, "w") as archive:
        for done, item in enumerate(items, 1):
            try:
                archive.writestr(_entry(_path(item, folders)), item.read())
            except PhotoError:
                continue  # It has been forgotten since the collection was listed.
            written.append(item)
            progress(done, len(items))
        manifest = _manifest(collection, written, folders, part)
        archive.writestr(_entry(manifest.file_name), manifest.to_bytes(), zipfile.ZIP_DEFLATED)


def split(collection: Collection, limit: int) -> list[list[Item]]:
    """The items of each part, such that no part's zip is over `limit` bytes."""
    whole = _manifest(collection, collection.items, folder_names(collection.concepts), (1, 1))
    room = limit - len(zlib.compress(whole.to_bytes())) - _BYTES_AN_ENTRY
    parts: list[list[Item]] = [[]]
    used = 0
    # A concept's photos stay together, so that a part alone teaches whole concepts.
    for item in sorted(collection.items, key=lambda item: (item.name is None, item.name)):
        size = item.size + _BYTES_AN_ENTRY
        if parts[-1] and used + size > room:
            parts.append([])
            used = 0
        parts[-1].append(item)
        used += size
    return parts


def _manifest(
    collection: Collection, items: Sequence[Item], folders: dict[str, str], part: tuple[int, int]
) -> Manifest:
    against: dict[str, list[str]] = {}
    for item in items:
        for name in item.denied:
            against.setdefault(name, []).append(_path(item, folders))
    wanted = {item.name for item in items} | against.keys()
    if part[0] == 1:
        wanted |= collection.concepts.keys() - {item.name for item in collection.items}
    concepts = [
        # Unchecked: whatever was taught must be able to leave.
        Entry.construct(
            name=name,
            article=about.article,
            folder=folders[name],
            facts=about.facts,
            counter_examples=against.get(name, []),
        )
        for name, about in collection.concepts.items()
        if name in wanted
    ]
    routines = collection.routines if part[0] == 1 else []
    return Manifest(part=part[0], parts=part[1], concepts=concepts, routines=routines)


def _path(item: Item, folders: dict[str, str]) -> str:
    return f"{UNNAMED if item.name is None else folders[item.name]}/{item.id:06}.jpg"


def _entry(path: str) -> zipfile.ZipInfo:
    info = zipfile.ZipInfo(path, time.localtime()[:6])
    info.external_attr = 0o100644 << 16
    return info
