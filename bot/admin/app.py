"""The console: its packages' pages, and the few that belong to none."""

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from bot.activities.lesson import pictures
from bot.admin import queries
from bot.admin.login import Login
from bot.admin.pages import FOLDER, ROOT, Console, Visit
from bot.errors import TuteeError
from bot.web import files, problems
from bot.web.api import jpeg_response
from bot.web.incoming import number
from bot.web.queries import LAST_ID

if TYPE_CHECKING:
    from bot.engine import Engine

PACKAGES = ("review", "insight", "annotate", "language", "studies", "people")
AUDIT_PAGE = 100


def create_app(engine: "Engine") -> Starlette:
    console = Console(engine)
    routes = [
        *Login(console).routes(),
        files.route(f"{ROOT}/static", FOLDER / "static"),
        console.route("/photos/{photo}", _photo),
        console.route("/audit", _audit),
    ]
    for package in PACKAGES:
        routes += import_module(f"bot.admin.{package}.pages").routes(console)
        if (static := FOLDER / package / "static").is_dir():
            routes.append(files.route(f"{ROOT}/static/{package}", static))
    refuse = partial(_refuse, console)
    handlers = {HTTPException: refuse, TuteeError: refuse, Exception: refuse}
    app = Starlette(routes=routes, exception_handlers=handlers)
    app.state.console = console
    return app


async def _refuse(console: Console, request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return console.refuse(request, problems.explained(error))
    # The console's frame reads the accounts, which may be the very thing that failed.
    text = str(error) if isinstance(error, TuteeError) else problems.FAILED
    return problems.answer(request.headers, 500, text)


async def _photo(visit: Visit) -> Response:
    console, photo = visit.console, number(visit.request, "photo")
    jpeg = await console.read(queries.jpeg, photo)
    jpeg = jpeg or await console.read(pictures.of_lesson, console.config.galleries, photo)
    if jpeg is None:
        raise HTTPException(404, "Tutee no longer has that photo.")
    return jpeg_response(jpeg)


async def _audit(visit: Visit) -> Response:
    before = number(visit.request, "before", LAST_ID)
    rows = await visit.console.read(queries.audit, before, AUDIT_PAGE + 1)
    return visit.render("audit.html", rows=rows[:AUDIT_PAGE], more=len(rows) > AUDIT_PAGE)
