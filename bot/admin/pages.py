"""What every page of the console is made with: the checks, the store and the templates."""

import asyncio
import hmac
import json
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlencode

from jinja2 import FileSystemLoader, PrefixLoader
from markupsafe import Markup
from sqlite_utils import Database
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import Message

from bot.admin import audit
from bot.admin.sessions import Session, Sessions
from bot.errors import TuteeError
from bot.web import files, problems
from bot.web.incoming import read_body

if TYPE_CHECKING:
    from bot.engine import Engine

T = TypeVar("T")
Handler = Callable[["Visit"], Awaitable[Response]]

ROOT = "/admin"
FOLDER = Path(__file__).parent
MAX_BODY_BYTES = 2**20
_MAX_FIELDS = 5000
_STALE = "That came from another site, or from before you logged in. Reload the page."


class Console:
    def __init__(self, engine: "Engine") -> None:
        self.engine, self.config = engine, engine.config
        self.sessions = Sessions(engine.config.data)
        packages = {each.parent.name: FileSystemLoader(each) for each in FOLDER.glob("*/templates")}
        self.templates = files.templates(
            FileSystemLoader(FOLDER / "templates"), PrefixLoader(packages)
        )
        self.templates.filters |= {"when": _when, "number": "{:,}".format}

    def route(
        self,
        path: str,
        handler: Handler,
        methods: Sequence[str] = ("GET",),
        role: str = "admin",
        limit: int = MAX_BODY_BYTES,
    ) -> Route:
        """A page under /admin, for admins and for `role`. `limit` bounds a body, in bytes.

        The text of an `HTTPException` or a `TuteeError` is shown to the visitor.
        """

        async def endpoint(request: Request) -> Response:
            session = self.sessions.of(request)
            if session is None:
                return _to_login(request)
            visit = Visit(self, request, session, limit)
            if request.method not in ("GET", "HEAD"):
                await visit.require_own_page()
            if session.account.role not in ("admin", role):
                if request.url.path == ROOT and request.method == "GET":
                    return visit.redirect("/studies")
                raise HTTPException(
                    403, "Only an admin can open this. Your account is for studies."
                )
            try:
                return await handler(visit)
            except TuteeError as error:
                raise HTTPException(400, str(error)) from error

        return Route((ROOT + path).removesuffix("/"), endpoint, methods=list(methods))

    async def read(self, query: Callable[..., T], *args: Any) -> T:
        """Run `query(db, *args)` off the event loop, on one snapshot."""

        def run() -> T:
            with self.engine.store.snapshot() as db:
                return query(db, *args)

        return await asyncio.to_thread(run)

    def page(
        self, request: Request, session: Session | None, template: str, /, **data: Any
    ) -> HTMLResponse:
        frame: dict[str, Any] = {"request": request}
        if session:
            field = Markup('<input type="hidden" name="csrf" value="{}">').format(session.csrf)
            frame |= {"session": session, "account": session.account, "csrf": field}
            frame["flash"], session.notice = session.notice, None
        return HTMLResponse(self.templates.get_template(template).render(frame | data))

    def refuse(self, request: Request, error: HTTPException) -> Response:
        """A page for a browser, and a sentence for a script."""
        if not problems.wants_page(request.headers):
            return PlainTextResponse(error.detail, error.status_code, error.headers)
        said = {"heading": problems.title(error.status_code), "text": error.detail}
        page = self.page(request, self.sessions.of(request), "refusal.html", **said)
        return HTMLResponse(page.body, error.status_code, error.headers)


class Visit:
    """One request by someone who is logged in."""

    def __init__(self, console: Console, request: Request, session: Session, limit: int) -> None:
        self.console, self.request, self.session = console, request, session
        self.account = session.account
        self._limit = limit
        self._form: FormData | None = None

    async def form(self) -> FormData:
        if self._form is None:
            self._form = await read_form(self.request, self._limit)
        return self._form

    async def field(self, name: str) -> str:
        """One text field of the form, trimmed. Empty if it is missing."""
        value = (await self.form()).get(name)
        return value.strip() if isinstance(value, str) else ""

    async def json(self) -> Any:
        try:
            value = json.loads(await _body(self.request, self._limit))
            # JSON can spell half a character, which SQLite cannot store.
            json.dumps(value, ensure_ascii=False).encode()
        except (ValueError, RecursionError) as error:
            raise HTTPException(400, "That request is not valid JSON.") from error
        return value

    async def write(self, action: str, subject: str, change: Callable[..., T], *args: Any) -> T:
        """Run `change(db, *args)` and its audit entry in one transaction."""

        def run(db: Database) -> T:
            audit.record(db, self.account.name, action, subject)
            return change(db, *args)

        return await self.console.engine.store.write(run)

    async def note(self, action: str, subject: str) -> None:
        """An audit entry for something that changes no row, such as a download."""
        await self.console.engine.store.write(audit.record, self.account.name, action, subject)

    def render(self, template: str, status: int = 200, /, **data: Any) -> HTMLResponse:
        page = self.console.page(self.request, self.session, template, **data)
        page.status_code = status
        return page

    def redirect(self, path: str, notice: str | None = None) -> Response:
        """To a path of the console, with or without /admin before it."""
        self.session.notice = notice
        return RedirectResponse(path if path.startswith(ROOT) else ROOT + path.rstrip("/"), 303)

    async def require_own_page(self) -> None:
        given = self.request.headers.get("x-csrf-token") or await self.field("csrf")
        if not hmac.compare_digest(given.encode(), self.session.csrf.encode()):
            raise HTTPException(403, _STALE)


async def read_form(request: Request, limit: int) -> FormData:
    body = await _body(request, limit)

    async def again() -> Message:
        return {"type": "http.request", "body": body}

    return await Request(request.scope, again).form(max_fields=_MAX_FIELDS, max_part_size=limit)


async def _body(request: Request, limit: int) -> bytes:
    return await read_body(request, limit, f"That is too large. The limit is {limit:,} bytes.")


def _to_login(request: Request) -> Response:
    if request.method != "GET" or request.headers.get("sec-fetch-mode", "navigate") != "navigate":
        raise HTTPException(401, "You are not logged in any more. Log in, and try again.")
    wanted = request.url.path + f"?{request.url.query}".removesuffix("?")
    query = "" if wanted == ROOT else f"?{urlencode({'next': wanted})}"
    return RedirectResponse(f"{ROOT}/login{query}", 303)


def _when(at: float) -> str:
    return f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M}"
