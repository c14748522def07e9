"""The fake's state, and the path of a request through its checks and faults."""

import copy
import itertools
import threading
import time
from collections.abc import Callable
from typing import Any

from tests.fake_telegram import spec
from tests.fake_telegram.chats import Chat
from tests.fake_telegram.faults import Fault, Json, Refusal, Violation
from tests.fake_telegram.methods import Methods
from tests.fake_telegram.server import Server


class FakeTelegram:
    """`second` is the unit of its rate limits. With `up` false it starts out unreachable."""

    def __init__(self, second: float = 1, up: bool = True, bot_id: int = 4242) -> None:
        self.second = second
        self.token = f"{bot_id}:made-up_token-for-the-loopback-fake"
        self.username = "fake_tutee_bot"
        self.me = {"id": bot_id, "is_bot": True, "first_name": "Tutee", "username": self.username}
        #: Guards all of the state, and is notified of every change.
        self.changed = threading.Condition()
        #: What the bot did that Telegram would never allow.
        self.violations: list[str] = []
        #: Every request that came with the right token, less any uploaded bytes.
        self.calls: list[tuple[str, Json]] = []
        self.chats: dict[int, Chat] = {}
        self.menu: dict[str, str] = {}
        self.webhook = False
        self.closed = False
        self.next_update_id = 1000
        self.allowed_updates: list[str] = []
        self.unconfirmed: list[tuple[float, Json]] = []
        self.open_queries: set[str] = set()
        self.files: dict[str, bytes] = {}
        self.links: dict[str, str] = {}
        self._ids = itertools.count(100)
        self._faults: list[Fault] = []
        self._methods = Methods(self)
        self._server = Server(self._answer)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        if up:
            self.come_up()

    def __enter__(self) -> "FakeTelegram":
        return self

    def __exit__(self, *error: object) -> None:
        self._server.stop()
        for fault in self._faults:
            fault.release()
        with self.changed:
            self.closed = True
            self.changed.notify_all()

    @property
    def environment(self) -> dict[str, str]:
        """What points a `tutee serve` process here."""
        return {"TELEGRAM_BOT_TOKEN": self.token, "TELEGRAM_API_URL": self.url}

    def private_chat(self, user: int | None = None) -> Chat:
        user = user or self.new_id()
        return self.chats.setdefault(user, Chat(self, user, "private", user))

    def group(self, privacy: bool = True, kind: str = "supergroup") -> Chat:
        """Without `privacy` mode the bot sees every message, as an admin does."""
        id = -self.new_id() - (1_000_000_000_000 if kind == "supergroup" else 0)
        chat = self.chats[id] = Chat(self, id, kind, self.new_id())
        chat.privacy = privacy
        return chat

    def push(self, update: Json, check: bool = True) -> Json:
        """Queue an update, under the next id unless it has its own."""
        with self.changed:
            update = {"update_id": self.next_update_id} | copy.deepcopy(update)
            self.next_update_id = update["update_id"] + 1
            if check:
                spec.check_object("Update", update)
            if "callback_query" in update:
                self.open_queries.add(update["callback_query"]["id"])
            if not self.allowed_updates or update.keys() & self.allowed_updates:
                self.unconfirmed.append((time.monotonic(), update))
                self.changed.notify_all()
        return update

    def inject(self, method: str, status: int | None = None, **details: Any) -> Fault:
        """See `Fault`. A poll that is already waiting is not affected."""
        fault = Fault(method, status, **details)
        self._faults.append(fault)
        return fault

    def go_down(self) -> None:
        """Cut every connection and refuse new ones."""
        self._server.stop()
        self._server = Server(self._answer, self._server.server_port)

    def come_up(self) -> None:
        self._server.start()

    def wait_for(self, condition: Callable[[], object], timeout: float = 30) -> None:
        with self.changed:
            if not self.changed.wait_for(condition, timeout):
                raise TimeoutError(f"Violations: {self.violations}. Last: {self.calls[-3:]}")

    def wait_until_confirmed(self) -> None:
        self.wait_for(lambda: not self.unconfirmed)

    def requests(self, method: str, chat: Chat | None = None) -> list[Json]:
        return [
            given
            for name, given in list(self.calls)
            if name == method and (chat is None or given.get("chat_id") == chat.id)
        ]

    def new_id(self) -> int:
        return next(self._ids)

    def store_file(self, data: bytes) -> Json:
        file_id = f"file-{self.new_id()}"
        self.files[file_id] = data
        return {"file_id": file_id, "file_unique_id": file_id, "file_size": len(data)}

    def _answer(self, path: str, given: Json) -> Any:
        if not path.startswith(("/bot", "/file/bot")):
            raise Refusal(404)
        token, _, method = path.removeprefix("/file").removeprefix("/bot").partition("/")
        if token != self.token:
            raise Refusal(401)
        if path.startswith("/file"):
            method, given = "file", {"path": method}
        fault = self._note(method, given)
        if fault and not fault.after:
            fault.strike()
        result = self._carry_out(method, given)
        if fault and fault.after:
            fault.strike()
        return result

    def _note(self, method: str, given: Json) -> Fault | None:
        with self.changed:
            self.calls.append((method, {k: v for k, v in given.items() if type(v) is not bytes}))
            self.changed.notify_all()
            for fault in self._faults:
                in_chat = fault.chat in (None, given.get("chat_id"))
                if fault.times and fault.method == method and in_chat:
                    fault.times -= 1
                    return fault
        return None

    def _carry_out(self, method: str, given: Json) -> Any:
        with self.changed:
            try:
                if method == "file":
                    if given["path"] not in self.links:
                        raise Refusal(404)
                    return self.files[self.links[given["path"]]]
                if method not in self._methods.by_name:
                    raise Violation(404, "this fake has no such method")
                spec.check_request(method, given)
                try:
                    return copy.deepcopy(self._methods.by_name[method](given))
                except (KeyError, TypeError, AttributeError) as error:
                    raise Violation(400, f"missing or mistyped parameter: {error}") from error
            except Violation as violation:
                self.violations.append(f"{method}: {violation.description}")
                raise
            finally:
                self.changed.notify_all()
