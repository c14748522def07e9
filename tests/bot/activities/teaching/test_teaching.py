import pytest

from tests.transcripts import Chat


def test_a_photo_with_a_caption(chat):
    chat.play("""
        > [cube1] this is a cube
        < acknowledge cube [cube1] "a cube"
        = cube: cube1
    """)


def test_a_photo_and_then_words(chat):
    chat.play("""
        > [cube1]
        < label_query [cube1]
        > it's a cube
        < acknowledge cube [cube1]
        = cube: cube1
    """)


def test_words_and_then_a_photo_leave_the_last_lesson_alone(chat):
    chat.play("""
        > [cube1] this is a cube
        > this is a cone
        < say "Send me the photo"
        > one sec
        > [cone1]
        < acknowledge cone [cone1]
        > [mibble1]
        = cube: cube1; cone: cone1
    """)


def test_words_taken_to_announce_a_photo_can_be_turned_on_the_last_one(chat):
    chat.play("""
        > [cube1] this is a cone
        > this is a cube
        > (I meant the last photo)
        < acknowledge cube "no longer count it as a cone"
        = cube: cube1
    """)


def test_words_do_not_wait_for_ever(chat, monkeypatch):
    chat.send("this is a cone")
    monkeypatch.setattr("bot.activities.teaching.scene.STALE_SECONDS", -1)
    chat.play("""
        > [cube1]
        < label_query
        =
    """)


def test_a_reply_to_an_earlier_photo(chat):
    chat.play("""
        > [cube1]
        > [cone1] a cone
        > ^cube1 that was a cube
        < acknowledge cube [cube1]
        = cube: cube1; cone: cone1
    """)


def test_several_photos_share_a_caption_or_have_their_own(chat):
    chat.play("""
        > [cube1 cube2] this is a cube
        < acknowledge cube [cube1 cube2]
        > [cone1=a cone; mibble1=a mibble; wedge1=a wedge]
        < acknowledge cone [cone1]
        < acknowledge mibble [mibble1]
        < acknowledge wedge [wedge1]
        > [cone2=; cone3=a cone]
        = cube: cube1 cube2; cone: cone1 cone3; mibble: mibble1; wedge: wedge1
    """)


def test_the_same_photo_twice_is_one_example(chat):
    first = chat.send("a cube", ["cube1"])
    second = chat.send("a cube", ["cube1", "cube1"])
    assert second.photos == first.photos * 2
    assert "already" in second.replies[0].text
    assert chat.send("what do you know?").replies[0].details["concepts"] == [
        {"name": "cube", "photos": 1}
    ]


@pytest.mark.parametrize(
    "name",
    [
        "Tokyo snow globe",
        "большая кружка",
        "马克杯",
        "مفتاح",
        "my_mug",
        "<b>*cup",
        "shelf 10[a]",
        "7",
    ],
)
def test_names_are_open_vocabulary_and_come_back_as_typed(chat, name):
    reply = chat.send(f"this is a {name}", ["cube1"]).replies[0]
    assert reply.concept == name
    assert name in reply.text


def test_words_after_a_refused_file_do_not_fall_on_an_earlier_photo(chat):
    chat.play("""
        > [cube1]
        > [broken1] this is a cone
        < refuse
        > no, it's a wedge
        < say
        =
    """)


def test_a_refused_file_keeps_its_place_in_the_count(chat):
    chat.play("""
        > [broken1 cube1 cone1] the second is a cube and the third is a cone
        < refuse "file 1"
        < acknowledge cube
        < acknowledge cone
        = cube: cube1; cone: cone1
    """)


def test_i_meant_the_second_one_moves_the_lesson(chat):
    chat.play("""
        > [cone1 cube1] this is a cube
        > I meant the second one
        < acknowledge cube [cube1]
        = cube: cube1
        > I meant number 7
        < refuse "no number 7"
        = cube: cube1
    """)


def test_which_one_do_you_mean_shows_the_photo_again(chat):
    asked = chat.send(photos=["cube1", "cone1"]).replies[0]
    again = chat.send("which one do you mean?")
    assert again.intent == "clarification"
    assert again.replies[0].photos == asked.photos
    assert again.replies[0].show


def test_what_was_taught_and_asked_survives_a_restart(taught, make_engine):
    before = taught.send("what is this?", ["cube4"]).replies[0]
    taught.send(photos=["cone1"])
    taught.engine = make_engine()
    taught.play("> a cone")
    assert taught.labels()["cone"] == {"cone1"}
    assert taught.send("what is this?", ["cube4"]).replies[0].concept == before.concept == "cube"


def test_chats_share_nothing(taught):
    other = Chat(taught.engine, "b")
    other.ids = taught.ids
    assert other.send("what do you know?").replies[0].details["concepts"] == []
    other.play("""
        > ^cube1 this is a cone
        < refuse "don't have the photo"
        =
    """)
    taught.send(photos=["cube4"])
    assert other.send(press=taught.buttons["Yes"]).replies[0].act == "refuse"
