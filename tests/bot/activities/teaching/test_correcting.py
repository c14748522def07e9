import pytest


def test_a_guess_is_stored_only_once_it_is_confirmed(taught):
    taught.play("""
        > [cube4]
        < confirmation_query cube [cube4]
        > [cube5]
        < confirmation_query cube [cube5]
        = cube: cube1 cube2 cube3; mibble: mibble1 mibble2 mibble3
        > yes
        < acknowledge cube [cube5]
        = cube: cube1 cube2 cube3 cube5; mibble: mibble1 mibble2 mibble3
    """)


def test_the_buttons_are_yes_no_and_the_runner_up(taught):
    reply = taught.send(photos=["cube4"]).replies[0]
    assert [button.text for button in reply.buttons] == ["Yes", "No", "mibble"]
    taught.play("""
        > (mibble)
        > (Yes)
        < refuse "expired"
    """)
    assert "cube4" in taught.labels()["mibble"]


def test_an_older_button_still_answers_its_own_photo(taught):
    taught.send(photos=["cube4"])
    yes = taught.buttons["Yes"]
    taught.send(photos=["mibble4"])
    assert taught.send(press=yes).replies[0].photos == (taught.ids["cube4"],)
    taught.play("""
        > yes
        < acknowledge mibble [mibble4]
    """)


def test_a_button_expires_when_its_photo_gets_a_name(taught):
    taught.play("""
        > [cube4]
        > [cone1] a cone
        > ^cube4 this is a cube
        > (No)
        < refuse "expired"
        !
    """)


def test_no_keeps_a_counter_example_and_asks(taught):
    taught.play("""
        > [cube4]
        > no
        < acknowledge "not a cube"
        < label_query [cube4]
        ! cube: cube4
        > is this a cube?
        < answer no
        > it's a die
        < acknowledge die [cube4]
    """)


def test_no_its_a_lime(taught):
    taught.play("""
        > [cube4] what is this?
        > no, it's a lime
        < acknowledge lime [cube4]
    """)


def test_correcting_ones_own_lesson_leaves_no_empty_concept(chat):
    chat.play("""
        > [cube1] this is a cone
        > sorry, it's a cube
        = cube: cube1
        > no
        < say
        > a die
        = die: cube1
    """)
    assert chat.send("what do you know").replies[0].details["concepts"] == [
        {"name": "die", "photos": 1}
    ]


def test_counter_examples_change_later_answers(chat):
    chat.send("this is a mibble", ["mibble1", "mibble2"])
    before = chat.send("what is this?", ["norp9"]).replies[0].details["confidence"]
    chat.play("> [norp1 norp2 norp3] that's not a mibble")
    assert chat.labels(False) == {"mibble": {"norp1", "norp2", "norp3"}}
    after = chat.send("what is this?", ["norp9"]).replies[0]
    assert after.concept is None
    assert after.details["confidence"] < before


@pytest.mark.parametrize("word", ["yes", "no"])
def test_a_bare_word_after_the_answer_no_is_ambiguous(taught, word):
    taught.play(f"""
        > [cube4] is this a mibble?
        < answer no
        > {word}
        < say "is it a mibble?"
        !
        > no
        ! mibble: cube4
    """)


def test_correct_and_wrong_judge_the_answer(taught):
    taught.play("""
        > [cube4] is this a mibble?
        > correct
        ! mibble: cube4
        > [cube5] is this a mibble?
        > wrong
        < acknowledge mibble [cube5]
    """)


def test_no_after_several_answers_asks_which(taught):
    taught.play("""
        > [cube4 mibble4] what are these?
        < answer cube
        < answer mibble
        > no, it's a lime
        < say "Which one"
        > the second is a lime
        < acknowledge lime [mibble4]
    """)


def test_yes_after_the_subject_has_changed_confirms_no_answer(taught):
    taught.play("""
        > [cube4] what is this?
        > what do you know?
        > yes
        < say
        = cube: cube1 cube2 cube3; mibble: mibble1 mibble2 mibble3
    """)


def test_a_description_does_not_rename_the_example_on_show(taught):
    taught.play("""
        > show me a cube
        > this is a cone
        > [cone1]
        = cube: cube1 cube2 cube3; mibble: mibble1 mibble2 mibble3; cone: cone1
    """)
