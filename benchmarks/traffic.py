"""Simulated people who write to a real `tutee serve` process through the fake Bot API."""

import random
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.photo_sets import IMAGES, phone_jpeg
from bot.channels.telegram import render
from bot.store import Store, log
from tests.fake_telegram import FakeTelegram
from tests.fake_telegram.chats import Chat
from tests.processes import Server

CLASSES, PHOTOS_A_CLASS = 10, 15
TEXTS = ["is this a {}?", "what do you know?", "show me a {}", "thanks a lot", "what is this?"]


@dataclass
class Person:
    chat: Chat
    #: The photos that they have yet to send, each with its name.
    photos: list[tuple[str, bytes]]
    #: When they sent each message, and its words.
    said: list[tuple[float, str]] = field(default_factory=list)
    taught: int = 0


class Crowd:
    def __init__(self, telegram: FakeTelegram, size: int, invite: str) -> None:
        """Each comes in through the invite, and consents."""
        self.telegram, self.random = telegram, random.Random(0)
        photos = _photos()
        self.people = [
            Person(telegram.private_chat(), self.random.sample(photos, len(photos)))
            for _ in range(size)
        ]
        for person in self.people:
            person.chat.send(f"/start {invite.rpartition('=')[2]}")
            person.said.append((time.monotonic(), "/start"))
        for person in self.people:
            request = person.chat.next()
            person.chat.press(request, request.buttons[0])
        for person in self.people:
            person.chat.next()

    def teach(self, person: Person) -> None:
        name, jpeg = person.photos.pop()
        person.said.append((time.monotonic(), f"this is a {name}"))
        person.taught += 1
        person.chat.send_photo(jpeg, f"this is a {name}")

    def say(self, person: Person, text: str) -> None:
        person.said.append((time.monotonic(), text))
        person.chat.send(text)

    def chatter(self, rate: float, until: Callable[[], bool]) -> None:
        """Messages from anyone at random times, a quarter of them with a captioned photo."""
        due = time.monotonic()
        while not until():
            due += self.random.expovariate(rate)
            time.sleep(max(0, due - time.monotonic()))
            person = self.random.choice(self.people)
            if self.random.random() < 0.25:
                self.teach(person)
            else:
                self.say(person, self.random.choice(TEXTS).format(person.photos[0][0]))


@dataclass(frozen=True)
class Logged:
    """A turn, as the store has it."""

    text: str
    #: How many Telegram messages its replies make.
    parts: int


def start(data: Path, telegram: FakeTelegram, preset: str) -> Server:
    return Server(data, ("--preset", preset), telegram.environment)


def after(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() > end


def drain(data: Path, telegram: FakeTelegram) -> None:
    """Wait until nothing is left with Telegram, in the inbox or in the outbox."""
    too_long = after(600)
    with closing(Store(data / "tutee.db")) as store:
        inbox, outbox = store.db.table("inbox"), store.db.table("outbox")
        while telegram.unconfirmed or inbox.count_where("payload IS NOT NULL") or outbox.count:
            if too_long():
                raise TimeoutError("The server did not catch up in ten minutes.")
            time.sleep(0.5)


def logged(data: Path) -> dict[int, list[Logged]]:
    """The turns of each Telegram chat, in order."""
    with closing(Store(data / "tutee.db")) as store:
        chats = {row["id"]: int(row["address"]) for row in store.db.table("chats").rows}
        turns: dict[int, list[Logged]] = {chat: [] for chat in chats.values()}
        for row in list(store.db.table("turns").rows_where(order_by="id")):
            parts = len(render.parts(log.replies(store.db, row["id"])))
            turns[chats[row["chat_id"]]].append(Logged(row["text"], parts))
    return turns


def _photos() -> list[tuple[str, bytes]]:
    folders = sorted(path for path in (IMAGES / "caltech101-objects").iterdir() if path.is_dir())
    return [
        (folder.name.replace("_", " "), phone_jpeg(file))
        for folder in folders[:CLASSES]
        for file in sorted(folder.iterdir())[:PHOTOS_A_CLASS]
    ]
