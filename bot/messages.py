"""The one incoming type and the one reply type that every channel speaks."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import IO, Any, Literal

MAX_TEXT = 4096
MAX_PHOTOS = 500

Act = Literal[
    "acknowledge",
    "answer",
    "label_query",
    "confirmation_query",
    "demonstration_query",
    "lesson_question",
    "lesson_result",
    "refuse",
    "say",
]


@dataclass(frozen=True)
class Address:
    """Who is speaking and where, in the channel's own ids."""

    channel: str
    chat: str
    person: str


#: The browser's one chat.
OWNER = Address("web", "owner", "owner")


@dataclass(frozen=True)
class Attachment:
    """A file that should be a photo. It is fetched only when its turn comes."""

    #: Raises `media.PhotoError`, with the reason to give, if the file cannot be had.
    fetch: Callable[[], Awaitable[bytes | Path]]
    caption: str = ""
    #: The file's name, used only to say which one was refused.
    name: str = ""
    #: The channel's id of the message that carried it, so that a later reply can point here.
    ref: str | None = None

    @classmethod
    def of(cls, source: bytes | Path, caption: str = "", name: str = "") -> "Attachment":
        async def fetch() -> bytes | Path:
            return source

        return cls(fetch, caption, name)


@dataclass(frozen=True)
class Bundle:
    """A zip or a folder to import. It is fetched only when its turn comes."""

    #: Raises `media.PhotoError`, as an attachment's does.
    fetch: Callable[[], Awaitable[bytes | Path | IO[bytes]]]
    name: str
    #: Told how many of its photos have been reached, and of how many.
    progress: Callable[[int, int], None] = field(default=lambda done, total: None)

    @classmethod
    def of(
        cls,
        source: bytes | Path | IO[bytes],
        name: str,
        progress: Callable[[int, int], None] = lambda done, total: None,
    ) -> "Bundle":
        async def fetch() -> bytes | Path | IO[bytes]:
            return source

        return cls(fetch, name, progress)


@dataclass(frozen=True)
class Incoming:
    """One message: words, photos, both, things to import, or the press of a button."""

    address: Address
    text: str = ""
    photos: tuple[Attachment, ...] = ()
    press: str | None = None
    #: Ids of earlier photos that this message is about. It is refused if none is this chat's.
    about: tuple[int, ...] = ()
    #: The `ref` of the message that this one replies to.
    reply_to: str | None = None
    #: What came instead of words or photos, such as "sticker".
    unsupported: str | None = None
    #: Inbox rows that this turn's commit marks as handled.
    receipts: tuple[int, ...] = ()
    #: Where the channel wants the replies sent. If set, they wait in the outbox with it.
    route: dict[str, Any] | None = None
    imports: tuple[Bundle, ...] = ()
    #: In a group, asks whether the sender is one of its admins; None if that cannot be found out.
    #: Without it, they may do anything.
    is_admin: Callable[[], Awaitable[bool | None]] | None = None
    #: In a study, the numbers of the gallery's photos that it shows.
    picks: tuple[int, ...] = ()

    def with_zips_as_imports(self) -> "Incoming":
        """By name, not by content: an office document is a zip with pictures in folders too."""
        zips = [file for file in self.photos if file.name.lower().endswith(".zip")]
        photos = tuple(file for file in self.photos if file not in zips)
        imports = (*self.imports, *(Bundle(file.fetch, file.name) for file in zips))
        # Words beside a zip are about the zip, and must not name some earlier photo.
        text = "" if imports and not photos else self.text
        return replace(self, text=text, photos=photos, imports=imports)


@dataclass(frozen=True)
class Button:
    id: str
    text: str


@dataclass(frozen=True)
class Reply:
    """A dialogue act with its data. `text` is plain text, never markup."""

    act: Act
    text: str
    concept: str | None = None
    #: The photos that it shows or asks about.
    photos: tuple[int, ...] = ()
    #: Whether to draw `photos`. False where the person has only just sent them.
    show: bool = False
    #: A number to draw on each of `photos`, where the text refers to them by number.
    numbers: tuple[int, ...] = ()
    #: The one that agrees or goes ahead comes first.
    buttons: tuple[Button, ...] = ()
    #: Fields that only some acts have: `ranking`, `verdict`, `concepts`, `confidence`.
    #: With `export`, the channel is to deliver the chat's knowledge as a zip, or with
    #: `personal` too, the person's own data.
    details: dict[str, Any] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        fields = asdict(self)
        return {**fields.pop("details"), **fields}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Reply":
        rest = dict(data)
        return cls(
            act=rest.pop("act"),
            text=rest.pop("text"),
            concept=rest.pop("concept"),
            photos=tuple(rest.pop("photos")),
            show=rest.pop("show"),
            numbers=tuple(rest.pop("numbers")),
            buttons=tuple(Button(**button) for button in rest.pop("buttons")),
            details=rest,
        )


@dataclass(frozen=True)
class Outcome:
    """A committed turn."""

    turn: int
    intent: str | None
    #: The ids given to the photos just sent, less any that were refused.
    photos: tuple[int, ...]
    replies: tuple[Reply, ...]

    @property
    def erased(self) -> bool:
        """Whether it erased the speaker. Then neither it nor its replies are stored anywhere."""
        return any(reply.details.get("erased") for reply in self.replies)

    def to_json(self) -> dict[str, Any]:
        return {
            "intent": self.intent,
            "photos": list(self.photos),
            "replies": [reply.to_json() for reply in self.replies],
        }


_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """For a terminal: a name must not be able to move the cursor or retitle the window."""
    return _CONTROLS.sub("", text)
