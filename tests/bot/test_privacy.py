import asyncio
import io
import json
import random
import sqlite3
import zipfile
from contextlib import closing

import pytest

from bot import chores, downloads, privacy
from bot.config import load_config
from bot.store import Store, erasure, identities, log, personal, photos, wiping
from nlu import names
from tests.processes import tutee
from tests.traces import found_in, pieces_of
from tests.transcripts import Chat

ERASE = '> /erase\n> (Yes, erase it all)\n< say "erased everything"'


@pytest.fixture
def engine(make_engine):
    return make_engine(policy="passive")


def test_download_and_erasure_know_every_table(tmp_path):
    with closing(Store(tmp_path / "tutee.db")) as store:
        known = {*personal.OWNED, *personal.ATTACHED, *personal.BY_ADDRESS, *personal.IMPERSONAL}
        assert set(store.db.table_names()) == known | personal.DERIVED
        for table in personal.IMPERSONAL:
            assert not {"person_id", "chat_id"} & {*store.db[table].columns_dict}
        for table, parent in personal.ATTACHED.items():
            keys = store.db.execute(f"PRAGMA foreign_key_list({table})")
            assert (parent, "CASCADE") in [(key["table"], key["on_delete"]) for key in keys]


def test_the_notice_follows_the_settings(engine):
    Chat(engine).play(
        '> /privacy\n< say "can read the conversation"\n> /withdraw\n< say "no consent"'
    )
    text = privacy.notice(load_config(log_days=30, backup_days=1))
    assert "after 30 days" in text and "for 1 day more" in text
    assert "no backups" in privacy.notice(load_config(backup_hours=0))


def test_plain_words_lead_to_the_notice(engine):
    chat = Chat(engine)
    for words in ("Delete my data!", "privacy", "forget me", "what do you keep about me?"):
        chat.play(f'> {words}\n< say "/erase"')
    for words in ("forget-me-not", "this is a forget me not", "that is my data cable"):
        assert chat.send(words).intent != "privacy"


def test_erasure_leaves_no_byte_and_spares_other_chats(engine):
    other = Chat(engine, "other").play("> [cone1] this is a cone")
    chat = Chat(engine, "id-5550001").play("""
        > [mibble1 mibble2] this is a zorblat
        > /note zorblat: lives at Quarry Lane
        > /rename zorblat to wuzzle
        > [snerl1] this is a gribble
        > /forget gribble
        > (Yes, forget)
        > /share
    """)
    traces = ["5550001", "zorblat", "Quarry", "wuzzle", "gribble", chat.replies[0].details["code"]]
    pieces = pieces_of("mibble1") + pieces_of("snerl1")
    assert found_in(engine.config.data, *traces) == traces and found_in(engine.config.data, *pieces)
    chat.play(ERASE)
    assert found_in(engine.config.data, *traces, *pieces) == []
    assert names.key.cache_info().currsize == 0
    assert len(engine._cache._held) == 1
    other.play("> [cone1] what is this?\n< answer cone")
    chat.play('> /list\n< answer "Nothing yet"')


def test_only_the_open_question_s_button_erases(engine):
    Chat(engine).play("""
        > [cube1] this is a cube
        > /erase
        > yes
        > /list
        > (Yes, erase it all)
        < refuse "expired"
        > /privacy
        > (Erase everything)
        > (No, keep)
        = cube: cube1
    """)


def test_erasing_a_member_keeps_what_the_others_taught(engine):
    leaver, stayer = Chat(engine, "group", "id-5550001"), Chat(engine, "group", "stayer")
    leaver.play("""
        > [cube1] this is a cube
        > [cone1] this is a zorblat
        > [mibble1] this is a mibble
        > /note cube: from Quarry Lane
    """)
    stayer.play("""
        > [cube2] this is a cube
        > [mibble1] what is this?
        > [snerl1] this is a snerl
        > /about cube
        > /list
        < answer "zorblat"
        > [cone2] what is this?
    """)
    stayer.send(press=stayer.buttons["Drop the note"])
    stayer.play("> /undo")
    leaver.play(ERASE)
    data = engine.config.data
    assert found_in(data, "5550001", "zorblat", "Quarry", *pieces_of("cone1")) == []
    assert found_in(data, *pieces_of("mibble1")), "the other member sent that photo too"
    stayer.play("> [cube2] what is this?\n< answer cube\n= cube: cube2; snerl: snerl1")
    assert engine.store.db.execute("PRAGMA foreign_key_check").fetchall() == []


