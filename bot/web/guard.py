"""Keeping other sites, and other users of the machine, out."""

import hmac
import re
from base64 import b64encode
from functools import partial
from hashlib import sha256
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bot.web import files, problems

# Any port, so that a tunnel from another one works. No site can own a name under localhost, and
# under one that only its user knows, the console's cookie reaches no other program.
PRIVATE_NAME = re.compile(r"tutee-[a-z0-9]+\.localhost")
_LOOPBACK = re.compile(rf"(127\.0\.0\.1|localhost|{PRIVATE_NAME.pattern}|\[::1\])(:\d{{1,5}})?")
_FORWARDING = re.compile(
    r"forwarded|via|x-forwarded-.*|x-original-.*|.*-(real|client|connecting)-ip"
)
_PUBLIC = "/s/"
_CONSOLE = re.compile(r"/admin(/|$)")

_OTHER_NAME = (
    "Tutee answers only at its public_url, 127.0.0.1 and localhost. Whoever runs it can set"
    " public_url to this address."
)
_NOT_LOCAL = (
    "Tutee answers only at 127.0.0.1 and localhost, and not by proxy. Open the link that it"
    " printed, through an SSH tunnel if it runs on another machine."
)
_OTHER_PAGE = "Tutee answers only its own page. Open it in a tab of its own, and try again there."

_THEME = f"'sha256-{b64encode(sha256(files.THEME.encode()).digest()).decode()}'"
_HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'none'; script-src 'self'; style-src 'self' {_THEME}; img-src 'self' blob:;"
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
# The console has forms. Under no-referrer, browsers would send those with the origin "null".
_CONSOLE_HEADERS = _HEADERS | {
    "Content-Security-Policy": _HEADERS["Content-Security-Policy"].replace(
        "form-action 'none'", "form-action 'self'"
    ),
    "Referrer-Policy": "same-origin",
}


class Gate:
    """Sends a request to the public pages or the private ones, if it may reach them.

    Neither answers under another site's name or to another site's page, and the private ones
    answer nothing that shows a sign of a proxy.
    """

    def __init__(
        self,
        public_url: str | None,
        public: ASGIApp,
        private: ASGIApp | None = None,
        console: ASGIApp | None = None,
    ) -> None:
        self._public, self._private, self._console = public, private, console
        url = urlsplit(public_url or "")
        self._prefix, self._name = url.path, _without_port(url.netloc.lower())
        # As browsers write it: with no port where it is the scheme's own.
        self._host = url.netloc.lower().removesuffix(":443" if url.scheme == "https" else ":80")
        self._origin = f"{url.scheme}://{self._host}" if public_url else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                is_console = _CONSOLE.match(scope["path"])
                MutableHeaders(scope=message).update(_CONSOLE_HEADERS if is_console else _HEADERS)
            await send(message)

        # A proxy may pass the prefix on, or take it off.
        if scope["path"].startswith(self._prefix + _PUBLIC):
            scope = {**scope, "path": scope["path"].removeprefix(self._prefix)}
        await self._choose(scope)(scope, receive, send_with_headers)

    def _choose(self, scope: Scope) -> ASGIApp:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        refuse = partial(problems.answer, headers, 403)
        # A site can point its own name at 127.0.0.1, and so become our origin.
        local = _LOOPBACK.fullmatch(host)
        if scope["path"].startswith(_PUBLIC):
            if not (local or (self._name and _without_port(host) == self._name)):
                return refuse(_OTHER_NAME)
            app, origins = self._public, [None, f"http://{host}", self._origin]
        elif self._private is None:
            return problems.answer(headers, 404, problems.NO_PAGE)
        elif not local or self._is_proxied(scope, headers):
            return refuse(_NOT_LOCAL)
        elif self._console and _CONSOLE.match(scope["path"]):
            app, origins = self._console, [] if _is_foreign(scope) else [None, f"http://{host}"]
        else:
            app, origins = self._private, [None, f"http://{host}"]
        return app if origin in origins else refuse(_OTHER_PAGE)

    def _is_proxied(self, scope: Scope, headers: Headers) -> bool:
        host, (_, port) = headers["host"].lower(), scope["server"]
        # A public_url can itself be on loopback, and a proxy may drop its port.
        public = host in (self._host, self._name) and not host.endswith(f":{port}")
        # A bare proxy_pass in nginx adds no header, but speaks HTTP/1.0, as no browser does.
        old = scope["http_version"] == "1.0"
        return public or old or any(map(_FORWARDING.fullmatch, headers))


def bearer(headers: Headers) -> str:
    """The key that a request carries. Empty if it has none."""
    scheme, _, key = headers.get("authorization", "").partition(" ")
    return key if scheme == "Bearer" else ""


def _is_foreign(scope: Scope) -> bool:
    """Whether another origin's page asks for more than to follow a link.

    To a cookie's SameSite, a page on another port of this host is our own site.
    """
    headers = Headers(scope=scope)
    if headers.get("sec-fetch-site", "none") in ("none", "same-origin"):
        return False
    return scope["method"] != "GET" or headers.get("sec-fetch-dest") != "document"


def _without_port(host: str) -> str:
    return re.sub(r":\d+$", "", host)


class SecretRequired:
    """Wants the secret in a header. A cookie would also go to every other port of this host."""

    def __init__(self, app: ASGIApp, secret: str) -> None:
        self.app = app
        self._expected = secret.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app, headers = self.app, Headers(scope=scope)
        if not hmac.compare_digest(bearer(headers).encode(), self._expected):
            remedy = "Open the link that Tutee printed when it started."
            app = problems.answer(headers, 401, remedy, {"WWW-Authenticate": "Bearer"})
        await app(scope, receive, send)
