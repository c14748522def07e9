"""The Bot API through python-telegram-bot, and what each of its errors allows us to do."""

import asyncio
import logging
import re
import warnings
from collections.abc import Awaitable, Iterator
from datetime import timedelta
from http import HTTPStatus
from typing import Any

import httpx
from telegram import Bot
from telegram.error import (
    BadRequest,
    ChatMigrated,
    InvalidToken,
    NetworkError,
    RetryAfter,
    TelegramError,
)
from telegram.request import HTTPXRequest

from bot.channels.telegram.redaction import conceal
from bot.channels.telegram.timing import Timing
from bot.errors import TuteeError
from media import PhotoError, PhotoTooLarge

TELEGRAM = "https://api.telegram.org"
# Telegram remembers the last list that any program gave it, so every poll states ours.
UPDATE_KINDS = ["message", "edited_message", "callback_query", "my_chat_member"]
MAX_DOWNLOAD = 20 * 1024 * 1024
DOWNLOAD_TRIES = 4
PARALLEL_DOWNLOADS = 16
ADMIN_TRIES = 3

_TOO_BIG = (
    "It is too large: Telegram lets bots download 20 MB. Send it as a photo, not as a file,"
    " or if it is a zip, as several smaller ones."
)

logger = logging.getLogger(__name__)


class Unavailable(NetworkError):
    """The server answered that it could not carry out the request just now."""


class _Request(HTTPXRequest):
    """Tells those answers apart; python-telegram-bot drops the status of a server error."""

    _has_worked = False

    async def do_request(self, *args: Any, **kwargs: Any) -> tuple[int, bytes]:
        status, body = await super().do_request(*args, **kwargs)
        self._has_worked |= status == HTTPStatus.OK
        # A 404 would be taken for a bad token. Once the token has worked, it is an expired
        # download link or a proxy in trouble; a revoked token gets 401.
        if _declined(status, body) or (status == HTTPStatus.NOT_FOUND and self._has_worked):
            raise Unavailable(f"{HTTPStatus(status).phrase} ({status})")
        if status == HTTPStatus.TOO_MANY_REQUESTS and b"retry_after" not in body:
            raise Unavailable("Too Many Requests (429)")
        if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            raise BadRequest("Request Entity Too Large (413)")
        return status, body


def _declined(status: int, body: bytes) -> bool:
    """Whether a server error says that the request was not carried out.

    The Bot API's own `"ok": false` does. A gateway's page does not, for it may have passed the
    request on and then lost the answer, which is also what 504 means in any form.
    """
    own = re.match(rb'\s*\{\s*"ok"\s*:\s*false', body)
    return status == HTTPStatus.SERVICE_UNAVAILABLE or (status in (500, 502) and bool(own))


class Api:
    def __init__(self, token: str, url: str | None, timing: Timing) -> None:
        token = token.strip()
        root = (url or TELEGRAM).rstrip("/")
        if not re.fullmatch(r"\d+:[\w-]+", token, re.ASCII):
            raise TuteeError(
                "TELEGRAM_BOT_TOKEN is not a bot token. Set it to just the token that @BotFather"
                " gave you: digits, a colon, then letters and digits, with no quotes or spaces."
            )
        conceal(token)
        if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", root):
            raise TuteeError(
                f"TELEGRAM_API_URL must be the root address of a Bot API server, like {TELEGRAM}."
            )
        self._timing = timing
        self._downloads = asyncio.Semaphore(PARALLEL_DOWNLOADS)
        self._request = _Request(
            read_timeout=timing.request, write_timeout=timing.request, pool_timeout=timing.request
        )
        self.bot = Bot(
            token,
            base_url=f"{root}/bot",
            base_file_url=f"{root}/file/bot",
            request=self._request,
            get_updates_request=self._request,
        )
        warnings.filterwarnings("ignore", "Please use 'Bot.get(Updates|ChatAdministrators)'")

    async def close(self) -> None:
        await self._request.shutdown()

    async def updates(self, offset: int | None) -> list[dict[str, Any]]:
        """One long poll, as raw JSON: `Bot.get_updates` fails a whole batch for one odd update."""
        return await self.bot.do_api_request(
            "getUpdates",
            {"offset": offset, "timeout": self._timing.poll, "allowed_updates": UPDATE_KINDS},
            read_timeout=self._timing.poll + self._timing.request,
        )

    async def is_admin(self, chat: int, person: int) -> bool | None:
        """None if Telegram will not say. getChatMember is sure to work only for admin bots."""
        backoff = self._timing.backoff()
        for _ in range(ADMIN_TRIES):
            try:
                admins = await self.bot.do_api_request("getChatAdministrators", {"chat_id": chat})
                return any(admin["user"]["id"] == person for admin in admins)
            except ChatMigrated as moved:
                chat = moved.new_chat_id
            except TelegramError as error:
                logger.warning("Telegram did not list a group's admins: %s", error)
                if isinstance(error, BadRequest):
                    break
                await asyncio.sleep(pause_after(error, backoff))
        return None

    async def download(self, file_id: str, stated_size: int | None) -> bytes:
        _check_size(stated_size)
        backoff = self._timing.backoff()
        for tries_left in reversed(range(DOWNLOAD_TRIES)):
            try:
                async with self._downloads:
                    # Asked for anew each time, because the link expires.
                    file = await self.bot.get_file(file_id)
                    _check_size(file.file_size)
                    if not file.file_path:
                        break
                    data = await file.download_as_bytearray()
                _check_size(len(data))
                return bytes(data)
            except BadRequest as error:
                if "too big" in error.message:
                    raise PhotoTooLarge(_TOO_BIG) from None
                logger.warning("Telegram refused a download: %s", error)
                break
            except TelegramError as error:
                logger.warning("A download from Telegram failed: %s", error)
                if tries_left:
                    await asyncio.sleep(pause_after(error, backoff))
        raise PhotoError("I could not download it from Telegram. Please send it again.")


async def courtesy(request: Awaitable[object]) -> None:
    """Make a request that nothing depends on, and that would be pointless later."""
    try:
        await request
    except TelegramError as error:
        logger.debug("Telegram did not take an optional request: %s", error)


def never_arrived(error: TelegramError) -> bool:
    """Whether the request is known to have had no effect, and may succeed if it is repeated."""
    unconnected = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)
    refused = (RetryAfter, Unavailable, InvalidToken)
    return isinstance(error, refused) or isinstance(error.__cause__, unconnected)


def pause_after(error: Exception, backoff: Iterator[float]) -> float:
    """Seconds to wait before trying again: Telegram's own figure, where it gave one."""
    if not isinstance(error, RetryAfter):
        return next(backoff)
    asked = error.retry_after
    return asked.total_seconds() if isinstance(asked, timedelta) else asked


def _check_size(size: int | None) -> None:
    if size is not None and size > MAX_DOWNLOAD:
        raise PhotoTooLarge(_TOO_BIG)
