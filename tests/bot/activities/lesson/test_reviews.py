"""Review cards, progress, and reminders where no outbox is involved."""

import asyncio
import time
from contextlib import closing, nullcontext
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import chores
from bot.activities.lesson import reminders, reviews
from bot.admin.insight.queries import use
from bot.admin.people.queries import chats
from bot.channels.terminal import Console
from bot.messages import OWNER
from bot.store import Store, cards, identities
from bot.store.reminders import Request
from bot.web.queries import history
from tests.transcripts import Chat

DAY = 86400
THEN = 1_700_000_000


@pytest.fixture(scope="module")
def student(tmp_path_factory):
    """Gives a database and someone in it with no cards."""
    with closing(Store(tmp_path_factory.mktemp("cards") / "tutee.db")) as store:
        store.db.execute("PRAGMA synchronous = OFF")
        ids = identities.ensure(store.db, OWNER, "light")

        def afresh():
            store.db.execute("DELETE FROM cards")
            return store.db, ids

        yield afresh


def sit(db, ids, answers, at, name="oak"):
    for minute, correct in enumerate(answers):
        reviews.record(db, ids, "gallery:trees", name, name, correct, at + 60 * minute)
    return next(each for each in reviews.memories(db, ids, at) if each.name == name)


@given(st.lists(st.booleans(), min_size=1, max_size=12))
def test_no_sitting_earns_more_than_one_right_answer_whatever_its_order(student, answers):
    one, many = sit(*student(), [True], THEN), sit(*student(), answers, THEN)
    assert THEN + DAY <= many.due <= one.due
    assert many.due == one.due or not all(answers)
    assert sit(*student(), answers[::-1], THEN) == many


def test_intervals_grow_over_days_and_shrink_after_a_lapse(student):
    db, ids = student()
    times = [THEN]
    for correct in (True, True, True, False):
        times.append(sit(db, ids, [correct] * 3, times[-1]).due)
    first, second, third, lapsed = (later - earlier for earlier, later in pairwise(times))
    assert first < second < third > lapsed
    assert reviews.due(db, ids, times[-1] - 1) == []
    assert [(each.name, each.standing) for each in reviews.due(db, ids, times[-1])] == [
        ("oak", "shaky")
    ]


@given(st.lists(st.tuples(st.floats(0, 9 * DAY), st.booleans()), max_size=30))
def test_reminders_are_a_day_apart_and_rare_for_the_silent(steps):
    now, seen, sent, unanswered = THEN, THEN, None, 0
    for wait, speaks in steps:
        now += wait
        if speaks:
            seen, unanswered = now, 0
        if reminders.is_time(Request(None, "", None, seen, sent, unanswered), now):
            assert not speaks and unanswered < 3
            assert sent is None or now - sent >= (7 * DAY if unanswered else DAY)
            sent, unanswered = now, unanswered + 1


@pytest.fixture
def chat(make_engine):
    return Chat(make_engine(policy="passive"))


def place(chat):
    return chat.engine.store.db, identities.find(chat.engine.store.db, chat.address)


def learn_a_cube_long_ago(chat):
    chat.send("this is a cube", ["cube1"])
    db, ids = place(chat)
    [concept] = db["concepts"].rows
    reviews.record(db, ids, "chat", concept["id"], "cube", True, time.time() - 30 * DAY)
    return db, ids


def test_a_card_follows_its_concept(chat):
    db, _ = learn_a_cube_long_ago(chat)
    chat.play("""
        > /rename cube to block
        > how am I doing?
        < say "block: fading (1/1 last time), due now"
        > /forget block
    """)
    chat.send(press=chat.replies[-1].buttons[0].id)
    cards.sweep(db)
    chat.play("""
        > /progress
        < say "no scores yet"
        > /undo
        > /progress
        < say "block: fading"
        > /forget block
    """)
    chat.send(press=chat.replies[-1].buttons[0].id)
    db.execute("UPDATE events SET at = 0")
    asyncio.run(chores.tidy(chat.engine))
    assert db["cards"].count == 0


def test_progress_gives_the_latest_quizs_score(chat):
    chat.send("this is a cube", ["cube1"])
    chat.send("this is a cone", ["cone1"])
    chat.send("quiz me")
    for _ in range(2):
        chat.send("cube")
    chat.play("""
        > what's my score
        < say "Your latest quiz: 1 of 2."
    """)
    assert "cone: shaky (0/1 last time), due in a day" in chat.replies[0].text
    assert "cube: remembered (1/1 last time), due in 2 days" in chat.replies[0].text


def test_the_browser_is_reminded_only_on_request_and_the_console_counts_no_message(chat):
    chat.address = OWNER
    db, ids = learn_a_cube_long_ago(chat)
    start = time.time()

    def reminded(day):
        before = db["turns"].count
        reminders.post_due(db, "web", start + day * DAY)
        return db["turns"].count > before

    assert not reminded(1)
    chat.play('> remind me to review\n< say "once a day at most"')
    assert not reminded(0)
    assert [day for day in range(1, 40) if reminded(day)] == [1, 8, 15]
    latest = history(db, ids, 0, 99)["turns"][-1]
    assert latest["text"] == "" and "Time to review cube" in latest["replies"][0]["text"]
    assert use(db, [0, time.time() + 1])[1].messages == chats(db, ids.person)[0]["turns"] == 2

    chat.play("> /remind off\n> /remind")
    assert not reminded(15.9) and reminded(16.1)
    chat.play('> stop reminding me\n< say "No more reminders"')
    assert not reminded(99)


def test_a_card_whose_gallery_is_gone_is_not_due_for_ever(chat):
    chat.send("hello")
    sit(*place(chat), [True], THEN)
    chat.play('> /review\n< say "taken 1 off your reviews"\n< say "Nothing is due"')
    assert reviews.due(*place(chat), time.time()) == []


def test_asking_for_some_other_reminder_turns_nothing_on(chat):
    chat.play('> /remind tomorrow at nine\n< say "only remind you of reviews"')
    chat.send("remind me later")
    chat.send("/remind me to call mum")
    assert chat.engine.store.db["reminders"].count == 0
    chat.play('> (Remind me to review)\n< say "once a day at most"')


def test_the_terminal_is_reminded_once_at_its_next_start(chat, make_engine):
    db, _ = learn_a_cube_long_ago(chat)
    chat.send("this is a cone", ["cone1"])
    chat.send("/remind")
    db.execute("UPDATE reminders SET seen = seen - ?", (DAY,))
    other, first, second = (Console(make_engine(), name, nullcontext) for name in "baa")
    assert asyncio.run(other.reminder()) == ""
    assert "/1 Review now" in asyncio.run(first.reminder())
    assert asyncio.run(second.reminder()) == ""
    asyncio.run(first.answer("/1"))
    assert db["lessons"].count == 1
