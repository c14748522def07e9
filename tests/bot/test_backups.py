import os
import shutil
import sqlite3
import time
import zipfile
from contextlib import closing
from dataclasses import replace

import pytest

from bot import backups
from bot.admin.queries import add_audit
from bot.config import load_config
from bot.errors import TuteeError
from bot.messages import Address
from bot.store import Store, access, blocks, erasure, identities, ledger
from tests.processes import tutee
from tests.traces import found_in
from tests.transcripts import Chat, picture

ERASE = "> /erase\n> (Yes, erase it all)"


@pytest.fixture
def engine(make_engine):
    return make_engine(policy="passive")


@pytest.fixture
def restore(make_engine):
    def run(engine, file):
        engine.close()
        backups.restore(engine.config, file)
        return make_engine(policy="passive")

    return run


def knows(engine, name):
    return [
        each["name"] for each in Chat(engine, name).send("/list").replies[0].details["concepts"]
    ]


def test_a_restore_brings_everything_back_and_keeps_what_it_replaces(engine, make_engine, tmp_path):
    config, data = engine.config, ("--data", engine.config.data)
    (tmp_path / "in/cube").mkdir(parents=True)
    (tmp_path / "in/cube/1.jpg").write_bytes(picture("cube1"))
    added = tutee("gallery", "add", "blocks", tmp_path / "in", "--preset", "light", *data)
    assert added.returncode == 0
    chat = Chat(engine).play("> [cube1] this is a cube")
    assert tutee("backup", *data).stdout.strip() == str(backups.newest(config))
    chat.play("> [cone1] this is a cone")
    (config.galleries / "blocks").rename(config.galleries / "later")
    assert "Stop it first" in tutee("restore", *data).stderr
    engine.close()

    assert tutee("restore", *data).returncode == 0
    assert [path.name for path in config.galleries.iterdir()] == ["blocks"]
    engine = make_engine()
    Chat(engine).play("> [cube1] what is this?\n< answer cube")
    assert knows(engine, "a") == ["cube"]
    assert [p for p in (config.data, *config.data.rglob("*")) if p.stat().st_mode & 0o77] == []
    engine.close()

    backups.restore(config, next(config.backups.glob("replaced-*")))
    assert knows(make_engine(), "a") == ["cone", "cube"]
    assert (config.galleries / "later/cube/00000.jpg").exists()


def test_later_erasures_hold_and_spare_whoever_came_back(engine, restore):
    Chat(engine, "stayer").play("> [cone1] this is a cone")
    Chat(engine, "id-5550001").play("> [cube1] this is a zorblat")
    before = backups.make(engine.config)
    Chat(engine, "id-5550001").play(f"{ERASE}\n> [mibble1] this is a mibble")
    after = backups.make(engine.config)

    engine = restore(engine, before)
    assert found_in(engine.config.data, "zorblat", "5550001") == []
    assert knows(engine, "stayer") == ["cone"]
    engine = restore(engine, after)
    assert knows(engine, "id-5550001") == ["mibble"]
    assert ledger.KEY_FILE not in zipfile.ZipFile(after).namelist()


def test_later_withdrawals_and_revoked_links_hold(engine, restore):
    code = Chat(engine).play("> [cube1] a cube\n> /share").replies[0].details["code"]
    with engine.store.transaction() as db:
        people = [identities.ensure(db, Address("telegram", n, n), "light") for n in "12"]
        for ids in people:
            access.consent(db, ids)
    file = backups.make(engine.config)
    Chat(engine).play("> /unshare")
    with engine.store.transaction() as db:
        erasure.withdraw(db, people[0].person)
    engine = restore(engine, file)
    assert [access.has_consented(engine.store.db, ids) for ids in people] == [False, True]
    Chat(engine, "friend").play(f'> {code}\n< refuse "revoked"')


def test_a_new_machine_needs_the_key_to_later_erasures(engine, make_engine, tmp_path, monkeypatch):
    Chat(engine).play("> [cube1] this is a zorblat")
    file = backups.make(engine.config)
    Chat(engine).play(ERASE)
    backups.keep_schedule(engine.config)
    elsewhere = load_config(tmp_path / "elsewhere")
    with pytest.raises(TuteeError, match="key is missing"):
        backups.restore(elsewhere, file)
    assert not elsewhere.database.exists()
    monkeypatch.setenv(ledger.KEY_VARIABLE, (engine.config.data / ledger.KEY_FILE).read_text())
    assert backups.restore(elsewhere, file) == backups.Restored(None, 1, 0, blind=False)
    assert found_in(elsewhere.data, "zorblat") == []


