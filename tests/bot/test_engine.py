import asyncio
import re
import sqlite3
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import bot
from bot.dialogue.permissions import Permissions, Refused
from bot.knowledge import Knowledge
from bot.messages import MAX_PHOTOS, MAX_TEXT, Address, Attachment, Incoming
from bot.store import identities
from tests.transcripts import Chat, picture


def test_a_turn_that_fails_changes_nothing_and_gets_an_apology(make_engine, monkeypatch):
    chat = Chat(make_engine())
    chat.send("a cube", ["cube1"])
    with monkeypatch.context() as patch:
        patch.setattr("bot.activities.teaching.labelling._settle", lambda *_: 1 / 0)
        chat.play("""
            > [cone1] a cone
            < refuse "learned nothing"
            = cube: cube1
        """)
    assert chat.engine.store.db["photos"].count == 1
    assert chat.send("what is this?", ["cone1"]).replies[0].details["ranking"] == ["cube"]


def test_a_full_disk_acknowledges_nothing(make_engine):
    chat = Chat(make_engine())
    chat.send("a cube", ["cube1"])
    store = chat.engine.store
    asyncio.run(store.on_writer(lambda: store.db.execute("PRAGMA max_page_count = 1")))
    with pytest.raises(sqlite3.OperationalError, match="full"):
        chat.send("a cone", ["cone1"])
    assert chat.labels() == {"cube": {"cube1"}}


def test_a_change_by_another_process_is_seen(make_engine):
    one, two = Chat(make_engine()), Chat(make_engine())
    one.send("a cube", ["cube1"])
    two.send("a cone", ["cone1"])
    assert one.send("what is this?", ["cone1"]).replies[0].concept == "cone"


def test_photos_are_encoded_again_for_another_encoder(make_engine):
    chat = Chat(make_engine())
    chat.send("a mibble", ["mibble1", "mibble2"])
    chat.engine.store.db.execute("UPDATE embeddings SET encoder = 'older', vector = x'00000000'")
    chat.engine = make_engine()
    assert chat.send("what is this?", ["mibble3"]).replies[0].concept == "mibble"


def test_chats_that_do_not_fit_in_memory_are_reloaded(make_engine):
    engine = make_engine(cache_megabytes=0)
    one, two = Chat(engine, "a"), Chat(engine, "b")
    one.send("a cube", ["cube1"])
    two.send("a cone", ["cube1"])
    assert one.send("what is this?", ["cube1"]).replies[0].concept == "cube"


def test_a_chat_keeps_its_order_and_a_slow_one_holds_up_no_other(make_engine):
    engine = make_engine()
    slow, quick = Address("terminal", "a", "a"), Address("terminal", "b", "b")

    async def run():
        arrived = asyncio.Event()

        async def download():
            await arrived.wait()
            return picture("cube1")

        photo = asyncio.create_task(engine.handle(Incoming(slow, photos=(Attachment(download),))))
        words = asyncio.create_task(engine.handle(Incoming(slow, "a cube")))
        await engine.handle(Incoming(quick, "hello"))
        assert not words.done()
        arrived.set()
        return (await asyncio.gather(photo, words))[1]

    assert asyncio.run(run()).replies[0].concept == "cube"


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        ({"text": "a" * (MAX_TEXT + 1)}, "at most 4,096"),
        ({"photos": ["cube1"] * (MAX_PHOTOS + 1)}, "at most 500"),
        ({"text": " "}, "empty"),
        ({"press": "nonsense"}, "expired"),
        ({"unsupported": "voice"}, "voice"),
    ],
)
def test_bad_input_is_refused_with_its_reason(make_engine, message, reason):
    [reply] = Chat(make_engine()).send(**message).replies
    assert reply.act == "refuse"
    assert reason in reply.text


SAYINGS = [
    *("", "", "a cube", "this is a cone", "these are cubes", "yes", "no", "wrong", "correct"),
    *("no, it's a wedge", "that's not a cube", "what is this?", "is this a cube?", "stop"),
    *("is this a cube or a cone?", "show me a cube", "which of these is a cone?", "no idea"),
    *("I meant the second one", "which one?", "another one", "yes, and this one too", "hello"),
    *("the first is a cube and the rest are cones", "a cube and a cone", "and this one?"),
    *("undo", "/forget cube", "/merge cube into cone", "/rename cone to cube", "remove this photo"),
    *("why?", "/photos cube", "remove number 2", "sort these", "stop asking", "ask me more"),
    *("a ripe cube", "a big cone", "a wedgge", "these are cones except 2", "yes, except 1"),
    *("also called die", "cubes are toys", "is this a toy?", "forget everything", "/about cube"),
]
PHOTOS = st.lists(st.sampled_from(["cube1", "cube2", "cone1", "mibble1", "broken1"]), max_size=3)
STEP = st.one_of(
    st.tuples(st.sampled_from(SAYINGS), st.just([])),
    st.tuples(st.sampled_from(SAYINGS) | st.text(max_size=12), PHOTOS),
    st.integers(1, 4),
)


@pytest.fixture
def engine_for_all(make_engine):
    """One for every example, each of which has a chat of its own."""
    return make_engine()


@settings(max_examples=40, suppress_health_check=list(HealthCheck))
@given(steps=st.lists(STEP, min_size=12, max_size=24), name=st.uuids())
def test_any_conversation_is_answered_and_memory_agrees_with_the_store(
    engine_for_all, models, caplog, steps, name
):
    chat = Chat(engine_for_all, str(name))
    buttons = ["none"]
    for step in steps:
        pressed = isinstance(step, int)
        outcome = chat.send(press=buttons[-step % len(buttons)]) if pressed else chat.send(*step)
        buttons += [button.id for reply in outcome.replies for button in reply.buttons]
        assert "rolled back" not in caplog.text
        assert outcome.replies
        assert sum(reply.act.endswith("_query") for reply in outcome.replies) <= 1
    db = chat.engine.store.db
    knowledge = identities.find(db, chat.address).knowledge
    held = chat.engine._cache.get(db, knowledge)
    stored = Knowledge(db, knowledge, "light", models.encoder.name)
    assert (held.named, held.concepts) == (stored.named, stored.concepts)
    assert held.learner.counts == stored.learner.counts
    assert set(held.unnamed) == set(stored.unnamed)


def test_sql_appears_only_in_the_store_and_in_queries():
    for path in Path(bot.__file__).parent.rglob("*.py"):
        if path.parent.name != "store" and path.name != "queries.py":
            assert not re.search(r"\b(SELECT|INSERT|UPDATE|DELETE FROM) ", path.read_text()), path


def test_a_turn_refused_after_slow_work_gives_the_reason(make_engine, monkeypatch):
    def refuse(permissions, event):
        raise Refused("not_yours")

    owner = Chat(make_engine())
    owner.send("a cube", ["cube1"])
    friend = Chat(owner.engine, "b")
    friend.send(owner.send("/share").replies[0].details["code"])
    monkeypatch.setattr(Permissions, "check_change", refuse)
    friend.play('> yes\n< refuse "someone else"\n=')


def test_waiting_for_slow_work_keeps_the_learner_unless_the_turn_had_changed_it(make_engine):
    chat = Chat(make_engine())
    chat.send("a cube", ["cube1", "cube2"])
    chat.send("a cone", ["cone1", "cone2"])
    cache = chat.engine._cache
    [(knowledge, held)] = cache._held.items()
    assert chat.send("quiz me").replies[-1].act == "lesson_question"
    assert cache._held[knowledge] is held
    cache.drop_if_changed(knowledge, held.revision - 1)
    assert not cache._held
