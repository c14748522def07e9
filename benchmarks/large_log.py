"""The inbox, search and transcripts over HTTP, with 10,000 logged turns and with 1,000,000."""

import json
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from datetime import date
from itertools import accumulate
from pathlib import Path
from statistics import median
from unittest.mock import patch

from sqlite_utils import Database

from benchmarks.tables import print_table
from bot.activities.study.reading import TEMPLATE, read_design
from bot.admin.review.inbox import Cursor
from bot.config import load_config
from bot.messages import Address, Reply
from bot.models import load_models
from bot.store import Store, conversations, erasure, identities, log, search, wiping
from tests.bot.admin.hosting import Hosted

SIZES = (10_000, 1_000_000)
SHAPES = {"many chats": 50, "one chat": None}  # Turns to a chat.
DAY, DAYS, RUN, REPEATS = 86_400, 20, 10, 9
INTENTS = {"description": 50, "label_query": 30, "confirmation": 15, "other": 4.75, "rename": 0.25}
NAMES = [f"thing{n}" for n in range(5000)]
DESIGN = read_design(TEMPLATE).json()
NOW = time.time()


def fill(store: Store, size: int, per_chat: int | None) -> None:
    """Runs of turns from random chats, with the same shares of everything at any size."""
    chance, zipf = random.Random(0), list(accumulate(1 / n for n in range(1, len(NAMES) + 1)))
    with store.transaction() as db:
        chats = [_chat(db, n, per_chat) for n in range(size // (per_chat or size))]
        for run in range(0, size, RUN):
            ids, turns, replies = chance.choice(chats), [], []
            for turn in range(run + 1, run + RUN + 1):
                [name] = chance.choices(NAMES, cum_weights=zipf)
                [intent] = chance.choices(list(INTENTS), list(INTENTS.values()))
                text = f"this is a {name}" + " heirloom" * (turn % 400 == 0) + " lone" * (turn == 7)
                at, sure = NOW - DAY * DAYS * (1 - turn / size), chance.betavariate(4, 1)
                marks = (chance.random() < share for share in (0.01, 0.005, 0.2))
                turns.append((turn, ids.chat, ids.person, at, text, intent, sure, *marks))
                reply = Reply("acknowledge", f"Got it, that is a {name}.", name)
                replies.append((turn, ids.person, json.dumps(reply.to_json())))
            db.conn.executemany(
                "INSERT INTO turns (id, chat_id, person_id, at, text, intent, confidence,"
                " not_understood, corrected, waiting) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                turns,
            )
            db.conn.executemany(
                "INSERT INTO replies (turn_id, person_id, body) VALUES (?, ?, ?)", replies
            )
        for ids in chats:
            conversations.recount(db, ids.chat)
        db.execute("UPDATE conversations SET flagged = chat_id % 8 = 1")
    # In many commits, which leave the index in many pieces, as a server's turns do.
    for first in range(0, size, 1000):
        with store.transaction() as db:
            search.index(db, first + 1, first + 1000)


def _chat(db: Database, number: int, per_chat: int | None) -> identities.Ids:
    """Of many chats, one in ten is a participant's, and one in fifty a terminal's."""
    in_study = per_chat and number % 10 == 1
    channel = "study" if in_study else "terminal" if number % 50 == 2 else "telegram"
    ids = identities.ensure(db, Address(channel, str(number), str(number)), "light")
    if in_study:
        db.execute("INSERT OR IGNORE INTO language_models VALUES ('none', '')")
        db.execute(
            "INSERT OR IGNORE INTO studies (id, name, purpose, design, code, secret, language,"
            " encoders, version, opened_at, closed_at)"
            " VALUES (1, 'pilot', 'live', ?, 'code', 'secret', 'none', '{}', '0', 0, 1)",
            (DESIGN,),
        )
        db.execute(
            "INSERT INTO participants (study_id, person_id, chat_id, pseudonym, channel, status,"
            " arrived_at, seen_at) VALUES (1, ?, ?, ?, 'web', 'completed', 0, 0)",
            (ids.person, ids.chat, f"p-{number}"),
        )
        db.execute(
            "INSERT INTO sittings (person_id, position, arm, knowledge_id, began_at)"
            " VALUES (?, 0, ?, ?, 0)",
            (ids.person, "active" if number % 20 == 1 else "passive", ids.knowledge),
        )
    return ids


def requests(size: int) -> dict[str, str]:
    def day(ago: int) -> date:
        return date.fromtimestamp(NOW - ago * DAY)

    filters = {
        "channel, common": "channel=telegram",
        "channel, rare": "channel=terminal",
        "study": "study=pilot",
        "arm": "arm=active",
        "since": f"since={day(5)}",
        "an old day": f"since={day(15)}&until={day(15)}",
        "intent, common": "intent=description",
        "intent, rare": "intent=rename",
        "intent, absent": "intent=merge",
        "confidence, common": "at_least=0.5",
        "confidence, rare": "below=0.25",
        "five filters": f"channel=web&study=pilot&intent=description&below=0.9&until={day(2)}",
        "simulated, absent": "purpose=simulated",
        "commonest words": "words=this+is+a",
        "rare word": "words=heirloom",
        "a word said once": "words=lone",
        "phrase": "words=%22a+thing3%22",
        "word and filters": "words=thing0&channel=telegram&intent=label_query",
    }
    searched = ("commonest words", "rare word", "a word said once", "phrase", "word and filters")
    middle, halfway = size // 2, Cursor(True, NOW - DAY * DAYS / 2)
    return {
        "Inbox": "",
        "Inbox, flagged": "?flagged=1",
        "Inbox, deep page": f"?from={halfway}",
        "Inbox, deep page of an intent": f"?intent=other&from={Cursor(False, id=middle)}",
        **{f"Inbox, {name}": f"?{query}" for name, query in filters.items()},
        **{f"Search, {name}": f"/search?{filters[name]}" for name in (*searched, "five filters")},
        "Search, deep page": f"/search?words=this&from={middle}",
        "Transcript, latest": "/chats/1",
        "Transcript, middle": f"/chats/1?turn={middle}",
        "Transcript, first": "/chats/1?after=0",
    }


def _milliseconds(job: Callable[..., object], *args: object) -> float:
    started = time.perf_counter()
    job(*args)
    return 1000 * (time.perf_counter() - started)


def time_pages(folders: list[Path]) -> dict[str, list[float]]:
    """The two sizes take turns, so that both meet the same load on the machine."""
    models = load_models(load_config(folders[0], preset="light"))
    with ExitStack() as stack:
        sites = [stack.enter_context(Hosted(models, folder)) for folder in folders]
        clients = [stack.enter_context(closing(site.visitor("admin"))) for site in sites]
        times = {}
        for name in requests(SIZES[0]):
            paths = [f"/admin{requests(size)[name]}" for size in SIZES]
            for client, path in zip(clients, paths, strict=True):
                client.get(path).raise_for_status()
            rounds = [
                [_milliseconds(c.get, path) for c, path in zip(clients, paths, strict=True)]
                for _ in range(REPEATS)
            ]
            times[name] = [median(column) for column in zip(*rounds, strict=True)]
    return times


def time_writing(store: Store) -> Iterator[tuple[str, float]]:
    """How long the writing thread is held, and with it every chat."""
    address = Address("terminal", "leaver", "leaver")

    def commit(change: Callable[..., object], *args: object) -> float:
        def run() -> None:
            with store.transaction() as db:
                change(db, *args)

        return _milliseconds(run)

    def turn(db: Database) -> None:
        ids = identities.ensure(db, address, "light")
        entry = log.Entry("this is a thing7", intent="description", confidence=0.9)
        log.close_turn(db, ids, log.open_turn(db, ids), entry, [Reply("say", "Got it, a thing7.")])

    yield "Logging a turn, mean", sum(commit(turn) for _ in range(300)) / 300
    with patch.object(search, "index"), patch.object(conversations, "follow"):
        yield "The same without index and inbox", sum(commit(turn) for _ in range(300)) / 300
    yield "Expiry, longest of 10", max(commit(wiping.expire_log, 1) for _ in range(10))
    yield "Erasure, deleting", commit(erasure.erase, address.channel, address.person)
    times = [1000 * held for held in iter(lambda: wiping.step(store), None)]
    yield "Erasure, longest step of wiping", max(times)
    yield "Erasure, all steps of wiping", sum(times)


def main() -> None:
    for shape, per_chat in SHAPES.items():
        with tempfile.TemporaryDirectory() as scratch:
            folders = [Path(scratch, str(size)) for size in SIZES]
            for size, folder in zip(SIZES, folders, strict=True):
                folder.mkdir()
                with closing(Store(load_config(folder).database)) as store:
                    fill(store, size, per_chat)
            times = time_pages(folders)
            rows = [[name, small, large, large / small] for name, (small, large) in times.items()]
            print_table(shape, ["Page", "10,000, ms", "1,000,000, ms", "Ratio"], rows)
            with closing(Store(load_config(folders[-1]).database)) as store:
                held = [[name, f"{ms:,.2f}"] for name, ms in time_writing(store)]
            print_table(f"{shape}, 1,000,000 turns", ["Write", "ms"], held)
