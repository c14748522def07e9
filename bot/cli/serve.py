"""`tutee serve`: the browser pages, and Telegram when there is a token."""

from typing import Annotated

import typer

from bot.cli.options import ConfigOption, DataOption, PolicyOption, PresetOption
from bot.cli.startup import running_engine
from bot.config import load_config


def serve(
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, help="The chat page's port on loopback. 0 takes any free one."
        ),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the chat page, given a desktop.")] = True,
    preset: PresetOption = None,
    policy: PolicyOption = None,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Serve the chat page, and Telegram too when TELEGRAM_BOT_TOKEN is set."""
    import asyncio

    from bot import locks, server
    from bot.store.database import refuse_newer

    settings = load_config(data, config, port=port, preset=preset, policy=policy)
    refuse_newer(settings.database)
    with (
        locks.serving(settings.data),
        server.listen(settings.port) as socket,
        locks.on_port(settings.data, socket.getsockname()[1]),
        server.listen_for_proxy(settings) as for_proxy,
        running_engine(settings) as engine,
    ):
        asyncio.run(server.run(engine, socket, for_proxy, browser))
