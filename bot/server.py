"""Runs the channels side by side until a signal, or a bad token, ends them."""

import asyncio
import html
import os
import signal
import socket
import sys
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING

import uvicorn
from starlette.types import ASGIApp

from bot.chores import keep_backups, keep_language, keep_tidy
from bot.config import Config
from bot.errors import TuteeError

if TYPE_CHECKING:
    from bot.engine import Engine


class Pages(uvicorn.Server):
    def __init__(self, app: ASGIApp) -> None:
        super().__init__(
            uvicorn.Config(
                app,
                log_config=None,
                access_log=False,
                ws="none",
                lifespan="off",
                timeout_graceful_shutdown=30,
            )
        )

    def stop(self) -> None:
        self.should_exit = True

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """We handle signals ourselves, so that every channel finishes its turns."""
        yield


def listen(port: int, option: str = "--port") -> socket.socket:
    """Take the port first, so that a clash shows before the models have loaded."""
    try:
        return socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError) as error:
        reason = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else error
        raise TuteeError(
            f"Cannot use port {port}: {reason}. Choose another with {option}."
        ) from error


def listen_for_proxy(config: Config) -> AbstractContextManager[socket.socket | None]:
    port = config.public_port
    if port is None and config.public_url:
        port = config.port + 1 if config.port else 0
    return nullcontext() if port is None else listen(port, "the setting tutee.public_port")


def create_apps(engine: "Engine", is_healthy: Callable[[], bool]) -> tuple[ASGIApp, ASGIApp]:
    """The main port's, and the public port's."""
    from bot import web
    from bot.activities.study.pages.taking_part import TakingPart
    from bot.admin.app import create_app as create_console

    public = TakingPart(engine).routes()
    main = web.create_app(engine, is_healthy, create_console(engine), public)
    return main, web.create_public_app(engine, public)


async def run(
    engine: "Engine", listener: socket.socket, for_proxy: socket.socket | None, browser: bool
) -> None:
    from bot import web

    telegram = None
    apps = create_apps(engine, lambda: telegram is None or telegram.healthy)
    tasks, stops = [], []
    for pages, port in zip(map(Pages, apps), (listener, for_proxy), strict=True):
        if port:
            tasks.append(asyncio.create_task(pages.serve([port])))
            stops.append(pages.stop)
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
    _announce("Admin console", f"http://127.0.0.1:{listener.getsockname()[1]}/admin")
    if for_proxy:
        _announce("Study pages, for your proxy", f"http://127.0.0.1:{for_proxy.getsockname()[1]}")
    if browser and _has_desktop():
        await asyncio.to_thread(_open, engine, link)

    chores = list(
        map(
            asyncio.create_task,
            (stopping.wait(), keep_tidy(engine), keep_backups(engine), keep_language(engine)),
        )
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
