"""The endpoints of the experimenter's live page. Each study has a key of its own."""

import asyncio
import hmac
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlite_utils import Database
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from bot.activities.study import enrolment, links, monitoring
from bot.errors import TuteeError
from bot.store import participants, studies
from bot.store.studies import Study
from bot.web import files
from bot.web.guard import bearer
from bot.web.incoming import read_body

if TYPE_CHECKING:
    from bot.engine import Engine

MAX_REASON_BYTES = 2000
_FOLDER = Path(__file__).with_name("watch")


class Watching:
    def __init__(self, engine: "Engine") -> None:
        self._store = engine.store
        self._page = files.render("page.html", _FOLDER)

    def routes(self) -> list[Route]:
        return [
            Route("/watch/{code}", self.page),
            files.route("/watch/static", _FOLDER),
            Route("/watch/api/{code}", self.snapshot),
            Route(
                "/watch/api/{code}/excluded/{pseudonym}", self.exclude, methods=["PUT", "DELETE"]
            ),
        ]

    async def page(self, request: Request) -> Response:
        return HTMLResponse(self._page)

    async def snapshot(self, request: Request) -> Response:
        def read() -> dict[str, Any]:
            with self._store.snapshot() as db:
                return asdict(monitoring.snapshot(db, self._study(request)))

        return JSONResponse(await asyncio.to_thread(read))

    async def exclude(self, request: Request) -> Response:
        """PUT excludes, with the reason as its body. DELETE takes them back."""
        study, reason = await asyncio.to_thread(self._study, request), None
        if request.method == "PUT":
            body = await read_body(request, MAX_REASON_BYTES, "That reason is too long.")
            if not (reason := body.decode(errors="replace").strip()):
                raise HTTPException(400, "Give a reason. The report will show it.")
        try:
            await self._store.write(_exclude, study, request.path_params["pseudonym"], reason)
        except TuteeError as error:
            raise HTTPException(409, str(error)) from error
        return await self.snapshot(request)

    def _study(self, request: Request) -> Study:
        key = bearer(request.headers).encode()
        for study in studies.every(self._store.db):
            named = study.code == request.path_params["code"]
            if named and hmac.compare_digest(key, links.watch_key(study).encode()):
                return study
        refusal = "Open the link that `tutee study open` prints."
        raise HTTPException(401, refusal, {"WWW-Authenticate": "Bearer"})


def _exclude(db: Database, study: Study, pseudonym: str, reason: str | None) -> None:
    found = [each for each in participants.of_study(db, study.id) if each.pseudonym == pseudonym]
    if not found:
        raise HTTPException(404, "Nobody has that pseudonym. They may have withdrawn.")
    enrolment.exclude(db, found[0], reason)