def test_no_copy_stays_where_a_row_once_lay(tmp_path):
    """With `secure_delete` and a checkpoint alone, this fails."""
    chance, people = random.Random(0), [f"person-{n}." for n in range(30)]
    with closing(Store(tmp_path / "tutee.db")) as store:
        with store.transaction() as db:
            for who in chance.choices(people, k=3000):
                ids = identities.ensure(db, identities.Address("terminal", who, who), "light")
                entry = log.Entry(who * chance.randint(2, 30))
                log.close_turn(db, ids, log.open_turn(db, ids), entry, [])
                picture = who.encode() * chance.randint(400, 900)
                photos.add(db, ids, str(chance.random()), picture)
        for who in people:
            with store.transaction() as db:
                erasure.erase(db, "terminal", who)
            assert asyncio.run(wiping.wipe(store))
            assert found_in(tmp_path, who) == []


def test_success_is_not_claimed_while_a_reader_holds_the_journal(engine, monkeypatch):
    monkeypatch.setattr(wiping, "PATIENCE_SECONDS", 0)
    chat = Chat(engine).play("> [cube1] this is a zorblat\n> /erase")
    with closing(sqlite3.connect(engine.config.database)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM turns").fetchall()
        chat.play('> (Yes, erase it all)\n< say "keep trying"')
    asyncio.run(chores.tidy(engine))
    assert found_in(engine.config.data, "zorblat") == []


def test_the_operator_erases_beside_a_running_engine(engine):
    chat = Chat(engine, "id-5550001").play("> [cube1] this is a zorblat")
    data = ("--data", engine.config.data)
    assert "no person" in tutee("erase", "nobody", "--yes", *data).stderr
    assert tutee("erase", "id-5550001", *data, stdin="n\n").returncode == 1
    assert chat.labels()
    assert tutee("erase", "id-5550001", "--yes", *data).stdout == "Erased.\n"
    assert found_in(engine.config.data, "zorblat", "5550001") == []
    chat.play('> /list\n< answer "Nothing yet"')


def test_a_download_has_their_data_and_a_group_sees_only_its_own(engine, monkeypatch):
    private = Chat(engine, "me").play("> [cube1 cube2] this is a zorblat\n> /mydata")
    Chat(engine, "group", "other").play("> [cone1] this is a cone")
    group = Chat(engine, "group", "me").play("> [mibble1] this is a mibble\n> /mydata")
    monkeypatch.setattr("bot.exports.PART_BYTES", 1)

    def download(chat):
        plan = downloads.plan(engine.store, chat.replies[0], 0)
        parts = [
            zipfile.ZipFile(io.BytesIO(downloads.part(engine.store, chat.replies[0], 0, plan, n)))
            for n in range(1, len(plan) + 1)
        ]
        return {name: part.read(name) for part in parts for name in part.namelist()}

    files = download(private)
    assert {f"{table}.jsonl" for table in personal.OWNED} <= files.keys()
    assert json.loads(files["turns.jsonl"].splitlines()[0])["text"] == "this is a zorblat"
    assert sum(name.endswith(".jpg") for name in files) == 3
    assert b"cone" not in files["concepts.jsonl"] + files["turns.jsonl"]
    files = download(group)
    assert [name for name in files if ".jpg" in name] == [f"photos/{group.ids['mibble1']}.jpg"]
    assert not any(b"zorblat" in content for content in files.values())


def test_the_terminal_saves_a_download_for_its_owner_alone(engine, tmp_path, monkeypatch):
    from bot.channels import terminal

    monkeypatch.chdir(tmp_path)
    asyncio.run(terminal.answer_json(engine, b'{"text": "/mydata"}', "a"))
    [file] = tmp_path.glob("my-data-*.zip")
    assert file.stat().st_mode & 0o777 == 0o600
    assert b"/mydata" in zipfile.ZipFile(file).read("turns.jsonl")


@pytest.mark.parametrize(("days", "left"), [(90, []), (0, ["Quarry"]), (100, ["Quarry"])])
def test_the_log_expires_and_the_lessons_stay(make_engine, days, left):
    engine = make_engine(log_days=days)
    chat = Chat(engine).play("> [cube1] this is a cube\n> [cube2] is this a Quarry?")
    with engine.store.transaction() as db:
        for table in ("turns", "buttons", "events"):
            db.execute(f"UPDATE {table} SET at = at - 91 * 86400")
    Chat(engine, "recent").play("> hello from Hill Street")
    asyncio.run(chores.tidy(engine))
    assert found_in(engine.config.data, "Quarry", "Hill Street") == [*left, "Hill Street"]
    chat.play("> [cube1] what is this?\n< answer cube")
