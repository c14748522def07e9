"""A terminal cannot draw a lesson's pictures, so it names files that hold them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.activities.lesson import pictures
from bot.activities.lesson.records import FIRST_PICTURE
from bot.messages import Address, Reply
from bot.store import Store, identities


class Showcase:
    """A file lasts until its chat's next turn, or until the program ends."""

    def __init__(self) -> None:
        self._on_show: dict[Address, list[Path]] = {}

    @cached_property
    def _folder(self) -> TemporaryDirectory[str]:
        return TemporaryDirectory(prefix="tutee-")

    def show(self, store: Store, address: Address, replies: Sequence[Reply]) -> tuple[Reply, ...]:
        """The replies, with `files` in those that show a lesson's pictures."""
        for file in self._on_show.pop(address, ()):
            file.unlink(missing_ok=True)
        return tuple(self._with_files(store, address, reply) for reply in replies)

    def _with_files(self, store: Store, address: Address, reply: Reply) -> Reply:
        is_lesson = any(photo > FIRST_PICTURE for photo in reply.photos)
        if not (is_lesson and (ids := identities.find(store.db, address))):
            return reply
        files = []
        for photo in reply.photos:
            if jpeg := pictures.jpeg(store, ids.knowledge, photo):
                files.append(Path(self._folder.name, f"{photo}.jpg"))
                files[-1].write_bytes(jpeg)
        self._on_show.setdefault(address, []).extend(files)
        return replace(reply, details=reply.details | {"files": list(map(str, files))})
