"""A chat with months of teaching beside a new one, through a real server and the fake Bot API."""

import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.photo_sets import IMAGES, phone_jpeg, photo_sets
from benchmarks.tables import print_table
from bot.config import load_config
from bot.encoders import load_preset_encoder
from bot.messages import Address, Reply
from bot.store import Store, access, identities, log, photos
from bot.store.events import Edit, Event
from bot.store.identities import Ids
from media import read_photo
from tests.fake_telegram import FakeTelegram
from tests.fake_telegram.chats import Chat
from tests.processes import Server

PHOTOS, CONCEPTS, TURNS = 5000, 200, 20_000
ROUNDS, RESTARTS = 7, 3
# Telegram allows a chat one reply a second, and waiting for that is not what is measured.
PAUSE = 1.05
NEW = "Photo turn in a new chat"
# Made-up words, none close enough to another to be taken for a slip of the finger.
_SYLLABLES = ("bam", "dev", "fip", "gor", "kuz", "lyt")
NAMES = ["".join(parts) for parts in product(_SYLLABLES, repeat=3)][:CONCEPTS]

Taught = list[tuple[Path, np.ndarray]]


def real_photos() -> tuple[Taught, list[Path]]:
    """Photos with their vectors, class by class, and others that are left to send."""
    rows = [
        (IMAGES / each.name / each.columns["file"][row], each.vectors("default")[row])
        for each in photo_sets().values()
        for row in np.argsort(each.labels, kind="stable")
    ]
    spare = set(np.linspace(0, len(rows) - 1, len(rows) - PHOTOS, dtype=int).tolist())
    unsent = [rows[at][0] for at in np.random.default_rng(0).permutation(sorted(spare))]
    return [row for at, row in enumerate(rows) if at not in spare], unsent


def admit(store: Store, chat: Chat) -> Ids:
    with store.transaction() as db:
        ids = identities.ensure(db, Address("telegram", str(chat.id), str(chat.id)), "default")
        access.admit(db, ids.chat, access.standing_invite(db))
        access.consent(db, ids)
    return ids


def fill(store: Store, ids: Ids, taught: Taught, encoder: str, things: int, turns: int) -> None:
    """Write what teaching a photo a turn would leave, with questions in between."""
    with store.transaction() as db:
        for number in range(turns):
            at, is_question = divmod(number, turns // len(taught))
            name, turn = NAMES[at * things // len(taught)], log.open_turn(db, ids)
            entry = log.Entry(f"is this a {name}?" if is_question else f"this is a {name}")
            log.close_turn(db, ids, turn, entry, [Reply("say", f"That's a {name}.")])
            if is_question:
                continue
            edit, (path, vector) = Edit(db, ids, Event("named")), taught[at]
            if at % (len(taught) // things) == 0:
                fields = {"knowledge_id": ids.knowledge, "name": name, "article": "a"}
                concept = edit.insert("concepts", **fields)
            photo = photos.add(db, ids, str(at), read_photo(path).jpeg)
            photos.set_vector(db, photo, encoder, vector)
            edit.insert("labels", photo_id=photo, concept_id=concept, truth=1)
            edit.record(turn)


def timed(chat: Chat, send: Callable[[], object], expected: str = "") -> float:
    """Milliseconds from a message reaching the fake to the first of its replies doing so."""
    before, started = len(chat.sent), time.monotonic()
    send()
    while len(chat.sent) == before:
        assert time.monotonic() < started + 30, "no reply"
        time.sleep(0.02)
    assert expected in chat.sent[before].text, chat.sent[before].text
    while time.monotonic() < chat.sent[-1].at + PAUSE:
        time.sleep(0.05)
    return 1000 * (chat.sent[before].at - started)


def measure(data: Path, telegram: FakeTelegram) -> dict[str, list[float]]:
    large, new = telegram.private_chat(), telegram.private_chat()
    taught, unsent = real_photos()
    config = load_config(data)
    with closing(Store(config.database)) as store:
        admit(store, new)
        encoder = load_preset_encoder(config).name
        fill(store, admit(store, large), taught, encoder, CONCEPTS, TURNS)

    def show(chat: Chat, caption: str, expected: str = "") -> float:
        return timed(chat, partial(chat.send_photo, phone_jpeg(unsent.pop()), caption), expected)

    def say(text: str, expected: str) -> float:
        return timed(large, partial(large.send, text), expected)

    times: dict[str, list[float]] = defaultdict(list)
    for run in range(RESTARTS):
        with Server(data, ["--preset", "default"], telegram.environment) as server:
            server.next_link()
            times["First turn after a restart"].append(show(large, "what is this?"))
            for name in NAMES[:ROUNDS] if run == 0 else ():
                times[NEW].append(show(new, f"this is a {name}", name))
                times["Ask"].append(show(large, "what is this?"))
                times["Teach"].append(show(large, f"this is a {name}", name))
                times["Undo"].append(say("undo", "taken back"))
                times["What do you know?"].append(say("what do you know?", "what I know"))
                say(f"forget {name}", "Forget")
                press = partial(large.press, large.sent[-1], large.sent[-1].buttons[0])
                times["Forget 25 photos"].append(timed(large, press, "forgotten"))
    assert not telegram.violations
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as data, FakeTelegram() as telegram:
        times = measure(Path(data), telegram)
    usual = statistics.median(times[NEW])
    rows = [
        [step, len(spans), statistics.median(spans), max(spans), statistics.median(spans) / usual]
        for step, spans in sorted(times.items(), key=lambda entry: entry[0] != NEW)
    ]
    print_table(
        f"{PHOTOS:,} photos, {CONCEPTS} concepts and {TURNS:,} turns",
        ["Turn", "Times", "Median, ms", "Slowest, ms", "Ratio"],
        rows,
    )


if __name__ == "__main__":
    main()
