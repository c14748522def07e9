"""From a request to an `Incoming`. Bodies stay in memory and never touch the disk."""

import base64
import json
from collections.abc import AsyncIterator
from typing import Any, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from bot.messages import MAX_PHOTOS, OWNER, Address, Attachment, Incoming
from bot.web.queries import LAST_ID

T = TypeVar("T")

# Room for MAX_PHOTOS clean photos of pure noise, which compresses worst, in base64.
MAX_MESSAGE_BYTES = 250 * 2**20


async def read_body(request: Request, limit: int, refusal: str) -> bytes:
    return b"".join([chunk async for chunk in stream_body(request, limit, refusal)])


async def stream_body(request: Request, limit: int, refusal: str) -> AsyncIterator[bytes]:
    if int(request.headers.get("content-length", 0)) > limit:
        raise HTTPException(413, refusal)
    size = 0
    try:
        async for chunk in request.stream():
            size += len(chunk)
            if size > limit:
                raise HTTPException(413, refusal)
            yield chunk
    except ClientDisconnect as error:
        raise HTTPException(400, "The upload was interrupted.") from error


def number(request: Request, name: str, default: int = 0) -> int:
    """A whole number from the path or the query."""
    given = request.path_params.get(name) or request.query_params.get(name, default)
    try:
        return _id(int(given))
    except ValueError as error:
        raise HTTPException(400, f"{name} must be a whole number, 0 or more.") from error


def parse_message(body: bytes, address: Address = OWNER, most: int = MAX_PHOTOS) -> Incoming:
    try:
        message = _checked(json.loads(body), dict)
        photos = _field(message, "photos", list)
        about = _field(message, "about", list)
        # Only a study has a gallery whose photos go by number.
        picks = [] if address == OWNER else _field(message, "picks", list)
        if max(len(photos), len(about), len(picks)) > most:
            raise HTTPException(413, f"One message can hold up to {most} photos.")
        incoming = Incoming(
            address,
            text=_field(message, "text", str),
            photos=tuple(_attachment(_checked(photo, dict)) for photo in photos),
            press=_field(message, "press", str) or None,
            about=tuple(_id(_checked(photo, int)) for photo in about),
            picks=tuple(_id(_checked(pick, int)) for pick in picks),
        )
    except (ValueError, RecursionError) as error:
        raise HTTPException(400, f"That message is malformed: {error}.") from error
    if not (incoming.text.strip() or incoming.photos or incoming.picks or incoming.press):
        raise HTTPException(400, "That message is empty.")
    return incoming


def _attachment(photo: dict[str, Any]) -> Attachment:
    data = base64.b64decode(_field(photo, "data", str), validate=True)
    return Attachment.of(data, _field(photo, "caption", str), _field(photo, "name", str))


def _field(fields: dict[str, Any], key: str, kind: type[T]) -> T:
    return _checked(fields.get(key, kind()), kind)


def _checked(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise ValueError(f"expected {kind.__name__}, found {type(value).__name__}")
    if isinstance(value, str):
        # JSON can spell half a character, which SQLite cannot store.
        value.encode()
    return value


def _id(value: int) -> int:
    if not 0 <= value <= LAST_ID:
        raise ValueError("a number is out of range")
    return value
