import asyncio
import csv
import html
import io
import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlite_utils import Database
from typer.testing import CliRunner

from bot import chores
from bot.admin.review import queries, records
from bot.admin.review.filters import Filters
from bot.admin.review.highlighting import highlight
from bot.cli import app, logs
from bot.store import Store, erasure, moves, schema, search, wiping
from tests.bot.admin.logs import add_turn
from tests.traces import found_in
from tests.transcripts import Chat

LESSON = """
    > [cube1] this is a cube
    > [cone1] this is a cone
    > [cube2] what is this?
    > no
    > it's a zorblat
    > [cone2] what is this?
    > yes
    > /undo
    > what will the weather be like tomorrow
"""


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "tutee.db")) as opened:
        yield opened


def hits(db, words):
    return [turn for turn, _ in queries.matches(db, Filters(words), 100)]


def marked(db):
    return {turn["id"]: turn["marks"] for turn in records.read(db, range(20)) if turn["marks"]}


def test_turns_are_marked_and_an_older_log_gets_the_same_marks(make_engine, tmp_path, monkeypatch):
    engine = make_engine(policy="passive")
    chat, db = Chat(engine).play(LESSON), engine.store.db
    with monkeypatch.context() as patch:
        patch.setattr(engine._preparer, "prepare", None)
        chat.send("hello")
    chat.send("forget the cone")
    wanted = {4: ["corrected"], 8: ["undone"], 9: ["not understood"], 10: ["failed"]}
    assert marked(db) == wanted
    assert [row["id"] for row in db["turns"].rows_where("waiting")] == [9, 11]
    with engine.store.transaction():
        db.execute("UPDATE events SET changes = NULL")
    learned = [turn["learned"] for turn in records.read(db, [4, 5])]
    assert learned == [["1 photo: not “cube”"], ["1 photo: “zorblat”"]]

    (tmp_path / "old").mkdir()
    with closing(sqlite3.connect(tmp_path / "old" / "tutee.db")) as connection:
        old = Database(connection)
        schema.migrations.apply(old, stop_before="review")
        for name in ("people", "knowledges", "chats", "concepts", "events", "turns", "replies"):
            columns = list(old[name].columns_dict)
            old[name].insert_all(db[name].rows_where(select=", ".join(columns)))
        old["failures"].insert_all(db["failures"].rows)
    with closing(Store(tmp_path / "old" / "tutee.db")) as store:
        assert marked(store.db) == wanted
        assert [turn["learned"] for turn in records.read(store.db, [4, 5])] == learned
        assert hits(store.db, "zorblat") == hits(db, "zorblat") != []
        assert queries.conversation(store.db, 1)["attention"]


def test_search_reads_any_script_and_takes_any_characters_as_text(store):
    said = ["Café STRASSE", "这是一个杯子", "Это КРУЖКА", "यह किताब है", "นี่คือแมว", "ok👍", "a OR b"]
    with store.transaction() as db:
        for text in said:
            add_turn(db, "a", text, reply="Noted, thanks")
    for turn, words in enumerate(["cafe straße", "杯子", "кружка", "किताब", "แมว", "👍", "OR"], 1):
        assert hits(db, words) == [turn]
    assert hits(db, "子杯") == hits(db, '"b a"') == hits(db, search.tag("purpose", "live")) == []
    assert len(hits(db, "thank")) == len(said) and hits(db, '"thank"') == []
    assert len(hits(db, '"noted thanks"')) == len(said)

    @settings(max_examples=60, derandomize=True, deadline=None)
    @given(
        st.text(
            st.characters(codec="utf-8") | st.sampled_from('"*^:-(){} <&'), min_size=1, max_size=20
        )
    )
    def finds_what_was_said(text):
        with store.snapshot() as db:
            _, turn = add_turn(db, "a", text)
            assert (turn in hits(db, text)) == bool(search.terms(text))
        marked_up = highlight(text, Filters(text).phrases)
        assert html.unescape(re.sub("</?mark>", "", str(marked_up))) == text

    finds_what_was_said()


