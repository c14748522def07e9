"""Steady load near Telegram's sending ceiling, one chat's flood of photos, and a burst."""

import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.tables import print_table
from benchmarks.traffic import Crowd, Person, after, drain, logged, start
from tests.fake_telegram import FakeTelegram

CHATS = 200
STEADY_RATE, STEADY_SECONDS = 24, 180
BURST_RATE, BURST_SECONDS = 60, 60
FLOOD = 100


def waits(data: Path, people: list[Person], since: float) -> list[float]:
    """Seconds from each message to the first of its replies, both as the fake saw them."""
    turns, found = logged(data), []
    for person in people:
        theirs = turns[person.chat.id]
        assert [turn.text for turn in theirs] == [text for _, text in person.said], "lost a message"
        replies = person.chat.sent[1:]  # After the request for consent.
        assert len(replies) == sum(turn.parts for turn in theirs), "lost a reply"
        for (at, _), turn in zip(person.said, theirs, strict=True):
            if at >= since:
                found.append(replies[0].at - at)
            replies = replies[turn.parts :]
    return found


def report(title: str, seconds: list[float]) -> None:
    times = [f"{value:.2f}" for value in np.percentile(seconds, [50, 95, 100])]
    print_table(
        f"{title}. Every message had one turn, and every reply arrived once.",
        ["Messages", "Within 1 s, %", "Median, s", "95th percentile, s", "Longest, s"],
        [[len(seconds), 100 * float(np.mean(np.array(seconds) <= 1)), *times]],
    )


def steady(data: Path, crowd: Crowd) -> None:
    since = time.monotonic()
    crowd.chatter(STEADY_RATE, after(STEADY_SECONDS))
    drain(data, crowd.telegram)
    report(f"{STEADY_RATE} a second for {STEADY_SECONDS} s", waits(data, crowd.people, since))


def flood(data: Path, crowd: Crowd) -> None:
    """Other chats write four times a second, for as long as the photos are being worked on."""
    since, (flooder, *others) = time.monotonic(), crowd.people
    downloads = len(crowd.telegram.requests("file")) + FLOOD
    with crowd.telegram.changed:
        for _ in range(FLOOD):
            crowd.teach(flooder)
    for other in others:
        crowd.say(other, "what do you know?")
        time.sleep(0.25)
        if len(crowd.telegram.requests("file")) >= downloads:
            break
    # The flooder's own replies go on at one a second, so only the others are waited for.
    time.sleep(5)
    report(f"Other chats' texts while one sends {FLOOD} photos", waits(data, others, since))


def burst(data: Path, crowd: Crowd) -> None:
    since = time.monotonic()
    crowd.chatter(BURST_RATE, after(BURST_SECONDS))
    drain(data, crowd.telegram)
    report(f"{BURST_RATE} a second for {BURST_SECONDS} s", waits(data, crowd.people, since))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, FakeTelegram() as telegram:
        data = Path(folder)
        with start(data, telegram, "default") as server:
            crowd = Crowd(telegram, CHATS, server.next_link())
            time.sleep(1)
            steady(data, crowd)
            flood(data, crowd)
            burst(data, crowd)
        print(f"Requests that broke a limit: {len(telegram.violations)}\n")


if __name__ == "__main__":
    main()