def test_erasures_under_the_files_key_and_the_variables_both_hold(engine, restore, monkeypatch):
    for person in ("a", "b"):
        Chat(engine, person).play("> [cube1] this is a zorblat")
    file = backups.make(engine.config)
    Chat(engine, "a").play(ERASE)
    monkeypatch.setenv(ledger.KEY_VARIABLE, "another key")
    Chat(engine, "b").play(ERASE)
    engine = restore(engine, file)
    assert knows(engine, "a") == knows(engine, "b") == []


def test_a_damaged_database_is_replaced_but_a_damaged_backup_changes_nothing(engine, make_engine):
    config = engine.config
    Chat(engine).play("> [cube1] this is a cube")
    good = backups.make(config)
    engine.close()
    config.database.write_bytes(b"ruined" * 1000)
    whole = good.read_bytes()
    for content in (b"", whole[:-500], whole[:9000] + b"flipped" + whole[9007:]):
        (config.data / "bad.zip").write_bytes(content)
        with pytest.raises(TuteeError, match=r"Cannot restore .* take an older one"):
            backups.restore(config, config.data / "bad.zip")
        assert config.database.read_bytes() == b"ruined" * 1000
    kept = backups.restore(config, good).kept
    assert zipfile.ZipFile(kept).read("tutee.db") == b"ruined" * 1000
    assert knows(make_engine(), "a") == ["cube"]


def test_the_schedule_rotates_only_its_own_files_and_keeps_the_newest(engine):
    config = engine.config

    def after(days, settings=config):
        for file in config.backups.glob("*.zip"):
            os.utime(file, (time.time(), file.stat().st_mtime - days * 86400))
        backups.keep_schedule(settings)
        return len(list(config.backups.glob("backup-*.zip")))

    assert after(0) == 1
    (config.backups / "mine.zip").touch()
    assert [after(days) for days in (0.5, 0.6, 6.5, 8)] == [1, 2, 2, 1]
    assert after(30, replace(config, backup_hours=0)) == 1
    assert (config.backups / "mine.zip").exists()


def test_a_backup_never_fills_the_disk(engine, monkeypatch):
    monkeypatch.setattr(backups, "SPARE_BYTES", 10**18)
    with pytest.raises(TuteeError, match="the disk has"):
        backups.make(engine.config)
    assert list(engine.config.backups.iterdir()) == []


@pytest.mark.parametrize("killed", [False, True])
def test_a_newer_database_is_refused_untouched(tmp_path, killed):
    made, data = tmp_path / "made", tmp_path / "data"
    Store(made / "tutee.db").close()
    with closing(sqlite3.connect(made / "tutee.db")) as db:
        with db:
            db.execute("INSERT INTO _sqlite_migrations VALUES (99, 'tutee', 'to_come', '')")
        # While it is open, the news is only in the journal.
        if not killed:
            db.close()
        shutil.copytree(made, data, ignore=shutil.ignore_patterns("*.lock"))
    before = {file.name: file.read_bytes() for file in data.iterdir()}
    assert len(before) == (3 if killed else 1)
    for command in (["serve", "--port", "0"], ["chats"], ["backup"]):
        result = tutee(*command, "--data", data)
        assert result.returncode == 1 and "newer version" in result.stderr
    assert {file.name: file.read_bytes() for file in data.iterdir()} == before


def test_a_restore_undoes_no_block_and_no_audit_entry(tmp_path):
    config = load_config(tmp_path)

    def admin(action, who):
        with closing(Store(config.database)) as store, store.transaction() as db:
            ids = identities.ensure(db, Address("telegram", who, who), "light")
            add_audit(db, "admin", action, who)
            if action == "blocked":
                blocks.add(db, ids.person, who)
            else:
                blocks.remove(db, blocks.of_person(db, ids.person)["id"])

    admin("blocked", "pardoned")
    admin("blocked", "twice")
    file = backups.make(config)
    for step in ("unblocked pardoned", "unblocked twice", "blocked twice", "blocked later"):
        admin(*step.split())
    for _ in range(2):
        backups.restore(config, file)
        with closing(Store(config.database)) as store:
            people = ("pardoned", "twice", "later")
            assert [w for w in people if blocks.find(store.db, "telegram", w)] == ["twice", "later"]
            assert store.db["audit"].count == 6
