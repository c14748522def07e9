"""The applications of the two ports, and the owner's link."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from bot.web import files, problems, queries
from bot.web.api import Api
from bot.web.carrying import Carrying
from bot.web.guard import Gate, SecretRequired

if TYPE_CHECKING:
    from bot.engine import Engine

_OWNER = Path(__file__).with_name("owner")


def create_app(
    engine: "Engine",
    is_healthy: Callable[[], bool],
    console: ASGIApp,
    public: Sequence[Route],
) -> ASGIApp:
    """The owner's page, the console under /admin, and activities' `public` routes under /s/.

    The page itself holds nothing of the user's. All that does is under /api.
    """
    markup = files.render("page.html", _OWNER)

    async def page(request: Request) -> Response:
        return HTMLResponse(markup)

    async def health(request: Request) -> Response:
        if is_healthy():
            return PlainTextResponse("ok\n")
        return PlainTextResponse("Telegram polling is not working. See the log.\n", 503)

    locked = [Middleware(SecretRequired, secret=_secret(engine))]
    api = [*Api(engine).routes(), *Carrying(engine).routes()]
    routes = [
        Route("/", page),
        Route("/health", health),
        files.route("/static", _OWNER),
        Mount("/api", routes=api, middleware=locked),
    ]
    private = Starlette(routes=routes, exception_handlers=problems.HANDLERS)
    return Gate(engine.config.public_url, _public(public), private, console)


def create_public_app(engine: "Engine", public: Sequence[Route]) -> ASGIApp:
    """For the port that a proxy reaches. It has no other route to give away."""
    return Gate(engine.config.public_url, _public(public))


def link(engine: "Engine", port: int) -> str:
    """The address to open. Browsers never send a fragment, so no log or Referer can hold it."""
    return f"http://127.0.0.1:{port}/#key={_secret(engine)}"


def _public(routes: Sequence[Route]) -> Starlette:
    app = Starlette(routes=routes, exception_handlers=problems.HANDLERS)
    # Behind a proxy, such a redirect would lead to the visitor's own loopback.
    app.router.redirect_slashes = False
    return app


def _secret(engine: "Engine") -> str:
    with engine.store.transaction() as db:
        return queries.secret(db)
