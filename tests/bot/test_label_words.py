"""A label that was made of someone's words loses them when they are erased."""

from contextlib import closing

import pytest

from bot.admin.annotate import deciding, queries
from bot.config import load_config
from bot.store import Store, donations, erasure, examples, log, versions, wiping
from nlu.annotation import Decision
from tests.bot.admin.logs import add_turn
from tests.traces import found_in

SAID = {"a": "feed Zanzibár's quokka", "b": "feed the quokka please", "c": "is it supper time"}


@pytest.fixture
def store(tmp_path):
    """All three sentences have the first one's label. Only the last may train."""
    config = load_config(tmp_path)
    with closing(Store(config.database)) as store:
        with store.transaction() as db:
            number, twins = queries.add_set(db, "set", "typed", True, (0, 0)), []
            for person, (who, text) in enumerate(SAID.items(), 1):
                chat, turn = add_turn(db, who, text, channel="terminal", age=86_400 * (4 - person))
                twins.append(queries.add_sentence(db, number, text, (turn, person, chat)))
            donations.give(db, person, chat)
            label = "zanzibárs_quokka"
            deciding.decide(db, config, number, 0, Decision("cluster", label, tuple(twins)))
            examples.set_reply(db, label, "At six.")
            log.correct(db, turn, label)
            versions.add(db, "asked", [each.id for each in examples.every(db)])
        yield store


def erase(store, who):
    with store.transaction() as db:
        erasure.erase(db, "terminal", who)
    wiping.rewrite(store)
    assert wiping.empty_journal(store)
    return [each.intent for each in examples.every(store.db)]


@pytest.mark.parametrize(
    "meanwhile",
    [lambda db: None, lambda db: wiping.expire_log(db, 1.5), lambda db: queries.delete_set(db, 1)],
    ids=["still in the set", "expired", "set deleted"],
)
def test_a_word_goes_with_the_last_person_who_said_it(store, meanwhile):
    with store.transaction() as db:
        meanwhile(db)
    assert erase(store, "a") == ["quokka"]
    assert found_in(store.path.parent, "anzib") == []
    assert examples.replies(store.db) == {"quokka": "At six."}
    assert [version.cause for version in versions.every(store.db)] == ["erasure"]
    assert erase(store, "b") == ["label"]
    assert found_in(store.path.parent, "quokka") == []


def test_a_renamed_label_is_not_merged_with_another(store):
    with store.transaction() as db:
        examples.keep_written(db, "a small marsupial", "quokka", None, "written")
    assert erase(store, "a") == ["quokka_2", "quokka"]
