"""Tutee and the stock bot, each in a process of its own, timed by the same code."""

import asyncio
import gc
import multiprocessing
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path

from benchmarks.speed_scripts import Message

#: Gives the texts of the replies, once the turn is over.
Bot = Callable[[Message], Awaitable[list[str]]]
Opener = Callable[[], AbstractContextManager[Bot]]


@dataclass(frozen=True)
class Timed:
    message: Message
    replies: list[str]
    seconds: float


@dataclass(frozen=True)
class Played:
    turns: list[Timed]
    seconds: float


@contextmanager
def tutee() -> Iterator[Bot]:
    from benchmarks.chats import scratch_engine
    from bot.messages import Address, Attachment, Incoming

    async def answer(message: Message) -> list[str]:
        address = Address("terminal", message.chat, message.chat)
        photos = (Attachment.of(message.photo),) if message.photo else ()
        outcome = await engine.handle(Incoming(address, message.text, photos))
        assert all(reply.act != "refuse" for reply in outcome.replies), outcome
        return [reply.text for reply in outcome.replies]

    with scratch_engine() as engine:
        yield answer


@contextmanager
def stock() -> Iterator[Bot]:
    from benchmarks.stock.bot import stock_bot
    from benchmarks.stock.training import RESPONSES

    async def answer(message: Message) -> list[str]:
        replies = await bot.handle(message.chat, message.text, message.photo)
        assert not (message.photo and set(replies) & set(RESPONSES.values())), "dropped a photo"
        return replies

    with tempfile.TemporaryDirectory() as data, stock_bot(Path(data)) as bot:
        gc.freeze()  # As Tutee does, to spare the collector Rasa's million objects.
        yield answer


@contextmanager
def side(opener: Opener) -> Iterator[Callable[[list[list[Message]]], Played]]:
    """A way to play chats at once. In each, a message waits for the reply to the one before."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(opener, theirs))
    process.start()
    theirs.close()

    def play(chats: list[list[Message]]) -> Played:
        ours.send(chats)
        return ours.recv()

    try:
        yield play
    finally:
        if process.is_alive():
            ours.send([])
        process.join()


def _serve(opener: Opener, pipe: Connection) -> None:
    async def serve(bot: Bot) -> None:
        while chats := pipe.recv():
            started = time.perf_counter()
            played = await asyncio.gather(*(_play(bot, chat) for chat in chats))
            seconds = time.perf_counter() - started
            pipe.send(Played([turn for chat in played for turn in chat], seconds))

    with opener() as bot:
        asyncio.run(serve(bot))


async def _play(bot: Bot, chat: list[Message]) -> list[Timed]:
    turns = []
    for message in chat:
        started = time.perf_counter()
        replies = await bot(message)
        turns.append(Timed(message, replies, time.perf_counter() - started))
        # Rasa swallows an action's errors, and a turn that failed would be a quick one.
        assert replies, f"no reply to {message}"
    return turns
