"""HTTP: a thread for each connection, so that any one request can be held or cut."""

import io
import json
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from python_multipart import parse_form

from tests.fake_telegram.faults import Json, Refusal

#: Takes a path and its parameters; returns a file's bytes or a method's result.
Answer = Callable[[str, Json], Any]

# A form carries every value as text. These are meant as text, and the rest are JSON.
_TEXT = {"text", "caption", "action", "file_id", "callback_query_id", "parse_mode", "url"}


class Server(ThreadingHTTPServer):
    """Holds its port from the start, and refuses connections until `start`."""

    request_queue_size = 512

    def __init__(self, answer: Answer, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), _Handler, bind_and_activate=False)
        self.answer = answer
        self.connections: set[socket.socket] = set()
        self._started = False
        self.server_bind()

    def start(self) -> None:
        self.server_activate()
        self._started = True
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self) -> None:
        if self._started:
            self.shutdown()
        self.server_close()
        for connection in list(self.connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        self.server.connections.add(self.connection)
        # The client has gone, or a fault has cut it off.
        with suppress(ConnectionError):
            super().handle()
        self.server.connections.discard(self.connection)

    def do_POST(self) -> None:
        try:
            result = self.server.answer(unquote(urlsplit(self.path).path), self._parameters())
            status, body = 200, result if type(result) is bytes else {"ok": True, "result": result}
        except Refusal as refusal:
            status, body = refusal.status, refusal.body()
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST

    def _parameters(self) -> Json:
        size = int(self.headers.get("Content-Length", 0))
        body = self.rfile.read(size)
        if len(body) < size:
            raise ConnectionAbortedError
        kind = self.headers.get("Content-Type", "")
        if kind.startswith("application/json"):
            return json.loads(body)
        form: Json = dict(parse_qsl(urlsplit(self.path).query, keep_blank_values=True))
        if kind.startswith("multipart/"):
            parts: list[Any] = []
            parse_form(
                {"Content-Type": kind.encode()}, io.BytesIO(body), parts.append, parts.append
            )
            form |= {part.field_name.decode(): _content(part) for part in parts}
        else:
            form.update(parse_qsl(body.decode(), keep_blank_values=True))
        return {name: _decode(name, value) for name, value in form.items()}

    def log_message(self, format: str, *args: Any) -> None:
        """Silent: the request line holds the token."""


def _content(part: Any) -> str | bytes:
    if not hasattr(part, "file_object"):
        return (part.value or b"").decode()
    with part.file_object as file:
        file.seek(0)
        return file.read()


def _decode(name: str, value: str | bytes) -> Any:
    if isinstance(value, str) and name not in _TEXT:
        with suppress(ValueError):
            return json.loads(value)
    return value
