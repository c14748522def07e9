"""From one raw update to the few facts that a turn needs.

Only the fields we use are read, so that what later versions of the Bot API add cannot break it.
"""

import logging
import re
from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Any

from bot.messages import Address
from bot.store import participants

Json = dict[str, Any]

CHANNEL = "telegram"

# What a person can send that is neither words nor a picture, and what to call it.
# A venue also has a location, and an animation a document, so the order counts.
OTHER_KINDS = {
    "animation": "animation",
    "sticker": "sticker",
    "video": "video",
    "video_note": "video",
    "voice": "voice message",
    "audio": "audio file",
    "contact": "contact",
    "venue": "location",
    "location": "location",
    "poll": "poll",
    "dice": "dice roll",
    "game": "game",
    "story": "story",
    "checklist": "checklist",
    "paid_media": "paid post",
    "rich_message": "rich message",
    "invoice": "invoice",
    "giveaway": "giveaway",
}
UNKNOWN_KIND = "one that is new to me"
# The fields of service messages, such as someone joining, which nobody expects an answer to.
# Most are named for what happened, and so will the ones that Telegram adds be.
_SERVICE = re.compile(
    r"(new|left|delete)_chat_\w+|\w+_[a-z]+ed|\w+_(left|set|sent|done|hidden|unhidden|paid)"
    r"|\w*(payment|gift)|pinned_message|connected_website|giveaway_winners|(passport|web_app)_data"
)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Me:
    """The bot, as others address it."""

    id: int
    username: str
    commands: Container[str]

    @property
    def source(self) -> str:
        return f"telegram:{self.id}"

    def ref(self, chat: int, message: int) -> str:
        # Message ids start again under another token, and when a group becomes a supergroup.
        return f"{self.id}:{chat}:{message}"


@dataclass(frozen=True)
class Picture:
    file_id: str
    size: int | None
    name: str = ""
    #: The same for every `file_id` that this picture has.
    key: str = ""


@dataclass(frozen=True)
class Press:
    query: str
    button: str


@dataclass(frozen=True)
class Move:
    """A group has become a supergroup."""

    old: int
    new: int


@dataclass(frozen=True)
class Membership:
    """The bot was added to a chat or unblocked, or else removed or blocked."""

    chat: int
    group: bool
    present: bool


@dataclass(frozen=True)
class Event:
    """A message, or the press of a button under one. The inbox holds this, and no more."""

    chat: int
    person: int
    message: int
    group: bool
    thread: int | None
    #: False for what the members of a group say to each other.
    addressed: bool = True
    #: The text, or the picture's caption.
    text: str = ""
    picture: Picture | None = None
    album: str | None = None
    press: Press | None = None
    unsupported: str | None = None
    reply_to: int | None = None
    #: The picture in the message replied to, if the same person sent it.
    quoted: Picture | None = None
    #: When it was sent. Telegram does not say that of a press.
    date: int = 0
    #: Whether it is a new text for a message that came before.
    edited: bool = False
    #: The sender's address in the study that this belongs to.
    participant: str | None = None

    @property
    def address(self) -> Address:
        if self.participant:
            return Address(participants.CHANNEL, self.participant, self.participant)
        return Address(CHANNEL, str(self.chat), str(self.person))

    @property
    def anonymous(self) -> bool:
        """Whether it was sent in the name of a group or a channel, whose ids are negative."""
        return self.person < 0

    @property
    def command(self) -> str | None:
        words = self.text.lower().split() if self.text.startswith("/") and not self.picture else ()
        return words[0][1:] if words else None

    @property
    def is_bare_photo(self) -> bool:
        return bool(self.picture and self.addressed and not (self.text or self.edited))

    @property
    def item(self) -> Json:
        """What the latecomers of its album need to know of it."""
        picture = vars(self.picture) if self.picture else None
        return {"message": self.message, "caption": self.text, "picture": picture}

    @classmethod
    def from_json(cls, data: Json) -> "Event":
        """The inverse of `dataclasses.asdict`."""
        nested = {"picture": Picture, "quoted": Picture, "press": Press}
        return cls(**data | {key: kind(**data[key]) for key, kind in nested.items() if data[key]})


def read(update: Json, me: Me) -> Event | Move | Membership | None:
    """What an update tells us, or None if it is no concern of ours."""
    try:
        if "callback_query" in update:
            return _press(update["callback_query"])
        if "message" in update:
            return _move(update["message"]) or _message(update["message"], me)
        if "edited_message" in update:
            event = _message(update["edited_message"], me, edited=True)
            return replace(event, edited=True) if event and not event.unsupported else None
        if "my_chat_member" in update:
            return _membership(update["my_chat_member"])
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        logger.warning("Skipped update %s, which is malformed: %r", update["update_id"], error)
    return None


