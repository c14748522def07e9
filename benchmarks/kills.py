"""SIGKILL at random moments under traffic, and then a comparison of what was sent and stored."""

import random
import tempfile
import threading
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from benchmarks.tables import print_table
from benchmarks.traffic import Crowd, drain, logged, start
from bot.store import Store
from tests.fake_telegram import FakeTelegram

KILLS = 100
CHATS = 40
#: Messages a second. They go on while the server is down, so each start meets a backlog.
RATE = 4
LONGEST_LIFE = 2


def kill_repeatedly(data: Path, telegram: FakeTelegram) -> int:
    """Returns how many kills left work half done in the inbox or the outbox."""
    moments, caught = random.Random(0), 0
    for _ in range(KILLS):
        with start(data, telegram) as server:
            assert server.link, server.errors
            time.sleep(moments.uniform(0, LONGEST_LIFE))
            server.process.kill()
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
        with start(data, telegram) as server:
            crowd = Crowd(telegram, CHATS, server.next_link())
        traffic = threading.Thread(target=crowd.chatter, args=(RATE, done.is_set))
        traffic.start()
        try:
            caught = kill_repeatedly(data, telegram)
        finally:
            done.set()
            traffic.join()
        with start(data, telegram):
            drain(data, telegram)
        rows = {"Kills during a turn or a send": caught} | compare(data, crowd)
    print_table(f"{KILLS} SIGKILLs", ["", "Count"], list(rows.items()))


if __name__ == "__main__":
    main()
