"""Wiping a large log in small commits, while it goes on changing."""

import random
from contextlib import closing

import pytest

from bot.store import Store, erasure, log, spares, wiping
from bot.store.schema import migrations
from tests.bot.admin.logs import add_turn
from tests.traces import found_in

PEOPLE = [f"{letter * 4}quibble" for letter in "bcdfg"]


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setattr(spares, "BATCH", 40)
    with closing(Store(tmp_path / "tutee.db")) as store:
        with store.transaction() as db:
            for number, who in enumerate(random.Random(0).choices(PEOPLE, k=300)):
                add_turn(db, who, f"{who} " * (1 + number % 20), who, age=(300 - number) * 86_400)
        erase(store, PEOPLE[0])
        yield store


def erase(store, who):
    with store.transaction() as db:
        erasure.erase(db, "telegram", who)


def contents(store):
    tables = ("turns", "replies", "turn_search")
    return [list(map(tuple, store.db.execute(f"SELECT rowid, * FROM {t}"))) for t in tables]


def shape(store):
    rows = store.db.execute("SELECT type, name, tbl_name FROM sqlite_master")
    return sorted((kind, name.rstrip("_"), table) for kind, name, table in rows)


def step_until_spare(store, table):
    while spares.existing(store.db) != [table]:
        assert wiping.step(store) is not None


def assert_wiped(store, *people):
    assert wiping.empty_journal(store)
    assert found_in(store.path.parent, *(who[1:] for who in people)) == []
    assert store.db.execute("PRAGMA integrity_check").fetchall()[0][0] == "ok"
    assert store.db.execute("PRAGMA foreign_key_check").fetchall() == []
    with store.transaction() as db:
        db.execute("INSERT INTO turn_search (turn_search) VALUES ('integrity-check')")


def test_what_another_connection_changes_between_steps_is_kept(store):
    before, chance, days = shape(store), random.Random(1), 300
    with closing(Store(store.path)) as other:
        expected = contents(other)
        while wiping.step(store) is not None:
            assert contents(other) == expected
            with other.transaction() as db:
                add_turn(db, PEOPLE[1], "and another")
                log.correct(db, chance.randint(1, 300), "alias")
                wiping.expire_log(db, days := days - 1)
            expected = contents(other)
    assert shape(store) == before
    assert_wiped(store, PEOPLE[0])


@pytest.mark.parametrize(
    ("table", "more_steps"), [("replies", 7), ("turn_search", 1), ("turns", 1), ("turns", 7)]
)
def test_a_second_erasure_in_the_middle_is_wiped_too(store, table, more_steps):
    step_until_spare(store, table)
    for _ in range(more_steps):
        wiping.step(store)
    erase(store, PEOPLE[1])
    expected = contents(store)
    wiping.rewrite(store)
    assert contents(store) == expected
    assert_wiped(store, *PEOPLE[:2])


def test_an_erased_turn_s_id_is_not_given_again(store):
    with store.transaction() as db:
        _, last = add_turn(db, PEOPLE[1], "goodbye")
    erase(store, PEOPLE[1])
    wiping.rewrite(store)
    with store.transaction() as db:
        assert add_turn(db, PEOPLE[2], "hello")[1] == last + 1


def test_an_upgrade_in_the_middle_loses_nothing(store, monkeypatch):
    step_until_spare(store, "turns")
    monkeypatch.setattr(migrations, "_migrations", list(migrations._migrations))

    @migrations()
    def later(db):
        db.execute("ALTER TABLE turns ADD COLUMN mood TEXT DEFAULT 'calm'")

    with closing(Store(store.path)) as upgraded:
        expected = contents(upgraded)
        wiping.rewrite(upgraded)
        assert contents(upgraded) == expected
        assert_wiped(upgraded, PEOPLE[0])
