"""SIGKILL at random moments under traffic, and then a comparison of what was sent and stored."""

import multiprocessing
import os
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, redirect_stdout
from pathlib import Path

from rich.console import Console
from rich.progress import track

from benchmarks.tables import print_table
from benchmarks.traffic import Crowd, drain, logged
from bot import cli
from bot.store import Store, access
from tests.fake_telegram import FakeTelegram

KILLS = 100
CHATS = 40
#: Messages a second. They go on while the server is down, so each start meets a backlog.
RATE = 4
#: Seconds. Lives are exponential, so that a kill is as likely at one moment as at any other.
MEAN_LIFE = 1.5
# Nothing here is timed, and this one starts soonest.
PRESET = "light"
IMPORTS = [
    *("bot.engine", "bot.models", "bot.web", "bot.channels.telegram", "benchmarks.kills"),
    *("nlu.components", "rasa.core.processor", "rasa.core.policies.rule_policy"),
]


def serve(data: Path, environment: dict[str, str]) -> None:
    os.environ.update(environment)
    sys.argv = ["tutee", "--no-browser", "--port", "0", "--preset", PRESET, "--data", str(data)]
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
        cli.main()


@contextmanager
def life(data: Path, telegram: FakeTelegram) -> Iterator[None]:
    """A server, from its first request to its SIGKILL.

    It is forked from a process that has only done the imports, which are most of a start.
    """
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload(IMPORTS)
    starts = len(telegram.requests("getMe"))
    server = forks.Process(target=serve, args=(data, telegram.environment))
    server.start()
    try:
        telegram.wait_for(lambda: len(telegram.requests("getMe")) > starts, 300)
        yield
    finally:
        server.kill()
        server.join()


def kill_repeatedly(data: Path, telegram: FakeTelegram) -> int:
    """Returns how many kills left work half done in the inbox or the outbox."""
    moments, caught = random.Random(0), 0
    for _ in track(range(KILLS), "Killing", console=Console(stderr=True)):
        with life(data, telegram):
            time.sleep(moments.expovariate(1 / MEAN_LIFE))
        with closing(Store(data / "tutee.db")) as store:
            begun = store.db.table("inbox").count_where("tries AND payload IS NOT NULL")
            caught += bool(begun or store.db.table("outbox").count_where("sending"))
    return caught


def compare(data: Path, crowd: Crowd) -> dict[str, int]:
    turns, counts = logged(data), Counter[str]()
    for person in crowd.people:
        said = [text for _, text in person.said]
        handled = [turn.text for turn in turns[person.chat.id]]
        owed = 1 + sum(turn.parts for turn in turns[person.chat.id])
        counts["Messages sent"] += len(said)
        counts["Messages lost"] += (Counter(said) - Counter(handled)).total()
        counts["Messages handled twice"] += (Counter(handled) - Counter(said)).total()
        counts["Chats out of order"] += said != handled
        counts["Replies in excess"] += max(0, len(person.chat.sent) - owed)
        counts["Replies cut off, and not repeated"] += max(0, owed - len(person.chat.sent))
        counts["Photos taught"] += person.taught
    with closing(Store(data / "tutee.db")) as store:
        counts["Lessons recorded"] = store.db.table("events").count_where("kind = 'named'")
        counts["Examples stored"] = store.db.table("labels").count_where("truth")
        counts["Messages set aside"] = store.db.table("failures").count
    return counts


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, FakeTelegram() as telegram:
        data, done = Path(folder), threading.Event()
        with closing(Store(data / "tutee.db")) as store, store.transaction() as db:
            invite = access.invite(db, "")
        with life(data, telegram):
            crowd = Crowd(telegram, CHATS, invite)
        traffic = threading.Thread(target=crowd.chatter, args=(RATE, done.is_set))
        traffic.start()
        try:
            caught = kill_repeatedly(data, telegram)
        finally:
            done.set()
            traffic.join()
        with life(data, telegram):
            drain(data, telegram)
        rows = {"Kills during a turn or a send": caught} | compare(data, crowd)
    print_table(f"{KILLS} SIGKILLs", ["", "Count"], list(rows.items()))


if __name__ == "__main__":
    main()