def _move(message: Json) -> Move | None:
    here = int(message["chat"]["id"])
    old, new = (int(message.get(f"migrate_{way}_chat_id", here)) for way in ("from", "to"))
    return Move(old, new) if old != new else None


def _membership(change: Json) -> Membership | None:
    before, now = (
        member["status"] not in ("left", "kicked") and member.get("is_member", True)
        for member in (change["old_chat_member"], change["new_chat_member"])
    )
    if before == now or change["chat"]["type"] == "channel":
        return None
    return Membership(int(change["chat"]["id"]), change["chat"]["type"] != "private", now)


def _press(query: Json) -> Event | None:
    # Only buttons under inline-mode messages come without one, and we send none of those.
    if "message" not in query:
        return None
    press = Press(query["id"], query.get("data", ""))
    return Event(**_place(query["message"]), person=int(query["from"]["id"]), press=press)


def _message(message: Json, me: Me, edited: bool = False) -> Event | None:
    if message.get("is_automatic_forward"):
        return None
    place, person = _place(message), _sender(message)
    unsupported = next((name for key, name in OTHER_KINDS.items() if key in message), None)
    picture = _picture(message)
    text, named = _words(message.get("text") or message.get("caption") or "", me)
    if not (unsupported or picture or "text" in message):
        if any(map(_SERVICE.fullmatch, message)):
            return None
        unsupported = UNKNOWN_KIND

    replied = message.get("reply_to_message", {})
    # Every message in a topic counts as a reply to the one that opened it.
    if "forum_topic_created" in replied:
        replied = {}
    author = _sender(replied) if replied.keys() & {"from", "sender_chat"} else None
    addressed = not place["group"] or (author == me.id if named is None else named)
    # An edit need not name us again. It counts only if the message that it edits was ours.
    addressed = addressed or edited
    album = message.get("media_group_id")
    # An album's caption may address us from any of its items, so each must wait for the rest.
    if not (addressed or album):
        return None
    quoted = _picture(replied) if author == person and not text.startswith("/") else None
    # A file has been imported or refused already, unless it was sent past us to a group.
    if quoted and quoted.name and (not place["group"] or quoted.name.lower().endswith(".zip")):
        quoted = None
    return Event(
        **place,
        person=person,
        addressed=addressed,
        text=text,
        picture=picture,
        album=f"{place['chat']}:{person}:{album}" if album else None,
        unsupported=unsupported,
        reply_to=replied.get("message_id"),
        quoted=quoted,
        date=int(message.get("edit_date") or message.get("date", 0)),
    )


def _place(message: Json) -> Json:
    # A reply in a forum's General topic has a thread id too, which Telegram refuses to take back.
    thread = message.get("message_thread_id") if message.get("is_topic_message") else None
    return {
        "chat": int(message["chat"]["id"]),
        "message": int(message["message_id"]),
        "group": message["chat"]["type"] != "private",
        "thread": thread,
    }


def _sender(message: Json) -> int:
    # For anonymous admins and channels, `from` is one stand-in account that they all share.
    return int((message.get("sender_chat") or message["from"])["id"])


def _picture(message: Json) -> Picture | None:
    if sizes := message.get("photo"):
        largest = max(sizes, key=lambda size: size["width"] * size["height"])
        return _file(largest)
    if "document" in message and "animation" not in message:
        # Its name and type are only the sender's claim. The bytes will say what it is.
        return _file(message["document"])
    return None


def _file(file: Json) -> Picture:
    name, key = file.get("file_name", ""), file.get("file_unique_id", "")
    return Picture(file["file_id"], file.get("file_size"), name, key)


def _words(text: str, me: Me) -> tuple[str, bool | None]:
    """The text without our name, and whether it is for us (None if it does not say)."""
    if command := re.match(r"/(\w+)(?:@(\w+))?", text, re.ASCII):
        name, target = command.groups()
        if target is None:
            if name.lower() in me.commands:
                return text, True
        elif target.lower() == me.username.lower():
            return f"/{name}{text[command.end() :]}", True
        else:
            return text, False
    mention = rf"(?<![\w@/])@{re.escape(me.username)}\b[,:]? *"
    rest, mentions = re.subn(mention, "", text, flags=re.IGNORECASE)
    return rest.strip(), True if mentions else None
