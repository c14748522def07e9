"""One activity in the middle of another."""

import pytest

from tests.bot.activities.routine.routines import give, held, if_it_is, manual, routine, say, texts
from tests.bot.activities.study.studies import Taker, opened, small
from tests.transcripts import Chat

QUIZ = {"do": "quiz", "subject": None}


def test_after_a_photo_in_a_lesson_tutee_brings_up_no_other(make_engine):
    chat = Chat(make_engine())
    chat.play("""
        > [cube1 cube2] these are cubes
        > [mibble1 mibble2] these are mibbles
        > [snerl1]
        > quiz me
        > [cone1] this is a cone
        < say "paused"
        < acknowledge cone
        > carry on
        < lesson_question "Question 1"
    """)


def test_a_late_answer_to_a_quiz_does_not_name_the_next_photo(taught):
    taught.play("""
        > quiz me
        > pause
        > cube
        > [cone1]
        < say "is it"
        > no
        = cube: cube1 cube2 cube3; mibble: mibble1 mibble2 mibble3
    """)


def test_one_continue_goes_back_to_a_routines_quiz(taught):
    give(taught, routine("drill", QUIZ, say("well done"))).play("""
        > run drill
        > [cone1]
        < say "paused"
        < label_query [cone1]
        > continue
        < lesson_question
        > no idea
    """)
    assert "well done" in texts(taught)


@pytest.fixture
def taker(make_engine):
    engine = make_engine()
    design = small(allow=["routines", "lessons", "grouping"])
    return Taker(engine, opened(engine, design, "preview"), arm="curious").begin().teach()


def test_words_for_a_routine_or_a_lesson_do_not_end_a_studys_teaching(taker):
    taker.say("lock up means shut the gate and then bolt the door").press("Save").say("lock up")
    assert "is running" in taker.say("/help").text
    assert "bolt the door" in taker.say("done").text
    assert "stopped “lock up”" in taker.say("stop").text
    assert "stopped “lock up”" in taker.say("lock up").say("quit").text
    assert "Paused" in taker.say("quiz me").say("quit").text
    assert taker.view.stage == "learning"
    assert taker.say("lock up").say("I have finished teaching").view.stage == "testing"


def test_stop_ends_the_sorting_of_a_pile_in_a_study(taker):
    assert taker.say("", *taker.photos[2], *taker.photos[3]).replies[-1].act.endswith("_query")
    assert not any(reply.act.endswith("_query") for reply in taker.say("stop").replies)


def test_a_new_name_follows_into_routines_and_back(taught):
    steps = [if_it_is("cubes", {"do": "show", "thing": "cube"}, manual("drop the cube"))]
    quiz = QUIZ | {"subject": "mibbles and cubes"}
    give(taught, routine("check", *steps, quiz), routine("dusting", say("dust it"), trigger="cube"))
    before = held(taught)
    taught.play('> rename cube to brick\n< acknowledge "“check”, “dusting”"')
    steps = [if_it_is("brick", {"do": "show", "thing": "brick"}, manual("drop the cube"))]
    assert held(taught)["check"]["steps"] == [*steps, QUIZ | {"subject": "mibbles and brick"}]
    assert "dust it" in texts(taught.play("> [cube1] what is this?"))
    assert held(taught.play("> undo")) == before
    assert held(taught.play("> merge cube into mibble"))["dusting"]["trigger"] == "mibble"


def test_a_run_under_way_follows_a_new_name_and_its_undoing(taught):
    show = {"do": "show", "thing": "mibble"}
    each = {"do": "each", "kind": None, "steps": [manual("dust it"), show]}
    give(taught, routine("round", each)).play("> run round\n> rename mibble to gremlin\n> done")
    assert texts(taught) == ["Here's a gremlin.", "gremlin: Your step: dust it"]
    assert texts(taught.play("> pause\n> undo\n> done"))[0] == "Here's a mibble."


def test_a_routine_goes_on_after_its_quiz_however_often_that_was_left(taught):
    give(taught, routine("drill", QUIZ, manual("wave"))).play("> run drill")
    taught.play("> /list\n> /resume\n" * 3 + "> no idea")
    assert texts(taught)[-1] == "Your step: wave"
    assert "only the fix or the tick" in texts(taught.play("> undo"))[0]


def test_undo_takes_back_a_photo_named_in_the_middle_of_a_draft(taught):
    taught.play("> lock up means shut the gate and then bolt the door\n> [cone1] this is a cone")
    assert "cone" not in taught.play("> undo").labels()
    assert "lock up" in held(taught.play("> save"))


def test_a_new_name_follows_into_another_members_routine(chat):
    async def no_admin():
        return False

    namer, other = Chat(chat.engine, "group", "namer"), Chat(chat.engine, "group", "other")
    namer.send("this is a cube", ["cube1"])
    give(other, routine("dusting", say("dust it"), trigger="cube"))
    namer.send("rename cube to brick", is_admin=no_admin)
    assert held(other)["dusting"]["trigger"] == "brick"
    assert "someone else" in namer.send("forget dusting", is_admin=no_admin).replies[0].text


def test_a_kind_in_a_routine_is_left_as_it_is(taught):
    give(taught, routine("dusting", say("dust it"), trigger="toy")).play("""
        > cubes are toys
        > rename cube to brick
    """)
    assert held(taught)["dusting"]["trigger"] == "toy"


@pytest.fixture
def moved_on(make_engine):
    return Chat(make_engine()).play("""
        > [mibble1]
        > [cube1]
        > a nettle
        < acknowledge nettle
        < label_query [mibble1]
    """)


def test_a_kind_just_after_tutee_moved_on_names_no_photo(moved_on):
    moved_on.play("""
        > it's a weed
        < say "or is a nettle a weed?"
        = nettle: cube1
        > (I meant a nettle)
        < acknowledge nettle "under “weed”"
        = nettle: cube1
    """)


def test_it_can_still_be_the_answer(moved_on):
    moved_on.play("""
        > it's a weed
        > (This photo is a weed)
        = nettle: cube1; weed: mibble1
    """)


def test_any_other_name_is_the_answer_with_a_way_back(moved_on):
    moved_on.play("""
        > it's a stinger
        = nettle: cube1; stinger: mibble1
        > (I meant a nettle)
        < acknowledge nettle "under “stinger”"
        = nettle: cube1
    """)
