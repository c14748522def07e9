import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import backups, privacy
from bot.admin.language import choosing, examples
from bot.config import load_config
from bot.intents import INTERNAL, OWN
from bot.messages import Address
from bot.store import access, donations, identities, versions
from bot.store import examples as stored
from nlu.grammar import Grammar
from tests.transcripts import Chat

DONATE = """
    > /donate
    < say "train the language model that all my chats share"
    > (Yes, use my sentences)
    < say "Thank you"
"""


def keep(chat, text="when are you open"):
    turn, engine = chat.send(text).turn, chat.engine
    with engine.store.transaction() as db:
        return examples.keep_turn(db, engine.config, turn, "opening hours")


def on_telegram(engine, chat="7"):
    found = Chat(engine)
    found.address = Address("telegram", chat, "7")
    with engine.store.transaction() as db:
        access.consent(db, identities.ensure(db, found.address, "light"))
    return found


def test_only_the_button_donates_and_only_for_that_person_in_that_chat(make_engine):
    engine = make_engine()
    ann = Chat(engine, "group", "ann").play("> /donate\n> yes")
    assert not keep(ann)
    assert keep(ann.play(DONATE))
    assert not keep(ann, "/help")
    assert not keep(Chat(engine, "group", "bob"))
    assert not keep(Chat(engine, "elsewhere", "ann"))
    ann.play('> /privacy\n> (Take my sentences back)\n< say "train nothing now"')
    assert not keep(ann)
    assert stored.every(engine.store.db) == []


def test_telegram_needs_the_setting_and_switching_it_off_removes_the_sentences(make_engine):
    off, on = make_engine(), make_engine(telegram_donations=True)
    chat = on_telegram(off).play('> /donate\n< say "can\'t take donated"\n> /privacy')
    assert "Donate my sentences" not in chat.buttons
    assert "/donate" not in privacy.notice(off.config)
    assert "/donate" in privacy.notice(on.config)
    assert keep(on_telegram(on).play(DONATE))
    assert keep(Chat(on).play(DONATE))
    assert not keep(chat)
    with off.store.transaction() as db:
        assert len(versions.examples_of(db, choosing.request(db, off.config))) == 1
        assert donations.enforce(db, off.config) == 1
    assert [example.channel for example in stored.every(db)] == ["terminal"]
    assert not keep(on_telegram(on))


def test_withdrawing_consent_takes_the_sentences_back_and_bars_donating(make_engine):
    chat = on_telegram(make_engine(telegram_donations=True))
    assert keep(chat.play(DONATE))
    chat.play('> /withdraw\n> /donate\n< say "can\'t take donated"')
    assert stored.every(chat.engine.store.db) == []


def test_a_restore_does_not_bring_back_a_choice_that_was_taken_back(make_engine):
    engine = make_engine()
    ann, bob = Chat(engine, "ann").play(DONATE), Chat(engine, "bob").play(DONATE)
    assert keep(ann, "hers") and keep(bob, "his")
    backup = backups.make(engine.config)
    ann.play("> /donate\n> (Take my sentences back)")
    engine.close()
    backups.restore(engine.config, backup)
    again = make_engine()
    assert [example.text for example in stored.every(again.store.db)] == ["his"]
    assert not keep(Chat(again, "ann"))


def test_the_labels_are_the_intents_that_are_trained_and_no_internal_one(models):
    assert set(OWN) == {example.intent.partition(".")[0] for example in Grammar().examples()}
    assert {intent for intent, _ in models.rules.table} - set(OWN) <= INTERNAL
    assert not load_config().telegram_donations
    for refused in ("Session start", "privacy", "forget.all", "faq/hours", " ", "x" * 61):
        with pytest.raises(ValueError, match="label"):
            examples.clean_label(refused)


@given(st.text(st.sampled_from("aBé_ -\t9İ."), max_size=12))
def test_a_clean_label_stays_as_it_is(text):
    try:
        label = examples.clean_label(text)
    except ValueError:
        return
    assert examples.clean_label(label) == label
