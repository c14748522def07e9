"""The endpoints for zips, which can be too large to hold in memory."""

import asyncio
import tempfile
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

import media
from bot import downloads, exports
from bot.messages import OWNER, Bundle, Incoming
from bot.store import collections, identities
from bot.web.incoming import stream_body

if TYPE_CHECKING:
    from bot.engine import Engine

_CHUNK = 2**20
_MAX_NAME = 255


class Carrying:
    def __init__(self, engine: "Engine") -> None:
        self._engine = engine
        self._progress = {"done": 0, "total": 0}

    def routes(self) -> list[Route]:
        return [
            Route("/export", self.export),
            Route("/my-data", self.my_data),
            Route("/import", self.take_in, methods=["POST"]),
            Route("/import/progress", self.progress),
        ]

    async def export(self, request: Request) -> Response:
        return _download(await asyncio.to_thread(self._zip), exports.file_name())

    async def my_data(self, request: Request) -> Response:
        file = await asyncio.to_thread(self._personal_zip)
        return _download(file, exports.file_name(stem="my-data"))

    async def take_in(self, request: Request) -> Response:
        name = request.query_params.get("name", "the zip")[:_MAX_NAME]
        with self._scratch() as file:
            async for chunk in stream_body(request, media.MAX_ZIP_BYTES, media.ZIP_TOO_LARGE):
                await asyncio.to_thread(file.write, chunk)
            bundle = Bundle.of(file, name, self._note_progress)
            try:
                outcome = await self._engine.handle(Incoming(OWNER, imports=(bundle,)))
            finally:
                self._note_progress(0, 0)
        return JSONResponse({"turn": outcome.turn, **outcome.to_json()})

    async def progress(self, request: Request) -> Response:
        return JSONResponse(self._progress)

    def _note_progress(self, done: int, total: int) -> None:
        self._progress = {"done": done, "total": total}

    def _zip(self) -> IO[bytes]:
        store = self._engine.store
        ids = identities.find(store.db, OWNER)
        collection = collections.read(store, ids.knowledge) if ids else None
        if not (collection and collection.concepts):
            raise HTTPException(404, "There is nothing to export yet.")
        file = self._scratch()
        media.write_zip(collection, file)
        return file

    def _personal_zip(self) -> IO[bytes]:
        ids = identities.find(self._engine.store.db, OWNER)
        if ids is None:
            raise HTTPException(404, "Tutee holds nothing about you.")
        file = self._scratch()
        downloads.write_personal(self._engine.store, file, ids.person)
        return file

    def _scratch(self) -> IO[bytes]:
        """It has no name, so not even a crash leaves it behind. /tmp may be held in memory."""
        return tempfile.TemporaryFile(dir=self._engine.config.data)


def _download(file: IO[bytes], name: str) -> Response:
    headers = {
        "Content-Disposition": f'attachment; filename="{name}"',
        "Content-Length": str(file.tell()),
    }
    return StreamingResponse(_chunks(file), headers=headers, media_type="application/zip")


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(_CHUNK):
            yield chunk
