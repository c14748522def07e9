import pytest

from nlu import Mention, Reading

KNOWN = "cube: cube1 cube2 cube3; mibble: mibble1 mibble2 mibble3"


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("orange", "orange"),
        ("FERN!!", "FERN"),
        ("I think it's a fern", "fern"),
        ("ths is a fern 🌿", "fern"),
        ("a pair of pliers with blue handles, used for wire", "pliers"),
        ("Hi! This is my trowel. I got it yesterday.", "trowel"),
    ],
)
def test_an_answer_to_what_is_this(chat, words, name):
    chat.send(photos=["cube1"])
    chat.send(words)
    assert chat.labels() == {name: {"cube1"}}


@pytest.mark.parametrize(
    "words",
    [
        *(
            "stop",
            "no",
            "no idea",
            "yes",
            "idk",
            "thanks",
            "lol",
            "hmm",
            "👍",
            "help",
            "never mind",
        ),
        *("how are you?", "this is fun", "what's the weather in Paris", "it's raining", "/fern"),
    ],
)
def test_these_never_become_names(chat, words):
    chat.send(photos=["cube1"])
    assert chat.send(words).replies
    assert chat.labels() == {}


def test_a_thumb_is_a_yes_or_a_no(taught):
    taught.play("""
        > [mibble4]
        > 👍🏾
        < acknowledge mibble
        > [mibble5]
        > 👎
        ! mibble: mibble5
    """)


def test_several_things_in_a_message(passive):
    passive.play("""
        > [cone1 wedge1 wedge2] the first is a cup and the other two are bowls
        = cup: cone1; bowls: wedge1 wedge2
        > [wedge3] not a cup, a bowl
        ! cup: wedge3
        > [wedge4] is this a cup or a bowl?
        < answer bowl
        > [wedge5] yes, and this one too
        > [wedge6] another one
        = cup: cone1; bowl: wedge1 wedge2 wedge3 wedge4 wedge5 wedge6
    """)


def test_two_sentences_do_two_things(chat):
    chat.play("""
        > [cube1] This is a cube. What do you know?
        < acknowledge cube
        < answer "cube: 1 photo"
    """)


def test_another_one_after_a_quiz_teaches_nothing(taught):
    taught.play(f"""
        > [cube4] what is this?
        > [cube5] another one
        = {KNOWN}
    """)


def test_two_names_for_one_photo_are_asked_about(chat):
    chat.play("""
        > [cube1] a cup and a saucer
        < say "one thing from each photo"
        > (saucer)
        = saucer: cube1
    """)


def test_the_teacher_may_change_the_subject_and_come_back(taught):
    taught.play("""
        > [cylinder1]
        > what do you know?
        > show me a cube
        > how are you?
        > anyway, it's a drum
        < acknowledge drum [cylinder1]
    """)


def test_a_doubtful_reading_is_offered_as_buttons(taught, models, monkeypatch):
    taught.send(photos=["mibble4"])
    rivals = (("label_query", "", 0.3), ("other", "remark", 0.1))
    doubtful = Reading(
        "description", "hm gremlin", "", 0.5, (Mention("gremlin", start=3, end=10),), rivals
    )
    with monkeypatch.context() as patch:
        patch.setattr(models.language, "read", lambda *_: doubtful)
        [reply] = taught.send("hm gremlin").replies
    assert reply.buttons[0].text == "This is “gremlin”"
    taught.play(f"""
        = {KNOWN}
        > (None of these)
        > yes
        < acknowledge mibble [mibble4]
    """)


def test_a_reading_that_is_pressed_acts_on_the_photo_in_question(chat, models, monkeypatch):
    chat.send(photos=["cube1"])
    doubtful = Reading("other", "date", "offtopic", 0.6, rivals=(("description", "bare", 0.3),))
    with monkeypatch.context() as patch:
        patch.setattr(models.language, "read", lambda *_: doubtful)
        chat.send("date")
    chat.play("""
        =
        > (This is “date”)
        = date: cube1
    """)


@pytest.mark.parametrize(
    ("caption", "name"),
    [
        ("looks like a vase but it's a lamp", "lamp"),
        ("I thought it was a clock but it's a watch", "watch"),
        ("These came up by the shed this morning, they're daffodils", "daffodils"),
        ("a green cucumber laying on its side", "green cucumber"),
        ("a peeled head of garlic", "garlic"),
    ],
)
def test_the_first_noun_is_not_always_the_name(chat, caption, name):
    chat.send(caption, ["cube1"])
    assert chat.labels() == {name: {"cube1"}}


@pytest.mark.parametrize(
    "caption", ["left is a cup, right is a lamp", "this is a cup and that is a lamp"]
)
def test_two_photos_with_two_names(passive, caption):
    passive.send(caption, ["cube1", "mibble1"])
    assert passive.labels() == {"cup": {"cube1"}, "lamp": {"mibble1"}}


@pytest.mark.parametrize(
    "words",
    [
        "don't merge cube and mibble",
        "what does undo do",
        "cubes are for stacking",
        "cubes aren't toys",
        "cubes are not mibbles",
        "a cube is not a mibble",
        "cubes are sour",
        "daffodils are also called narcissus",
    ],
)
def test_talk_about_a_change_makes_none(taught, words):
    taught.send(photos=["cone1"])
    taught.play(f"> {words}\n= {KNOWN}")
    assert taught.engine.store.db["facts"].count == 0


def test_mending_a_typo_is_no_near_miss(chat):
    chat.play("""
        > [cube1] this is a chiar
        > oops I meant chair
        = chair: cube1
    """)


@pytest.mark.parametrize("remark", ["it's a weed", "his name is Rex"])
def test_a_remark_about_the_last_photo_does_not_name_the_next(chat, remark):
    chat.play(f"""
        > [mibble1] a dandelion
        > {remark}
        > [cube1]
        < say "So that I get this right"
        > no
        < label_query [cube1]
        = dandelion: mibble1
    """)


def test_yes_with_another_name_is_asked_about(taught):
    taught.play(f"""
        > [mibble4]
        > yes, a gremlin
        = {KNOWN}
        > (mibble)
        < acknowledge mibble [mibble4]
    """)
