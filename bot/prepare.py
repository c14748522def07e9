"""The slow half of a turn: download, decode, encode and read. It writes nothing."""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from bot.commands import read_command
from bot.imports import Staged
from bot.messages import MAX_PHOTOS, MAX_TEXT, Attachment, Incoming
from bot.privacy import is_about_their_data
from learner import Encoder
from media import PhotoError, read_photo
from nlu import Mention, Reading
from nlu.language import Language

T = TypeVar("T")

# Looser than a real code, so that one cut short is called dead and not taken for a name.
_SHARE_CODE = re.compile(r"\bshare-[0-9a-f]{8,}", re.IGNORECASE)
_TO_STUDY = re.compile(r"^/(teach|quiz)\b|^(please )?(teach|quiz) me\b", re.IGNORECASE)


@dataclass(frozen=True)
class Seen:
    """A photo that was read. Its pixels have been let go."""

    digest: str
    jpeg: bytes
    vector: np.ndarray


@dataclass
class Prepared:
    #: For each attachment, the photo or the reason for refusing it.
    photos: list[Seen | PhotoError] = field(default_factory=list)
    #: What was said, each with the index of the one attachment it captions, or None for all.
    readings: list[tuple[Reading, int | None]] = field(default_factory=list)
    #: A response and its values, if the whole message is refused.
    refusal: tuple[str, dict[str, Any]] | None = None
    #: What an import brings.
    staged: Staged | None = None
    #: What went wrong, if the refusal is an apology.
    failure: str | None = None


@dataclass(frozen=True)
class Senses:
    """What a chat's photos and words are taken in with. Both may block."""

    see: Callable[[bytes | Path], Seen]
    read: Callable[[str, str], list[Reading]]


def see(encoder: Encoder, source: bytes | Path) -> Seen:
    photo = read_photo(source)
    return Seen(photo.digest, photo.jpeg, encoder.encode([photo.image])[0])


def read(language: Language, text: str, expecting: str) -> list[Reading]:
    # Alone, in a link, after /start, or in the whole message that gave it.
    if code := _SHARE_CODE.search(text):
        if asked := _TO_STUDY.search(text):
            form = "quiz" if "quiz" in asked[0].lower() else ""
            return [Reading("lesson", code[0].lower(), form, mentions=(Mention(code[0].lower()),))]
        return [Reading("receive", code[0].lower())]
    command = read_command(text)
    if not command and expecting != "caption" and is_about_their_data(text):
        return [Reading("privacy", text)]
    return [command] if command else language.read_all(text, expecting)


class Preparer:
    def __init__(self) -> None:
        # A chat queues one photo at a time, so chats take turns. Text has a lane of its own.
        self._eyes = ThreadPoolExecutor(2, "photo")
        self._ears = ThreadPoolExecutor(1, "text")

    async def prepare(self, message: Incoming, expecting: str, senses: Senses) -> Prepared:
        texts = _texts(message)
        if len(message.photos) > MAX_PHOTOS:
            values = {"count": len(message.photos), "limit": MAX_PHOTOS}
            return Prepared(refusal=("too_many_photos", values))
        if (length := max((len(text) for text, _ in texts), default=0)) > MAX_TEXT:
            return Prepared(refusal=("too_long", {"length": length, "limit": MAX_TEXT}))
        # Words that come with a photo are about it, whatever Tutee last asked.
        context = "caption" if message.photos or message.about or message.reply_to else expecting
        reading = _run(self._ears, _read_all, senses, texts, context)
        if not message.photos:
            return Prepared([], await reading)
        return Prepared(*await asyncio.gather(self._see_all(senses, message.photos), reading))

    async def intents(self, text: str, expecting: str, senses: Senses) -> set[str]:
        readings = await _run(self._ears, senses.read, text[:MAX_TEXT], expecting)
        return {reading.intent for reading in readings}

    async def in_turn(self, job: Callable[..., T], *args: Any) -> T:
        """Run one photo's worth of work, taking turns with the other chats."""
        return await _run(self._eyes, job, *args)

    def close(self) -> None:
        self._eyes.shutdown()
        self._ears.shutdown()

    async def _see_all(
        self, senses: Senses, attachments: tuple[Attachment, ...]
    ) -> list[Seen | PhotoError]:
        photos: list[Seen | PhotoError] = []
        for attachment in attachments:
            try:
                photos.append(await _run(self._eyes, senses.see, await attachment.fetch()))
            except PhotoError as error:
                photos.append(error)
        return photos


def _read_all(
    senses: Senses, texts: list[tuple[str, int | None]], expecting: str
) -> list[tuple[Reading, int | None]]:
    return [(reading, at) for text, at in texts for reading in senses.read(text, expecting)]


def _texts(message: Incoming) -> list[tuple[str, int | None]]:
    """The message's words. Those that caption no one photo are for all the others."""
    text = message.text.strip()
    captions = [(a.caption.strip(), at) for at, a in enumerate(message.photos) if a.caption.strip()]
    return [*captions, *([(text, None)] if text else [])]


async def _run(lane: ThreadPoolExecutor, job: Callable[..., T], *args: Any) -> T:
    return await asyncio.get_running_loop().run_in_executor(lane, job, *args)
