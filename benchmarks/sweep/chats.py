"""Each chat act through each channel, with the two sizes taking turns."""

import sys
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path
from unittest.mock import patch

import httpx

from benchmarks.photo_sets import phone_jpeg
from benchmarks.sweep import acts, lines, worlds
from benchmarks.sweep.acts import Act
from benchmarks.sweep.lines import Message
from benchmarks.sweep.timings import Timings
from benchmarks.sweep.worlds import CHATS, World
from bot.activities.study import opening
from bot.commands import COMMANDS
from bot.store import Store
from tests import processes
from tests.bot.activities.study.studies import numbers_by_class
from tests.fake_telegram import FakeTelegram

ROUNDS = 3


@dataclass
class Talker:
    channel: str
    scale: int
    line: lines.Line
    buttons: list[str] = field(default_factory=list)


class Site:
    """A server and a terminal on one data folder."""

    def __init__(self, stack: ExitStack, world: World) -> None:
        self._stack, self._scale = stack, world.scale
        self.store = stack.enter_context(closing(Store(world.config.database)))
        self.telegram = stack.enter_context(FakeTelegram(second=1e-6))
        terminal = stack.enter_context(closing(lines.Terminal(world)))
        with patch.object(processes, "TUTEE", [sys.executable, "-m", "benchmarks.sweep.unpaced"]):
            options = ["--config", world.settings]
            server = processes.Server(world.data, options, self.telegram.environment)
        stack.enter_context(server).next_link()
        self._url, _, key = server.link.partition("/#key=")
        chat = self.telegram.private_chat(int(CHATS["Telegram"].chat))
        self.talkers = [
            Talker("Telegram", world.scale, lines.Telegram(chat, self.store)),
            Talker("Browser", world.scale, lines.Browser(self._client("/api", key))),
            Talker("Terminal", world.scale, terminal),
        ]
        self.study = opening.find(self.store.db, "small", "live")

    def participants(self) -> Iterator[Talker]:
        """New ones, at the consent form. Nobody takes part in the terminal."""
        code, chat = self.study.code, self.telegram.private_chat()
        token = self._client("/s/api", "none").post(f"/door/{code}").json()["token"]
        arrivals: list[tuple[str, lines.Line, str]] = [
            ("Telegram", lines.Telegram(chat, self.store), f"/start {code}"),
            ("Browser", lines.Participant(self._client("/s/api", token)), "/start"),
        ]
        for channel, line, words in arrivals:
            yield Talker(channel, self._scale, line, line.send(Message(words)).buttons)

    def _client(self, path: str, key: str) -> httpx.Client:
        headers = {"Authorization": f"Bearer {key}"}
        client = httpx.Client(base_url=self._url + path, headers=headers, trust_env=False)
        client.timeout = httpx.Timeout(lines.PATIENCE_SECONDS)
        return self._stack.enter_context(client)


class Player:
    """Sends every talker the same words and the same photos."""

    def __init__(self, folder: Path) -> None:
        self.timings = Timings(list(CHATS))
        self._folder, self._unseen = folder, enumerate(worlds.unseen())

    def play(self, script: Iterable[Act], talkers: list[Talker]) -> None:
        for act in script:
            message = self._message(act)
            for talker in talkers:
                what = f"{act.name or act.words}, {talker.channel}, {talker.scale}x"
                if act.words == acts.FIRST:
                    if not self.timings.check(what, ".", "".join(talker.buttons)):
                        continue
                    message = Message(press=talker.buttons[0])
                answer = talker.line.send(message)
                talker.buttons = answer.buttons
                if self.timings.check(what, act.expected, str(answer)) and act.name:
                    self.timings.add(act.name, talker.scale, answer.seconds, talker.channel)

    def _message(self, act: Act) -> Message:
        if act.words != acts.ZIP:
            return Message(act.words, tuple(self._photos(act.photos)))
        file = self._folder / "photos.zip"
        with zipfile.ZipFile(file, "w") as archive:
            for name, photo in zip(cycle(["spanner", "ladle"]), self._photos(10)):
                archive.write(photo, f"{name}/{photo.name}")
        return Message(zip=file)

    def _photos(self, count: int) -> Iterator[Path]:
        for number, source in islice(self._unseen, count):
            (self._folder / f"{number}.jpg").write_bytes(phone_jpeg(source))
            yield self._folder / f"{number}.jpg"


def run(both: list[World], slow: bool) -> list[str]:
    player = Player(both[0].folder)
    with ExitStack() as stack:
        sites = [Site(stack, world) for world in both]
        talkers = [talker for site in sites for talker in site.talkers]
        for talker in talkers:  # Until this is answered, a terminal may still be starting.
            talker.line.send(Message("/start"))
        for number in range(ROUNDS):
            player.play(acts.a_round(number), talkers)
            for site in sites:
                lamps, kettles, *_ = numbers_by_class(site.store.db, site.study).values()
                player.play(acts.taking_part(lamps, kettles), list(site.participants()))
        reached = {row["intent"] for row in sites[0].store.db.table("turns").rows}
        player.play(acts.leaving(), talkers)
    player.timings.print("Chat acts, median ms", "Act")
    missed = {command.intent for command in COMMANDS.values()} - reached
    violations = [each for site in sites for each in site.telegram.violations]
    return [*player.timings.problems, *violations, *(f"No act reaches {each}." for each in missed)]
