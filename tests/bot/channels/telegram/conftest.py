"""The real engine and channel on a loop of their own, and the fake Bot API on loopback."""

import asyncio
import threading
import time
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

import pytest

from bot.channels.telegram import TelegramChannel, Timing
from bot.messages import Address, Incoming
from media import draw, to_jpeg
from tests.fake_telegram import FakeTelegram

# Telegram's rates and our pauses, twenty times as fast. test_serve.py runs at the real ones.
QUICK = Timing(
    album_quiet=0.1, typing_after=30, first_retry=0.02, longest_retry=0.1, flush=2, second=0.05
)


class Running:
    def __init__(self, engine, telegram, loop):
        self.engine, self.telegram, self.loop = engine, telegram, loop
        self.links = []
        self.outcome = None

    def start(self, token=None, url=None, **timing):
        if self.outcome:
            # A new run knows nothing of the last one's pace, but no real restart is this quick.
            time.sleep(QUICK.second)
        self.channel = TelegramChannel(
            self.engine,
            self.telegram.token if token is None else token,
            url or self.telegram.url,
            replace(QUICK, **timing),
        )
        self.outcome = self.submit(self.channel.run(self.links.append))
        return self

    def ask_to_stop(self):
        self.loop.call_soon_threadsafe(self.channel.stop)

    def stop(self):
        self.ask_to_stop()
        self.outcome.result(30)

    def submit(self, work):
        return asyncio.run_coroutine_threadsafe(work, self.loop)

    def knows(self, chat):
        """How many photos each name has, asked of the engine directly."""
        address = Address("telegram", str(chat.id), str(chat.member))
        outcome = self.submit(self.engine.handle(Incoming(address, "/list"))).result(30)
        return {each["name"]: each["photos"] for each in outcome.replies[0].details["concepts"]}

    def write(self, change, *arguments):
        return self.submit(self.engine.store.write(change, *arguments)).result(30)

    def age(self, days):
        """Make everything in the inbox that much older."""
        self.write(lambda db: db.execute("UPDATE inbox SET at = at - ?", (days * 86400,)))

    def dump(self):
        return "\n".join(self.engine.store.db.conn.iterdump())

    def rows(self, table):
        return list(self.engine.store.db[table].rows)


@pytest.fixture
def telegram():
    with FakeTelegram(second=QUICK.second) as fake:
        yield fake
    assert fake.violations == []


@pytest.fixture
def chat(telegram):
    return telegram.private_chat()


@contextmanager
def running_bot(engine, telegram):
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    running = Running(engine, telegram, loop)
    yield running
    if running.outcome and not running.outcome.done():
        running.stop()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    left = asyncio.all_tasks(loop)
    loop.close()
    assert not left


@pytest.fixture
def idle(make_engine, telegram):
    """A bot that has not been started. It is open to all, and everyone has consented."""
    engine = make_engine(open_to_all=True)
    with engine.store.transaction() as db:
        for table in ("people", "chats"):
            db.execute(
                f"CREATE TRIGGER consenting_{table} AFTER INSERT ON {table} BEGIN INSERT OR IGNORE"
                " INTO consents SELECT people.id, chats.id, 1 FROM people, chats; END"
            )
    with running_bot(engine, telegram) as running:
        yield running


@pytest.fixture
def guarded(make_engine, telegram):
    """A running bot with the default settings: it wants an invite, and consent."""
    with running_bot(make_engine(), telegram) as running:
        running.start()
        telegram.wait_for(lambda: telegram.requests("getUpdates"))
        yield running


@pytest.fixture
def bot(idle):
    return idle.start()


@pytest.fixture(scope="session")
def picture():
    return cache(lambda name="red cube", seed=0: to_jpeg(draw(name, seed)))
