"""The stock bot as Rasa runs it: an agent with its tracker store, and an action server."""

import asyncio
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.stock.training import trained_model
from nlu.runtime import tame_rasa


class StockBot:
    def __init__(self, port: int) -> None:
        tame_rasa()
        from rasa.utils.endpoints import EndpointConfig

        # Without this setting, every call would carry the whole domain.
        actions = EndpointConfig(f"http://127.0.0.1:{port}/webhook", enable_selective_domain=True)
        self._agent = _agent(actions)

    async def handle(self, chat: str, text: str, photo: Path | None) -> list[str]:
        """The replies to one message."""
        from rasa.core.channels.channel import UserMessage

        # A path, because the tracker keeps its metadata and is sent whole with every call.
        metadata = {"photo": str(photo)} if photo else {}
        replies = await self._agent.handle_message(
            UserMessage(text, sender_id=chat, metadata=metadata)
        )
        return [reply["text"] for reply in replies if "text" in reply]


@contextmanager
def stock_bot(data: Path) -> Iterator[StockBot]:
    root = Path(__file__).parents[2]
    command = [sys.executable, "-m", "benchmarks.stock.actions", str(data)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=root) as server:
        try:
            assert server.stdout
            yield StockBot(int(server.stdout.readline()))
        finally:
            server.terminate()


def stock_reader() -> Callable[[str], str]:
    """Gives the intent that the stock bot finds in a sentence."""
    tame_rasa()
    agent = _agent()
    return lambda text: asyncio.run(agent.parse_message(text))["intent"]["name"]


def _agent(actions: Any = None) -> Any:
    from rasa.core.agent import Agent

    return Agent.load(trained_model(), action_endpoint=actions)
