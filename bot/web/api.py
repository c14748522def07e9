"""The endpoints that the page calls. A refusal's body is a sentence for the person."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from sqlite_utils import Database
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

import media
from bot.activities.lesson import pictures
from bot.messages import MAX_PHOTOS, MAX_TEXT, OWNER, Address
from bot.store import Store, frames, identities
from bot.store.identities import Ids
from bot.web import queries
from bot.web.incoming import MAX_MESSAGE_BYTES, number, parse_message, read_body

if TYPE_CHECKING:
    from bot.engine import Engine

T = TypeVar("T")

# Until the owner's first message, no row exists, and these ids match none.
_NOBODY = Ids(0, 0, 0)
_UPLOADS_AT_ONCE = 3


class Api:
    def __init__(self, engine: "Engine") -> None:
        self._engine = engine
        self._uploads = asyncio.Semaphore(_UPLOADS_AT_ONCE)

    def routes(self) -> list[Route]:
        return [
            Route("/limits", self.limits),
            Route("/chat", self.chat),
            Route("/messages", self.send, methods=["POST"]),
            Route("/clean", self.clean, methods=["POST"]),
            Route("/photos/{photo}", self.photo),
            Route("/galleries", self.galleries),
            Route("/galleries/photo", self.gallery_photo),
        ]

    async def limits(self, request: Request) -> Response:
        message = {"text": MAX_TEXT, "photos": MAX_PHOTOS, "bytes": media.MAX_BYTES}
        return JSONResponse(message | {"zip": media.MAX_ZIP_BYTES, "entries": media.MAX_ENTRIES})

    async def chat(self, request: Request) -> Response:
        """A page of history, with the buttons that still work and what Tutee knows now."""
        after, before = number(request, "after"), number(request, "before", queries.LAST_ID)

        def read(db: Database, ids: Ids) -> dict[str, Any]:
            studying = any(frame["kind"] == "lesson" for frame in frames.load(db, ids))
            return queries.history(db, ids, after, before) | {
                "lesson": studying,
                "buttons": queries.live_buttons(db, ids),
                "concepts": [] if studying else queries.concepts(db, ids),
            }

        return JSONResponse(await _read(self._engine.store, OWNER, read))

    async def send(self, request: Request) -> Response:
        body = await read_body(request, MAX_MESSAGE_BYTES, "That message is too large.")
        outcome = await self._engine.handle(await asyncio.to_thread(parse_message, body))
        return JSONResponse({"turn": outcome.turn, **outcome.to_json()})

    async def clean(self, request: Request) -> Response:
        """Hand a file back as we would store it, and keep nothing.

        So the page can preview formats that browsers cannot draw, a bad file is refused
        before the message is sent, and a message of hundreds of photos stays small.
        """
        async with self._uploads:
            body = await read_body(request, media.MAX_BYTES, media.TOO_MANY_BYTES)
            return await cleaned(body)

    async def photo(self, request: Request) -> Response:
        return await stored_photo(self._engine.store, OWNER, number(request, "photo"))

    async def galleries(self, request: Request) -> Response:
        def read() -> list[dict[str, Any]]:
            found = media.list_galleries(self._engine.config.galleries)
            return [{"name": each.name, "classes": list(each.counts.items())} for each in found]

        return JSONResponse(await asyncio.to_thread(read))

    async def gallery_photo(self, request: Request) -> Response:
        name, class_name = (request.query_params.get(key, "") for key in ("gallery", "class"))
        index = number(request, "index")
        try:
            gallery = media.open_gallery(self._engine.config.galleries, name)
            return jpeg_response(await asyncio.to_thread(gallery.jpeg, class_name, index))
        except media.GalleryError as error:
            raise HTTPException(404, str(error)) from error


async def cleaned(file: bytes) -> Response:
    try:
        return jpeg_response((await asyncio.to_thread(media.read_photo, file)).jpeg)
    except media.PhotoError as error:
        raise HTTPException(422, str(error)) from error


async def stored_photo(store: Store, address: Address, photo: int) -> Response:
    """Only one of that chat's own."""
    jpeg = await _read(store, address, lambda db, ids: pictures.jpeg(store, ids.knowledge, photo))
    if jpeg is None:
        raise HTTPException(404, "Tutee no longer has that photo.")
    return jpeg_response(jpeg)


def jpeg_response(data: bytes) -> Response:
    return Response(data, media_type="image/jpeg")


async def _read(store: Store, address: Address, query: Callable[[Database, Ids], T]) -> T:
    def run() -> T:
        return query(store.db, identities.find(store.db, address) or _NOBODY)

    # Not Starlette's pool: its threads come and go, and each would leave a connection open.
    return await asyncio.to_thread(run)
