"""Edits, a question ahead of its photo, and long lists."""

import time

import pytest

from bot.messages import Address
from bot.store import concepts, identities
from bot.store.events import Edit, Event

CUBE, CYLINDER = "red cube", "blue cylinder"


def test_an_edited_caption_corrects_the_name(bot, telegram, chat, picture):
    photo = chat.send_photo(picture(), "a cat")
    chat.next()
    chat.edit(photo, caption="a dog")
    assert "dog" in chat.next().text
    assert bot.knows(chat) == {"dog": 1}
    assert len(telegram.requests("file")) == 1


def test_an_edit_that_says_nothing_new_changes_nothing(bot, chat, picture):
    photo = chat.send_photo(picture(), "a cat")
    chat.next()
    words = chat.send("/rename cat to kitten")
    chat.next()
    chat.edit(photo)
    chat.edit(photo, caption="")
    chat.edit(words)
    assert "kitten" in chat.ask("/list").text
    assert len(bot.rows("turns")) == 3


def test_an_edited_text_is_answered_and_not_read_again(bot, chat, picture):
    chat.send_photo(picture())
    chat.next()
    words = chat.send("a cat")
    chat.next()
    chat.edit(words, text="a dog")
    assert "changed nothing" in chat.next().text
    assert bot.knows(chat) == {"cat": 1}


def test_an_edit_with_another_picture_is_a_new_lesson(bot, chat, picture):
    photo = chat.send_photo(picture(CUBE), "a cat")
    chat.next()
    chat.edit(photo, photo=chat.sizes(picture(CYLINDER)), caption="a dog")
    chat.next()
    assert bot.knows(chat) == {"cat": 1, "dog": 1}


@pytest.mark.parametrize(
    ("captions", "known"), [(["a cat"], {"dog": 2}), (["a cat", "a fox"], {"dog": 1, "fox": 1})]
)
def test_an_albums_edited_caption_is_for_the_photos_it_was_for(
    idle, chat, picture, captions, known
):
    first, _ = chat.send_album([picture(CUBE), picture(CYLINDER)], captions)
    chat.edit(first, caption="a dog")
    idle.start()
    chat.next(), chat.next()
    assert idle.knows(chat) == known


@pytest.fixture
def taught(idle, chat, picture):
    """The cube is in view. A question waits long enough for any machine."""
    idle.start(photo_follows=1)
    for thing in (CYLINDER, CUBE):
        chat.send_photo(picture(thing), f"this is a {thing.split()[1]}")
        chat.next()
    return idle


def test_a_question_just_before_its_photo_is_about_that_photo(taught, chat, picture):
    # Met by others: https://github.com/NousResearch/hermes-agent/issues/33270
    chat.send("what is this?")
    time.sleep(0.2)
    chat.send_photo(picture(CYLINDER))
    assert "cylinder" in chat.next().text
    assert [turn["text"] for turn in taught.rows("turns")[2:]] == ["what is this?"]
    assert "cylinder" in chat.ask("what is this?").text


def test_a_question_after_a_slow_photo_is_about_that_photo(taught, telegram, chat, picture):
    download = telegram.inject("file", hold=True)
    chat.send_photo(picture(CYLINDER))
    chat.send("what is this?")
    chat.send_photo(picture(CUBE))
    telegram.wait_until_confirmed()
    download.release()
    chat.next()
    assert "cylinder" in chat.next().text


def test_a_question_takes_no_photo_with_a_caption_or_from_much_later(
    taught, telegram, chat, picture
):
    with telegram.changed:
        chat.send("what is this?")
        chat.send_photo(picture(CYLINDER), "this is a cylinder")
    assert "cube" in chat.next().text
    chat.next()
    with telegram.changed:
        chat.send("what is this?", date=1000)
        chat.send_photo(picture(CUBE), date=1060)
    assert "cylinder" in chat.next().text


@pytest.mark.parametrize(("count", "filler"), [(300, "x" * 26), (40, "🙂" * 96)])
def test_a_long_list_is_paged_with_nothing_missing(bot, chat, count, filler):
    # Met by others: https://github.com/zhuhanming/coding-questions-telegram-bot/issues/5
    names = [f"{number:03} {filler}" for number in range(count)]
    with bot.engine.store.transaction() as db:
        ids = identities.ensure(db, Address("telegram", str(chat.id), str(chat.id)), "light")
        edit = Edit(db, ids, Event("created"))
        for name in names:
            edit.insert("concepts", knowledge_id=ids.knowledge, name=name, article="")
        concepts.advance_revision(db, ids.knowledge)
    page = chat.ask("/list")
    while page.buttons:
        chat.press(page, page.buttons[0])
        page = chat.next()
    everything = "".join(sent.text for sent in chat.sent)
    assert all(everything.count(name) == 1 for name in names)
    assert len(chat.sent) == len(bot.rows("turns")) > 1
    assert list(bot.knows(chat)) == names
