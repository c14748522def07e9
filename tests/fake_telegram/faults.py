"""The ways in which a request can go wrong."""

import threading
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any

Json = dict[str, Any]


class Refusal(Exception):
    """An error answer that a correct bot can meet."""

    def __init__(self, status: int, reason: str = "", **parameters: int) -> None:
        phrase = HTTPStatus(status).phrase
        self.status = status
        self.description = f"{phrase}: {reason}" if reason else phrase
        self.parameters = parameters
        super().__init__(self.description)

    def body(self) -> Json | bytes:
        body = {"ok": False, "error_code": self.status, "description": self.description}
        return body | ({"parameters": self.parameters} if self.parameters else {})


class GatewayError(Refusal):
    def body(self) -> bytes:
        return f"<html><body><h1>{self.description}</h1></body></html>".encode()


class Violation(Refusal):
    """An error answer that only a faulty bot gets. These are recorded, to fail the test."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Violation(400, reason)


@dataclass
class Fault:
    """What to do to the next requests of one method. Downloads go by the name "file"."""

    method: str
    #: Answer with this error.
    status: int | None = None
    reason: str = ""
    parameters: dict[str, int] = field(default_factory=dict)
    #: Give the error as a gateway's web page, not as the Bot API's JSON.
    gateway: bool = False
    #: Close the connection with no answer.
    cut: bool = False
    #: Keep the request waiting until `release`.
    hold: bool = False
    #: Carry the request out first, so that only its answer is affected.
    after: bool = False
    #: Affect only the requests for this chat.
    chat: int | None = None
    times: int = 1
    #: Set when a request has met this fault.
    met: threading.Event = field(default_factory=threading.Event)
    released: threading.Event = field(default_factory=threading.Event)

    def release(self) -> None:
        self.released.set()

    def strike(self) -> None:
        self.met.set()
        if self.hold:
            self.released.wait()
        if self.cut:
            raise ConnectionAbortedError
        if self.status and self.gateway:
            raise GatewayError(self.status)
        if self.status:
            raise Refusal(self.status, self.reason, **self.parameters)
