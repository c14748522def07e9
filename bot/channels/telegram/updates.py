"""From one raw update to the few facts that a turn needs.

Only the fields we use are read, so that what later versions of the Bot API add cannot break it.
"""

import logging
import re
from collections.abc import Container
from dataclasses import dataclass
from typing import Any

from bot.messages import Address

Json = dict[str, Any]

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
}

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


@dataclass(frozen=True)
class Press:
    query: str
    button: str


@dataclass(frozen=True)
class Event:
    """A message, or the press of a button under one."""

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

    @property
    def address(self) -> Address:
        return Address("telegram", str(self.chat), str(self.person))


def read(update: Json, me: Me) -> Event | None:
    """The event in an update, or None if it needs no turn."""
    try:
        if "callback_query" in update:
            return _press(update["callback_query"])
        if "message" in update:
            return _message(update["message"], me)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        logger.warning("Skipped update %s, which is malformed: %r", update["update_id"], error)
    return None


def _press(query: Json) -> Event | None:
    # Only buttons under inline-mode messages come without one, and we send none of those.
    if "message" not in query:
        return None
    press = Press(query["id"], query.get("data", ""))
    return Event(**_place(query["message"]), person=int(query["from"]["id"]), press=press)


def _message(message: Json, me: Me) -> Event | None:
    if message.get("is_automatic_forward"):
        return None
    place, person = _place(message), _sender(message)
    unsupported = next((name for key, name in OTHER_KINDS.items() if key in message), None)
    picture = _picture(message)
    text, named = _words(message.get("text") or message.get("caption") or "", me)
    if not (unsupported or picture or "text" in message):
        return None  # A service message, such as someone joining.

    replied = message.get("reply_to_message", {})
    # Every message in a topic counts as a reply to the one that opened it.
    if "forum_topic_created" in replied:
        replied = {}
    author = _sender(replied) if replied.keys() & {"from", "sender_chat"} else None
    addressed = not place["group"] or (author == me.id if named is None else named)
    album = message.get("media_group_id")
    # An album's caption may address us from any of its items, so each must wait for the rest.
    if not (addressed or album):
        return None
    return Event(
        **place,
        person=person,
        addressed=addressed,
        text=text,
        picture=picture,
        album=f"{place['chat']}:{person}:{album}" if album else None,
        unsupported=unsupported,
        reply_to=replied.get("message_id"),
        quoted=_picture(replied) if author == person else None,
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
        return Picture(largest["file_id"], largest.get("file_size"))
    if "document" in message and "animation" not in message:
        # Its name and type are only the sender's claim. The bytes will say what it is.
        file = message["document"]
        return Picture(file["file_id"], file.get("file_size"), file.get("file_name", ""))
    return None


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
