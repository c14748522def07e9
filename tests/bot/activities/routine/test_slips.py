"""Sloppy words, and taking things back."""

import asyncio
import threading

import pytest

from nlu.routines import warming, wording
from tests.bot.activities.routine.routines import give, held, manual, routine, texts

LOCK_UP = "lock up means shut the gate and then bolt the door"


@pytest.mark.parametrize("words", ["go back", "undo"])
def test_going_back_in_a_checklist_unticks_and_keeps_the_routine(chat, words):
    give(chat, routine("lock up", manual("shut the gate"), manual("bolt the door"))).play(f"""
        > lock up
        > done
        > {words}
        < say "shut the gate"
        > {words}
        < refuse
        < say "shut the gate"
        > /skip
        > done
        < say "ticked off 1 and skipped 1"
    """)
    assert "lock up" in held(chat)


def test_undo_after_a_photo_in_the_middle_is_about_the_photo(taught):
    give(taught, routine("lock up", manual("shut the gate"))).play("""
        > lock up
        > [cone1] this is a cone
        > undo
        < acknowledge
        < say "shut the gate"
    """)


def test_a_fix_can_be_undone_and_a_draft_approved_in_other_words(chat):
    chat.play(f"""
        > {LOCK_UP}
        > drop step 2
        > undo
        > run lock up
        < refuse "saved yet"
        < say "Shall I save it?"
        > looks good
        < acknowledge "Saved"
        > what routines do u have
        < say "lock up"
    """)
    assert len(held(chat)["lock up"]["steps"]) == 2


def test_python_for_an_unknown_routine_exports_no_zip(taught):
    taught.send("export lock up as python")
    assert "no routine called “lock up”" in texts(taught)[0]


def test_run_need_not_ask_for_a_routine(taught):
    give(taught, routine("lock up", manual("shut the gate"))).play("""
        > run me through what you know
        < answer "mibble"
        > run warm up
        < refuse "no routine called “warm up”"
        < say "lock up"
    """)
    taught.send("run me through lock up")
    assert "shut the gate" in texts(taught)[-1]


def test_a_loop_over_what_it_knows_is_carried_out(taught):
    taught.send("for each thing you know show it and say its name")
    assert {"cube", "mibble"} <= set(texts(taught))


def test_patterns_are_compiled_away_from_the_deciding_thread(chat, monkeypatch):
    threads, build = set(), warming.build

    def watched(*args):
        threads.add(threading.get_ident())
        return build(*args)

    monkeypatch.setattr(warming, "build", watched)
    warming.warm_up.cache_clear()
    chat.play(f'> {LOCK_UP}\n< say "Shall I save it?"')
    deciding = asyncio.run(chat.engine.store.on_writer(threading.get_ident))
    assert threads and deciding not in threads


def test_a_later_process_compiles_no_pattern(tmp_path, monkeypatch):
    warming.warm_up(tmp_path)
    warming.warm_up.cache_clear()
    wording.pattern.cache_clear()
    monkeypatch.setattr(wording, "compiled", {})
    monkeypatch.setattr(wording.regex, "compile", lambda *_: pytest.fail("compiled again"))
    warming.warm_up(tmp_path)
    assert warming.is_warm() and len(wording.compiled) > 50
