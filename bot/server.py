"""Runs the channels side by side until a signal, or a bad token, ends them."""

import asyncio
import html
import os
import signal
import socket
import sys
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import uvicorn

from bot.chores import keep_backups, keep_tidy
from bot.errors import TuteeError

if TYPE_CHECKING:
    from bot.engine import Engine


class _Pages(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """We handle signals ourselves, so that every channel finishes its turns."""
        yield


def listen(port: int) -> socket.socket:
    """Take the port first, so that a clash shows before the models have loaded."""
    try:
        return socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError) as error:
        reason = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else error
        raise TuteeError(
            f"Cannot use port {port}: {reason}. Choose another with --port."
        ) from error


async def run(engine: "Engine", listener: socket.socket, browser: bool) -> None:
    from bot import web

    telegram = None
    pages = _Pages(
        uvicorn.Config(
            web.create_app(engine, lambda: telegram is None or telegram.healthy),
            log_config=None,
            access_log=False,
            ws="none",
            lifespan="off",
            timeout_graceful_shutdown=30,
        )
    )
    tasks = [asyncio.create_task(pages.serve([listener]))]
    stops = [lambda: setattr(pages, "should_exit", True)]
    if token := os.environ.get("TELEGRAM_BOT_TOKEN", "").strip():
        from bot.channels.telegram import TelegramChannel

        telegram = TelegramChannel(engine, token, os.environ.get("TELEGRAM_API_URL") or None)
        tasks.append(asyncio.create_task(telegram.run(lambda link: _announce("Telegram", link))))
        stops.append(telegram.stop)
    stopping = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    link = web.link(engine, listener.getsockname()[1])
    _announce("Chat page", link)
    if browser and _has_desktop():
        await asyncio.to_thread(_open, engine, link)

    chores = list(
        map(asyncio.create_task, (stopping.wait(), keep_tidy(engine), keep_backups(engine)))
    )
    await asyncio.wait([*tasks, chores[0]], return_when=asyncio.FIRST_COMPLETED)
    for stop in stops:
        stop()
    for chore in chores:
        chore.cancel()
    for result in await asyncio.gather(*tasks, return_exceptions=True):
        if isinstance(result, BaseException):
            raise result


def _announce(what: str, link: str) -> None:
    print(f"{what}: {link}", flush=True)


def _has_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser over our own output."""
    screen = sys.platform == "darwin" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    return "BROWSER" in os.environ or screen


def _open(engine: "Engine", link: str) -> None:
    # A browser's command line is visible to every user of the machine, so the secret
    # goes by way of a file that only the owner can read.
    page = engine.config.data / "open.html"
    page.touch(mode=0o600)
    page.write_text(f'<meta http-equiv="refresh" content="0;url={html.escape(link)}">')
    webbrowser.open(page.as_uri())
