"""The methods that the fake serves, with the limits that the manual gives only in prose."""

import io
import math
import re
import time
from collections import defaultdict, deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PIL import Image

from tests.fake_telegram.chats import Chat, Sent, user
from tests.fake_telegram.faults import Json, Refusal, Violation, require

if TYPE_CHECKING:
    from tests.fake_telegram.telegram import FakeTelegram

MAX_DOWNLOAD = 20 * 1024 * 1024
MAX_UPLOAD = 10 * 1024 * 1024
MAX_DOCUMENT = 50 * 1024 * 1024
MESSAGE_SECONDS = 24 * 3600
PRESS_SECONDS = 150


class Methods:
    """Each is called with the fake's lock held."""

    def __init__(self, telegram: "FakeTelegram") -> None:
        self._telegram = telegram
        self._polls = 0
        self._sends: dict[object, deque[float]] = defaultdict(deque)
        self.by_name: dict[str, Callable[[Json], Any]] = {
            "getMe": lambda _: telegram.me,
            "getUpdates": self._get_updates,
            "deleteWebhook": self._delete_webhook,
            "getChatAdministrators": self._get_chat_administrators,
            "getFile": self._get_file,
            "sendMessage": self._send_message,
            "sendPhoto": self._send_photo,
            "sendDocument": self._send_document,
            "sendChatAction": self._send_chat_action,
            "answerCallbackQuery": self._answer_callback_query,
            "editMessageReplyMarkup": self._edit_message_reply_markup,
            "setMyCommands": self._set_my_commands,
        }

    def _get_updates(self, given: Json) -> list[Json]:
        telegram = self._telegram
        if telegram.webhook:
            raise Refusal(409, "can't use getUpdates method while webhook is active")
        limit = given.get("limit", 100)
        require(1 <= limit <= 100, "limit must be from 1 to 100")
        telegram.allowed_updates = given.get("allowed_updates", telegram.allowed_updates)
        offset, now = given.get("offset", 0), time.monotonic()
        telegram.unconfirmed = [
            (at, update)
            for at, update in telegram.unconfirmed
            if update["update_id"] >= offset
            and now - at < (PRESS_SECONDS if "callback_query" in update else MESSAGE_SECONDS)
        ]
        self._polls = this = self._polls + 1
        telegram.changed.notify_all()
        telegram.changed.wait_for(
            lambda: telegram.unconfirmed or self._polls != this or telegram.closed,
            min(given.get("timeout", 0), 50),
        )
        if self._polls != this:
            raise Refusal(409, "terminated by other getUpdates request")
        return [update for _, update in telegram.unconfirmed[:limit]]

    def _delete_webhook(self, given: Json) -> bool:
        self._telegram.webhook = False
        if given.get("drop_pending_updates"):
            self._telegram.unconfirmed = []
        return True

    def _get_chat_administrators(self, given: Json) -> list[Json]:
        chat = self._chat(given)
        require(chat.kind != "private", "there are no administrators in the private chat")
        return [
            {"status": "creator", "user": user(id), "is_anonymous": False} for id in chat.admins
        ]

    def _get_file(self, given: Json) -> Json:
        file_id = given["file_id"]
        require(file_id in self._telegram.files, "invalid file_id")
        size = len(self._telegram.files[file_id])
        if size > MAX_DOWNLOAD:
            raise Refusal(400, "file is too big")
        path = f"files/{self._telegram.new_id()}"
        self._telegram.links[path] = file_id
        return {"file_id": file_id, "file_unique_id": file_id, "file_size": size, "file_path": path}

    def _send_message(self, given: Json) -> Json:
        require(given["text"].strip(), "message text is empty")
        require(_units(given["text"]) <= 4096, "message is too long")
        return self._post(self._chat(given), given, {"text": given["text"].strip()})

    def _send_photo(self, given: Json) -> Json:
        chat, photo, caption = self._chat(given), given["photo"], given.get("caption", "")
        require(_units(caption) <= 1024, "message caption is too long")
        require(isinstance(photo, bytes), "this fake takes photos only as uploads")
        require(len(photo) <= MAX_UPLOAD, "file is too big for a photo")
        try:
            size = Image.open(io.BytesIO(photo)).size
        except OSError:
            raise Violation(400, "IMAGE_PROCESS_FAILED") from None
        require(sum(size) <= 10_000 and max(size) <= 20 * min(size), "PHOTO_INVALID_DIMENSIONS")
        return self._post(chat, given, {"photo": chat.sizes(photo), "caption": caption or None})

    def _send_document(self, given: Json) -> Json:
        chat, data, caption = self._chat(given), given["document"], given.get("caption", "")
        require(_units(caption) <= 1024, "message caption is too long")
        require(isinstance(data, bytes) and data, "this fake takes documents only as uploads")
        require(len(data) <= MAX_DOCUMENT, "file is too big")
        document = self._telegram.store_file(data)
        return self._post(chat, given, {"document": document, "caption": caption or None})

    def _send_chat_action(self, given: Json) -> bool:
        self._chat(given)
        require(given["action"] in ("typing", "upload_photo"), "wrong parameter action")
        return True

    def _answer_callback_query(self, given: Json) -> bool:
        require(_units(given.get("text", "")) <= 200, "MESSAGE_TOO_LONG")
        if given["callback_query_id"] not in self._telegram.open_queries:
            raise Refusal(400, "query is too old or query ID is invalid")
        self._telegram.open_queries.remove(given["callback_query_id"])
        return True

    def _edit_message_reply_markup(self, given: Json) -> Json:
        message = self._chat(given).messages.get(given["message_id"])
        if message is None:
            raise Refusal(400, "message to edit not found")
        require(message["from"] == self._telegram.me, "message can't be edited")
        markup = _keyboard(given)
        if markup == message.get("reply_markup"):
            raise Refusal(400, "message is not modified")
        message.pop("reply_markup", None)
        message.update({"reply_markup": markup} if markup else {})
        return message

    def _set_my_commands(self, given: Json) -> bool:
        require(len(given["commands"]) <= 100, "BOT_COMMANDS_TOO_MUCH")
        for entry in given["commands"]:
            require(re.fullmatch("[a-z0-9_]{1,32}", entry["command"]), "BOT_COMMAND_INVALID")
            require(1 <= _units(entry["description"]) <= 256, "BOT_COMMAND_DESCRIPTION_INVALID")
        self._telegram.menu = {each["command"]: each["description"] for each in given["commands"]}
        return True

    def _chat(self, given: Json) -> Chat:
        require(given["chat_id"] in self._telegram.chats, "chat not found")
        chat = self._telegram.chats[given["chat_id"]]
        if chat.blocked:
            raise Refusal(403, "bot was blocked by the user")
        if chat.migrated_to:
            raise Refusal(400, "group chat was upgraded", migrate_to_chat_id=chat.migrated_to)
        require(given.get("message_thread_id") in {None, *chat.topics}, "message thread not found")
        return chat

    def _post(self, chat: Chat, given: Json, content: Json) -> Json:
        require("parse_mode" not in given, "this fake does not parse markup")
        reply = given.get("reply_parameters")
        if reply and reply["message_id"] not in chat.messages:
            require(reply.get("allow_sending_without_reply"), "message to be replied not found")
        content["reply_markup"] = _keyboard(given)
        if thread := given.get("message_thread_id"):
            content |= {"message_thread_id": thread, "is_topic_message": True}
        self._count(chat)
        message = chat.add(self._telegram.me, content)
        chat.sent.append(Sent(message, given))
        return message

    def _count(self, chat: Chat) -> None:
        """One message a second in a chat, 20 a minute in a group, 30 a second in all."""
        limits: list[tuple[object, int, int]] = [(chat.id, 1, 1), ("all", 30, 1)]
        if chat.kind != "private":
            limits.append((("group", chat.id), 20, 60))
        now = time.monotonic()
        for key, count, seconds in limits:
            times, span = self._sends[key], seconds * self._telegram.second
            while times and times[0] <= now - span:
                times.popleft()
            if len(times) >= count:
                wait = math.ceil(times[0] + span - now)
                raise Violation(429, f"retry after {wait}", retry_after=wait)
        for key, _, _ in limits:
            self._sends[key].append(now)


def _keyboard(given: Json) -> Json | None:
    rows = given.get("reply_markup", {}).get("inline_keyboard", [])
    for button in (button for row in rows for button in row):
        require(button["text"].strip(), "button text is empty")
        require(1 <= len(button["callback_data"].encode()) <= 64, "BUTTON_DATA_INVALID")
    return {"inline_keyboard": rows} if rows else None


def _units(text: str) -> int:
    return sum(1 + (ord(character) > 0xFFFF) for character in text)
