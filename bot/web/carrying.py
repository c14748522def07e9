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
from bot.messages import OWNER, Address, Bundle, Incoming, Outcome
from bot.store import collections, identities
from bot.web.incoming import stream_body

if TYPE_CHECKING:
    from bot.engine import Engine

_CHUNK = 2**20
_MAX_NAME = 255


class Carrying:
    def __init__(self, engine: "Engine") -> None:
        self._engine = engine
        self._progress: dict[Address, tuple[int, int]] = {}

    def routes(self) -> list[Route]:
        return [
            Route("/export", self.export),
            Route("/my-data", self.my_data),
            Route("/import", self.take_in, methods=["POST"]),
            Route("/import/progress", self.progress),
        ]

    async def export(self, request: Request) -> Response:
        return _download(await asyncio.to_thread(self._zip), exports.file_name())

    async def my_data(self, request: Request, address: Address = OWNER) -> Response:
        file = await asyncio.to_thread(self._personal_zip, address)
        return _download(file, exports.file_name(stem="my-data"))

    async def take_in(self, request: Request) -> Response:
        outcome = await self.import_zip(request, OWNER, media.MAX_ZIP_BYTES, media.ZIP_TOO_LARGE)
        return JSONResponse({"turn": outcome.turn, **outcome.to_json()})

    async def import_zip(
        self, request: Request, address: Address, limit: int, refusal: str
    ) -> Outcome:
        def note_progress(done: int, total: int) -> None:
            self._progress[address] = (done, total)

        name = request.query_params.get("name", "the zip")[:_MAX_NAME]
        with self._scratch() as file:
            async for chunk in stream_body(request, limit, refusal):
                await asyncio.to_thread(file.write, chunk)
            bundle = Bundle.of(file, name, note_progress)
            try:
                return await self._engine.handle(Incoming(address, imports=(bundle,)))
            finally:
                self._progress.pop(address, None)

    async def progress(self, request: Request, address: Address = OWNER) -> Response:
        done, total = self._progress.get(address, (0, 0))
        return JSONResponse({"done": done, "total": total})

    def _zip(self) -> IO[bytes]:
        store = self._engine.store
        ids = identities.find(store.db, OWNER)
        collection = collections.read(store, ids.knowledge) if ids else None
        if not (collection and (collection.concepts or collection.routines)):
            raise HTTPException(404, "There is nothing to export yet.")
        file = self._scratch()
        media.write_zip(collection, file)
        return file

    def _personal_zip(self, address: Address) -> IO[bytes]:
        ids = identities.find(self._engine.store.db, address)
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
