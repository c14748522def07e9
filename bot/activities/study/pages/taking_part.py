"""The endpoints of a participant's page. They face strangers, so all are checked and bounded."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

import media
from bot import privacy, rights
from bot.activities.study import progress
from bot.activities.study.design import Design
from bot.activities.study.opening import design_of
from bot.activities.study.pages import showing
from bot.activities.study.pages.door import Door
from bot.activities.study.picking import MAX_PICKS
from bot.messages import MAX_TEXT, Incoming
from bot.store import blocks, identities, participants, studies
from bot.store.participants import Participant
from bot.web import files, queries
from bot.web.api import cleaned, jpeg_response, stored_photo
from bot.web.carrying import Carrying
from bot.web.guard import bearer
from bot.web.incoming import number, parse_message, read_body
from bot.web.rates import Rate

if TYPE_CHECKING:
    from bot.engine import Engine

PHOTOS_A_MESSAGE = MAX_PICKS
MAX_WORDS_BYTES = 64 * 2**10
#: Room for that many clean photos of pure noise, in base64.
MAX_MESSAGE_BYTES = 8 * 2**20
MAX_FILE_BYTES = 30 * 2**20
MAX_ZIP_BYTES = 100 * 10**6
DOWNLOADS_A_MINUTE = 6
#: Of one participant. The page sends a message and two files at a time.
SENDING_AT_ONCE = 4
_FILES_AT_ONCE = 8
_SECONDS_A_FILE = 120

_FOLDER = Path(__file__).with_name("participant")
_TOO_FAST = "That is too much at once. Please wait a moment, and try again."


@dataclass(frozen=True)
class Caller:
    participant: Participant
    design: Design
    is_blocked: bool

    @property
    def may_import(self) -> bool:
        return self.design.own_photos and "import" in self.design.allow


Endpoint = Callable[[Request, Caller], Awaitable[Response]]


class TakingPart:
    def __init__(self, engine: "Engine") -> None:
        self._engine, self._store = engine, engine.store
        self._carrying = Carrying(engine)
        self._page = files.render("page.html", _FOLDER)
        self._messages = Rate(engine.config.messages_per_minute, _TOO_FAST)
        self._files = Rate(engine.config.messages_per_minute, _TOO_FAST)
        self._downloads = Rate(DOWNLOADS_A_MINUTE, _TOO_FAST)
        self._sending: Counter[int] = Counter()
        self._cleaning = asyncio.Semaphore(_FILES_AT_ONCE)

    def routes(self) -> list[Route]:
        """The page names all of them by relative addresses, so it works under any prefix."""
        door = Door(self._engine)
        return [
            Route("/s/{code}", self.page),
            Route("/s/{code}/", _without_slash),
            files.route("/s/static", _FOLDER),
            Route("/s/api/door/{code}", door.look),
            Route("/s/api/door/{code}", door.enter, methods=["POST"]),
            self._keyed("limits", self.limits),
            self._keyed("chat", self.chat),
            self._keyed("messages", self.send, "POST"),
            self._keyed("clean", self.clean, "POST"),
            self._keyed("photos/{photo}", self.photo),
            self._keyed("gallery/{number}", self.gallery_photo),
            self._keyed("my-data", self.my_data),
            self._keyed("import", self.take_in, "POST"),
            self._keyed("import/progress", self.import_progress),
        ]

    async def page(self, request: Request) -> Response:
        return HTMLResponse(self._page)

    async def limits(self, request: Request, caller: Caller) -> Response:
        design = caller.design
        return JSONResponse(
            {
                "text": MAX_TEXT,
                "photos": PHOTOS_A_MESSAGE,
                "bytes": MAX_FILE_BYTES if design.own_photos else 0,
                "zip": MAX_ZIP_BYTES if caller.may_import else 0,
                "entries": media.MAX_ENTRIES,
                "knowledge": "knowledge" in design.allow,
            }
        )

    async def chat(self, request: Request, caller: Caller) -> Response:
        after, before = number(request, "after"), number(request, "before", queries.LAST_ID)

        def read() -> dict[str, Any]:
            with self._store.snapshot() as db:
                # Read again, so that the step and its turns are of one moment.
                now = self._caller(request)
                return showing.chat(db, now.participant, now.design, after, before)

        return JSONResponse(await asyncio.to_thread(read))

    async def send(self, request: Request, caller: Caller) -> Response:
        limit = MAX_MESSAGE_BYTES if caller.design.own_photos else MAX_WORDS_BYTES
        with self._admitted(caller, self._messages):
            body = await read_body(request, limit, "That message is too large.")
            address = caller.participant.address
            message = await asyncio.to_thread(parse_message, body, address, PHOTOS_A_MESSAGE)
            if caller.is_blocked and not await asyncio.to_thread(self._claims_right, message):
                raise HTTPException(403, privacy.BLOCKED)
            return JSONResponse(showing.outcome(await self._engine.handle(message)))

    async def clean(self, request: Request, caller: Caller) -> Response:
        if caller.is_blocked:
            raise HTTPException(403, privacy.BLOCKED)
        if not (caller.design.own_photos and caller.participant.stage in progress.PHASES):
            raise HTTPException(403, "This part of the study takes no photos of your own.")
        refusal = f"That file is too large: the limit is {MAX_FILE_BYTES >> 20} MB."
        with self._admitted(caller, self._files):
            async with self._cleaning:
                try:
                    upload = read_body(request, MAX_FILE_BYTES, refusal)
                    body = await asyncio.wait_for(upload, _SECONDS_A_FILE)
                except asyncio.TimeoutError as error:
                    raise HTTPException(408, "The upload took too long.") from error
                return await cleaned(body)

    async def photo(self, request: Request, caller: Caller) -> Response:
        return await stored_photo(self._store, caller.participant.address, number(request, "photo"))

    async def gallery_photo(self, request: Request, caller: Caller) -> Response:
        wanted, participant = number(request, "number"), caller.participant

        def read() -> bytes | None:
            db = self._store.db
            offered = wanted in progress.Standing(db, participant).gallery
            return studies.jpeg(db, participant.study_id, wanted) if offered else None

        if (jpeg := await asyncio.to_thread(read)) is None:
            raise HTTPException(404, "That photo is not in your gallery.")
        return jpeg_response(jpeg)

    async def my_data(self, request: Request, caller: Caller) -> Response:
        with self._admitted(caller, self._downloads):
            return await self._carrying.my_data(request, caller.participant.address)

    async def take_in(self, request: Request, caller: Caller) -> Response:
        if caller.is_blocked:
            raise HTTPException(403, privacy.BLOCKED)
        if not (caller.may_import and caller.participant.stage == "learning"):
            raise HTTPException(403, "This part of the study takes no imports.")
        refusal = f"That zip is too large: the limit is {MAX_ZIP_BYTES // 10**6} MB."
        with self._admitted(caller, self._messages):
            address = caller.participant.address
            done = await self._carrying.import_zip(request, address, MAX_ZIP_BYTES, refusal)
        return JSONResponse(showing.outcome(done))

    async def import_progress(self, request: Request, caller: Caller) -> Response:
        return await self._carrying.progress(request, caller.participant.address)

    def _keyed(self, path: str, endpoint: Endpoint, method: str = "GET") -> Route:
        async def checked(request: Request) -> Response:
            return await endpoint(request, await asyncio.to_thread(self._caller, request))

        return Route(f"/s/api/{path}", checked, methods=[method])

    def _caller(self, request: Request) -> Caller:
        db = self._store.db
        participant = participants.with_token(db, bearer(request.headers))
        if participant is None:
            raise HTTPException(
                401,
                "The study holds nothing under your key. Perhaps you have withdrawn, or this page"
                " stood too long before you agreed. Reload it to see.",
                {"WWW-Authenticate": "Bearer"},
            )
        design = design_of(studies.get(db, participant.study_id))
        return Caller(participant, design, bool(blocks.of_person(db, participant.person_id)))

    def _claims_right(self, message: Incoming) -> bool:
        """With nothing else riding along."""
        db, text = self._store.db, message.text.rstrip()
        ids = identities.find(db, message.address)
        if ids is None or message.photos or message.picks or (text and message.press):
            return False
        command = text[1:].lower() if text.startswith("/") else None
        return rights.is_claimed(db, ids, command, message.press)

    @contextmanager
    def _admitted(self, caller: Caller, rate: Rate) -> Iterator[None]:
        who = caller.participant.id
        if self._sending[who] >= SENDING_AT_ONCE:
            raise HTTPException(429, _TOO_FAST)
        rate.spend(who)
        self._sending[who] += 1
        try:
            yield
        finally:
            self._sending -= Counter([who])


async def _without_slash(request: Request) -> Response:
    """Relative, as only the browser knows the address that it used."""
    code, query = request.path_params["code"], request.scope["query_string"].decode("latin-1")
    if not code.replace("-", "").isalnum():
        raise HTTPException(404)
    return RedirectResponse(f"../{code}?{query}".removesuffix("?"))
