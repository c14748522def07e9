"""The other side: simulated people, and what they see of the bot."""

import io
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from PIL import Image

from tests.fake_telegram.faults import Json

if TYPE_CHECKING:
    from tests.fake_telegram.telegram import FakeTelegram


@dataclass
class Sent:
    """A message from the bot, as it now stands."""

    message: Json
    #: The parameters that it was sent with.
    request: Json
    at: float = field(default_factory=time.monotonic)

    @property
    def text(self) -> str:
        return self.message.get("text") or self.message.get("caption", "")

    @property
    def photo(self) -> bytes | None:
        return self.request.get("photo")

    @property
    def document(self) -> bytes | None:
        return self.request.get("document")

    @property
    def buttons(self) -> list[Json]:
        rows = self.message.get("reply_markup", {}).get("inline_keyboard", [])
        return [button for row in rows for button in row]


class Chat:
    """Each `send` takes further fields of a Message, `by` (a user id) and `reply_to`."""

    def __init__(self, telegram: "FakeTelegram", id: int, kind: str, member: int) -> None:
        self.id = id
        self.kind = kind
        #: Who speaks, unless `by` says otherwise.
        self.member = member
        self.blocked = False
        self.migrated_to: int | None = None
        #: Whether the bot gets only the group's messages that are meant for it.
        self.privacy = False
        self.admins: set[int] = set()
        self.topics: set[int] = set()
        self.sent: list[Sent] = []
        #: Everyone's messages, by id.
        self.messages: dict[int, Json] = {}
        self._telegram = telegram
        self._read = 0

    def send(self, text: str, **fields: Any) -> Json:
        return self.send_other(text=text, **fields)

    def send_photo(self, jpeg: bytes, caption: str = "", **fields: Any) -> Json:
        return self.send_other(photo=self.sizes(jpeg), caption=caption or None, **fields)

    def send_file(
        self, data: bytes, name: str, caption: str = "", state_size: bool = True, **fields: Any
    ) -> Json:
        document = self._telegram.store_file(data) | {"file_name": name}
        if not state_size:
            del document["file_size"]
        return self.send_other(document=document, caption=caption or None, **fields)

    def send_album(
        self, jpegs: Sequence[bytes], captions: Sequence[str] = (), album: str | None = None
    ) -> list[Json]:
        """Pass the same `album` again to send latecomers."""
        album = album or str(self._telegram.new_id())
        padded = [*captions, *[""] * len(jpegs)]
        with self._telegram.changed:
            return [
                self.send_photo(jpeg, caption, media_group_id=album)
                for jpeg, caption in zip(jpegs, padded, strict=False)
            ]

    def send_other(
        self, by: int | None = None, reply_to: Json | Sent | None = None, **fields: Any
    ) -> Json:
        if reply_to is not None:
            quoted = reply_to.message if isinstance(reply_to, Sent) else reply_to
            fields["reply_to_message"] = {
                key: value for key, value in quoted.items() if key != "reply_to_message"
            }
        with self._telegram.changed:
            message = self.add(user(by or self.member), fields)
            if self._reaches_bot(message):
                self._telegram.push({"message": message})
        return message

    def edit(self, message: Json, **fields: Any) -> None:
        message.update(fields, edit_date=int(time.time()))
        if self._reaches_bot(message):
            self._telegram.push({"edited_message": message})

    def set_bot_status(self, old: str, new: str) -> None:
        """Add the bot ("left" to "member"), or block or remove it ("member" to "kicked")."""
        self.blocked = new != "member"
        before, after = (
            {"status": status, "user": self._telegram.me}
            | ({"until_date": 0} if status == "kicked" else {})
            for status in (old, new)
        )
        change = {
            "chat": {"id": self.id, "type": self.kind},
            "from": user(self.member),
            "date": int(time.time()),
            "old_chat_member": before,
            "new_chat_member": after,
        }
        self._telegram.push({"my_chat_member": change})

    def join(self, link: str, by: int | None = None) -> Sent:
        """Open an invite link and agree to what the bot asks. Returns its welcome."""
        start = "/start" if self.kind == "private" else f"/start@{self._telegram.username}"
        request = self.ask(f"{start} {link.rpartition('=')[2]}", by=by)
        self.press(request, request.buttons[0], by)
        return self.next()

    def press(self, sent: Sent, button: Json, by: int | None = None) -> str:
        """Press a button, even one that has since been removed. Returns the query's id."""
        query = {
            "id": str(self._telegram.new_id()),
            "from": user(by or self.member),
            "chat_instance": str(self.id),
            "message": sent.message,
            "data": button["callback_data"],
        }
        self._telegram.push({"callback_query": query})
        return str(query["id"])

    def next(self, timeout: float = 30) -> Sent:
        """Wait for the bot's next unread message."""
        self._telegram.wait_for(lambda: len(self.sent) > self._read, timeout)
        self._read += 1
        return self.sent[self._read - 1]

    def ask(self, text: str, **fields: Any) -> Sent:
        self.send(text, **fields)
        return self.next()

    def add(self, sender: Json, fields: Json) -> Json:
        message: Json = {
            "message_id": self._telegram.new_id(),
            "date": int(time.time()),
            "chat": {"id": self.id, "type": self.kind},
            "from": sender,
        } | {name: value for name, value in fields.items() if value is not None}
        self.messages[message["message_id"]] = message
        return message

    def _reaches_bot(self, message: Json) -> bool:
        if not self.privacy or not message.keys() & {"text", "photo", "document", "sticker"}:
            return True
        if message.get("reply_to_message", {}).get("from") == self._telegram.me:
            return True
        # A bare command goes to the last bot that spoke. A mention alone is not enough.
        command = re.match(r"/\w+(?:@(\w+))?", message.get("text", ""))
        if command and command[1]:
            return command[1].lower() == self._telegram.username
        return bool(command and self.sent)

    def sizes(self, jpeg: bytes) -> list[Json]:
        """The picture between two thumbnails, since Telegram promises no order.

        The thumbnails are not pictures, so a bot that takes one is found out.
        """
        width, height = Image.open(io.BytesIO(jpeg)).size
        full = self._telegram.store_file(jpeg) | {"width": width, "height": height}
        small = self._telegram.store_file(b"thumbnail") | {"width": 1, "height": 1}
        return [small, full, small]


def user(id: int) -> Json:
    return {"id": id, "is_bot": False, "first_name": f"Simulated {id}"}
