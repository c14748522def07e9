"""Logging in and out."""

import asyncio
import hmac
import re
from typing import Literal

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from bot.admin import accounts, audit
from bot.admin.pages import ROOT, Console, Visit, read_form
from bot.admin.sessions import cookie_name
from bot.web.guard import PRIVATE_NAME
from bot.web.rates import Rate

TRIES_FOR_A_NAME, TRIES_IN_ALL = 5, 60
_KNOWN_SECONDS = 365 * 24 * 3600
_MAX_FORM_BYTES = 2**14
_OWN_PATH = re.compile(rf"{ROOT}([/?][!-~]*)?")
_TOO_MANY = "Too many wrong tries. Wait a minute, and try again."


class Login:
    def __init__(self, console: Console) -> None:
        self._console, self._data = console, console.config.data
        # Every visitor comes from loopback, so their address tells nothing.
        self._by_name = Rate(TRIES_FOR_A_NAME, _TOO_MANY)
        self._in_all = Rate(TRIES_IN_ALL, _TOO_MANY)
        # So that guesses take one core at most, and the bot keeps answering.
        self._hashing = asyncio.Lock()

    def routes(self) -> list[Route]:
        return [
            Route(f"{ROOT}/login", self.show),
            Route(f"{ROOT}/login", self.log_in, methods=["POST"]),
            self._console.route("/logout", self.log_out, ["POST"], "experimenter"),
        ]

    async def show(self, request: Request, name: str = "", problem: str = "") -> Response:
        # A link to 127.0.0.1 comes by way of this page, even for someone who is logged in.
        if not problem and self._console.sessions.of(request):
            return _onward(request)
        data = {"name": name, "problem": problem, "shared_name": not _is_private(request)}
        data["nobody"] = not accounts.read(self._data)
        return self._console.page(request, None, "login.html", **data)

    async def log_in(self, request: Request) -> Response:
        form = await read_form(request, _MAX_FORM_BYTES)
        name = accounts.plain_name(str(form.get("name", "")))
        try:
            account = await self._identify(request, name, str(form.get("password", "")))
        except HTTPException as error:
            page = await self.show(request, name, error.detail)
            page.status_code = error.status_code
            page.headers.update(error.headers or {})
            return page
        response = _onward(request)
        # The step from 127.0.0.1 to the private name crosses sites, and must bring the cookie.
        sites: Literal["lax", "strict"] = "lax" if _is_private(request) else "strict"
        for cookie, value, seconds in (
            (cookie_name(request), self._console.sessions.begin(account).token, None),
            (f"{cookie_name(request)}-known", _mark(account), _KNOWN_SECONDS),
        ):
            response.set_cookie(cookie, value, seconds, path=ROOT, httponly=True, samesite=sites)
        return response

    async def log_out(self, visit: Visit) -> Response:
        self._console.sessions.end(visit.session)
        await visit.note("logged out", "")
        response = visit.redirect("/login")
        response.delete_cookie(cookie_name(visit.request), ROOT)
        return response

    async def _identify(self, request: Request, name: str, password: str) -> accounts.Account:
        account, store = accounts.read(self._data).get(name), self._console.engine.store
        # A browser that has logged in before counts apart, so others' guesses cannot lock it out.
        mark = request.cookies.get(f"{cookie_name(request)}-known", "").encode()
        known = bool(account and hmac.compare_digest(mark, _mark(account).encode()))
        # With the password's hash in the key, a reset lifts the limit at once.
        key = hash((name, account, known))
        self._by_name.spend(key)
        self._in_all.spend(known)
        async with self._hashing:
            right = await asyncio.to_thread(accounts.is_password, account, password)
        # An unknown name is not recorded: it may be a password typed in the wrong box.
        who = account.name if account else None
        await store.write(audit.record, who, "logged in" if right else "failed to log in", "")
        if not (account and right):
            raise HTTPException(401, "Wrong name or password.")
        self._by_name.refund(key)
        self._in_all.refund(known)
        return account


def _is_private(request: Request) -> bool:
    return bool(PRIVATE_NAME.fullmatch(request.url.hostname or ""))


def _onward(request: Request) -> Response:
    wanted = request.query_params.get("next", "")
    return RedirectResponse(wanted if _OWN_PATH.fullmatch(wanted) else ROOT, 303)


def _mark(account: accounts.Account) -> str:
    """It opens nothing, and only says that its holder once knew this password."""
    return hmac.new(account.hash.encode(), b"known browser", "sha256").hexdigest()
