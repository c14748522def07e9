"""Tutee against the stock bot and against its own targets. docs/speed.md gives the method."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mean, median

from benchmarks.speed_scripts import Message, Scripts
from benchmarks.speed_sides import Played, Timed, side, stock, tutee
from benchmarks.stock.bot import stock_reader
from benchmarks.tables import print_table
from benchmarks.traffic import Crowd, drain, start
from tests import processes
from tests.fake_telegram import FakeTelegram

CORES, ROUNDS = 2, 3
CHATS_AT_ONCE, CHATS_SERVED = 14, 200


def race(scripts: Scripts) -> None:
    with side(stock) as play_stock, side(tutee) as play_tutee:

        def in_turns(rounds: list[list[list[Message]]]) -> tuple[list[Played], list[Played]]:
            theirs, ours = [], []
            for chats in rounds:
                theirs.append(play_stock(chats))
                ours.append(play_tutee(chats))
            return theirs, ours

        # TensorFlow traces its graphs on the first sentences.
        in_turns([[scripts.chat(scripts.sets[0], classes=2, shots=3, texts=3)]])
        alone = in_turns([[scripts.chat(s, classes=4, shots=3, texts=1)] for s in scripts.sets])
        sets = [scripts.sets[n % len(scripts.sets)] for n in range(CHATS_AT_ONCE)]
        crowded = in_turns(
            [[scripts.chat(s, classes=1, shots=3, texts=3) for s in sets] for _ in range(ROUNDS)]
        )

    turns = [[turn for played in plays for turn in played.turns] for plays in alone]
    rows: list[list[object]] = []
    for title, with_photo, target in (("Photo turn, ms", True, 3), ("Text turn, ms", False, 5)):
        theirs, ours = (
            1000 * mean(t.seconds for t in own if bool(t.message.photo) == with_photo)
            for own in turns
        )
        rows.append([title, theirs, ours, f"{theirs / ours:.2f}x", f"{target}x"])
    theirs, ours = (
        sum(len(played.turns) for played in plays) / sum(played.seconds for played in plays)
        for plays in crowded
    )
    rows.append(["Messages a second", theirs, ours, f"{ours / theirs:.2f}x", "3x"])
    rows.append(["Photos rightly named, %", *map(_rightly_named, turns), "", ""])
    print_table("Against the stock bot", ["", "Stock", "Tutee", "Faster by", "Target"], rows)


def serving(data: Path) -> None:
    with FakeTelegram() as telegram:
        with start(data, telegram, "default") as server:
            crowd = Crowd(telegram, CHATS_SERVED, server.next_link())
            memory(data, crowd, Path(f"/proc/{server.process.pid}"))
        restarts(data, crowd)


def memory(data: Path, crowd: Crowd, server: Path) -> None:
    for person in crowd.people:
        crowd.teach(person)
    for person in crowd.people:
        crowd.say(person, "what do you know?")
    drain(data, crowd.telegram)
    kibibytes = int((server / "status").read_text().partition("VmHWM:")[2].split()[0])
    torch = "libtorch" in (server / "maps").read_text()
    print_table(
        f"`tutee serve` with {len(crowd.people)} chats",
        ["Peak resident memory, MB", "Target", "torch imported"],
        [[kibibytes * 1024 // 10**6, "under 1,300", "yes" if torch else "no"]],
    )


def restarts(data: Path, crowd: Crowd) -> None:
    """A captioned photo is waiting each time that the server starts."""
    bare, ours = [], []
    for person in crowd.people[:ROUNDS]:
        bare.append(_bare_import())
        crowd.teach(person)
        started, before = time.monotonic(), len(person.chat.sent)
        with start(data, crowd.telegram, "default"):
            drain(data, crowd.telegram)
        ours.append(person.chat.sent[before].at - started)
    theirs, own = median(bare), median(ours)
    print_table(
        "Start to first answer, with warm caches",
        ["`import rasa.core.agent`, s", "`tutee serve`, s", "Ratio", "Target"],
        [[f"{theirs:.2f}", f"{own:.2f}", f"{own / theirs:.2f}x", "under 2x"]],
    )


def commands(data: Path, chat: list[Message]) -> None:
    lines = (
        json.dumps({"chat": m.chat, "text": m.text, "photos": [str(m.photo)] if m.photo else []})
        for m in chat
    )
    processes.tutee("chat", "--json", "--data", data, stdin="\n".join(lines)).check_returncode()
    rows = []
    for command in ("--help", "logs", "backup"):
        options = [] if command == "--help" else ["--data", data]
        times = []
        for _ in range(5):
            started = time.perf_counter()
            processes.tutee(command, *options).check_returncode()
            times.append(time.perf_counter() - started)
        rows.append([f"`tutee {command}`", f"{median(times):.2f}", "under 0.5"])
    print_table("On a small store", ["Command", "Seconds", "Target"], rows)


def _rightly_named(turns: list[Timed]) -> float:
    asked = [(turn.message.answer, turn.replies[0]) for turn in turns if turn.message.answer]
    return 100 * mean(answer in reply.lower() for answer, reply in asked)


def _bare_import() -> float:
    """Seconds until it is done, without the time that Python then takes to exit."""
    code = "import os, rasa.core.agent; os._exit(0)"
    started = time.monotonic()
    subprocess.run([sys.executable, "-c", code], stderr=subprocess.DEVNULL, check=True)
    return time.monotonic() - started


@contextmanager
def _on_two_cores() -> Iterator[None]:
    """Child processes inherit the limit."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:CORES])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, _on_two_cores():
        folder = Path(scratch)
        scripts = Scripts(folder, stock_reader())
        race(scripts)
        serving(folder / "served")
        commands(folder / "small", scripts.chat(scripts.sets[0], classes=5, shots=4, texts=1))
