"""The application and its link."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from bot.web import queries
from bot.web.api import Api
from bot.web.carrying import Carrying
from bot.web.guard import OwnPagesOnly, SecretRequired

if TYPE_CHECKING:
    from bot.engine import Engine

_STATIC = Path(__file__).with_name("static")


def create_app(engine: "Engine", is_healthy: Callable[[], bool]) -> Starlette:
    """The page itself holds nothing of the user's. All that does is under /api."""

    async def health(request: Request) -> Response:
        if is_healthy():
            return PlainTextResponse("ok\n")
        return PlainTextResponse("Telegram polling is not working. See the log.\n", 503)

    locked = [Middleware(SecretRequired, secret=_secret(engine))]
    api = [*Api(engine).routes(), *Carrying(engine).routes()]
    return Starlette(
        routes=[
            Route("/", _page),
            Route("/health", health),
            Mount("/static", StaticFiles(directory=_STATIC)),
            Mount("/api", routes=api, middleware=locked),
        ],
        middleware=[Middleware(OwnPagesOnly)],
    )


def link(engine: "Engine", port: int) -> str:
    """The address to open. Browsers never send a fragment, so no log or Referer can hold it."""
    return f"http://127.0.0.1:{port}/#key={_secret(engine)}"


async def _page(request: Request) -> Response:
    return FileResponse(_STATIC / "index.html")


def _secret(engine: "Engine") -> str:
    with engine.store.transaction() as db:
        return queries.secret(db)