def test_an_erased_persons_words_leave_the_index(store, tmp_path):
    # The index keeps only what a word does not share with the one before, so these differ at once.
    words = {who: f"{who}{who * 3}quibble{who}" for who in "bcdf"}
    for turn in range(120):
        with store.transaction() as db:
            who = "bcdf"[turn % 4]
            add_turn(db, who, f"{words[who].upper()} {turn}")
    for who in "bcd":
        assert found_in(tmp_path, words[who][1:])
        with store.transaction() as db:
            erasure.erase(db, "telegram", who)
        assert asyncio.run(wiping.wipe(store))
        assert found_in(tmp_path, words[who][1:], words[who].upper()) == []
    assert len(hits(db, words["f"])) == 30
    with store.transaction() as db:
        db.execute("INSERT INTO turn_search (turn_search) VALUES ('integrity-check')")


@pytest.mark.parametrize("status", ["active", "timed_out", "completed"])
def test_a_study_is_abandoned_unless_it_was_completed(store, status):
    with store.transaction() as db:
        add_turn(db, "a", "hello", age=9000, study=("live", "active"))
        db.execute("UPDATE participants SET status = ?", (status,))
        chat, _ = add_turn(db, "a", "a mug", age=8000, channel="study")
    assert queries.conversation(db, chat)["abandoned"] == (status != "completed")


def test_expiry_takes_the_index_and_the_inbox_with_it(make_engine, monkeypatch):
    monkeypatch.setattr(wiping, "EXPIRY_BATCH", 2)
    engine = make_engine()
    with engine.store.transaction() as db:
        for who in "aabba":
            add_turn(db, who, "stale", age=10**8, failed=True)
        chat, _ = add_turn(db, "a", "fresh")
    asyncio.run(chores.tidy(engine))
    assert db["turn_search"].count == db["conversations"].count == 1
    assert not queries.conversation(db, chat)["attention"]


def test_the_command_shows_searches_exports_and_follows(store, tmp_path, monkeypatch):
    with store.transaction() as db:
        add_turn(db, "5550001", "=1+1 \x1b]0;title\x07 mug", intent="other", confidence=0.3)
        add_turn(db, "5550002", "my id is 5550002", study=("live", "active"))

    def run(*arguments):
        return CliRunner().invoke(app, ["logs", *arguments, "--data", str(tmp_path)])

    shown = run().stdout
    assert "mug" in shown and "my id is [hidden]" in shown
    assert "\x1b" not in shown and "555000" not in shown
    assert "mug" not in run("-n", "1").stdout and "my id" not in run("search", "mug").stdout
    assert "one of telegram, web" in str(run("--channel", "browser").exception)
    [row] = csv.DictReader(io.StringIO(run("export", "--below", "0.5").stdout))
    assert row["text"].startswith("'=1+1") and row["replies"] == "Fine."
    run("export", "--arm", "active", "--out", str(tmp_path / "log.jsonl"))
    assert json.loads((tmp_path / "log.jsonl").read_text())["study"] == "pilot"
    assert "exists already" in str(run("export", "--out", str(tmp_path / "log.jsonl")).exception)

    waiting = ["a new mug", "a new cup"]

    def meanwhile(seconds):
        if not waiting:
            raise KeyboardInterrupt
        with store.transaction() as db:
            add_turn(db, "5550001", waiting.pop())

    monkeypatch.setattr(logs.time, "sleep", meanwhile)
    followed = run("follow", "mug").stdout
    assert followed.count("a new mug") == 1 and "cup" not in followed


def test_the_command_loads_nothing_heavy(store, tmp_path):
    script = (
        "import sys; from bot.cli import app; app(sys.argv[1:], standalone_mode=False);"
        " assert not {'numpy', 'rasa', 'starlette'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, "logs", "--data", tmp_path], check=True)


def test_turns_that_overtook_a_group_s_move_join_its_conversation(store):
    with store.transaction() as db:
        chat, _ = add_turn(db, "-1", "before the move")
        _, early = add_turn(db, "-1001", "after the move", not_understood=True)
        moves.move(db, "telegram", "-1", "-1001")
    assert queries.conversation(db, chat)["not_understood"] == early
    assert next(queries.matches(db, Filters("after"), 5, chat=chat))["id"] == early
