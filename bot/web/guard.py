"""Keeping other sites, and other users of the machine, out."""

import hmac
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Any port, so that a tunnel from another one works.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", re.IGNORECASE)

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:;"
        " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
        " require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    # A forgotten photo must not live on in the browser's cache.
    "Cache-Control": "no-store",
}


class OwnPagesOnly:
    """Refuses requests made under another site's name, or by another site's page."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self.app
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            host = headers.get("host", "")
            # A site can point its own name at 127.0.0.1, and so become our origin.
            if not _LOOPBACK.fullmatch(host):
                app = PlainTextResponse("Tutee answers only at 127.0.0.1 and localhost.", 403)
            elif headers.get("origin") not in (None, f"http://{host}"):
                app = PlainTextResponse("Tutee answers only its own page.", 403)
        await app(scope, receive, send_with_headers)


class SecretRequired:
    """Wants the secret in a header. A cookie would also go to every other port of this host."""

    def __init__(self, app: ASGIApp, secret: str) -> None:
        self.app = app
        self._expected = f"Bearer {secret}".encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.app
        given = Headers(scope=scope).get("authorization", "").encode()
        if not hmac.compare_digest(given, self._expected):
            app = PlainTextResponse(
                "Open the link that Tutee printed when it started.",
                401,
                {"WWW-Authenticate": "Bearer"},
            )
        await app(scope, receive, send)
