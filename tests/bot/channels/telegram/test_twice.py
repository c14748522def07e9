"""What was refused or already handled must not come in by another way."""

import io
import zipfile

import pytest

from bot.store import erasure, inbox


def start(bot):
    return f"/start {bot.links[0].rpartition('=')[2]}"


def test_a_right_claimed_without_consent_brings_in_nothing_else(guarded, telegram, chat, picture):
    chat.ask(start(guarded))
    photo = chat.send_photo(picture())
    chat.ask("/erase my secret words", reply_to_message=photo)
    assert guarded.rows("photos") == telegram.requests("getFile") == []
    assert "secret words" not in guarded.dump()


def test_consent_does_not_carry_to_another_chat(guarded, telegram, chat):
    chat.join(guarded.links[0])
    group = telegram.group()
    code = guarded.links[0].rpartition("=")[2]
    request = group.ask(f"/start@{telegram.username} {code}", by=chat.member)
    assert request.buttons[0]["text"] == "I agree"


def test_a_reply_to_a_zip_does_not_import_it_again(bot, chat, picture):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("cube/1.jpg", picture())
    sent = chat.send_file(data.getvalue(), "toys.zip")
    chat.next()
    chat.ask("/undo")
    chat.ask("thanks", reply_to_message=sent)
    assert bot.knows(chat) == {}


def test_an_empty_edit_of_an_old_photo_changes_nothing_and_a_real_one_counts(bot, chat, picture):
    photo = chat.send_photo(picture(), "a cat")
    chat.next()
    chat.ask("no, it's a jug")
    bot.age(4)
    bot.write(inbox.forget_old)
    chat.edit(photo)
    assert "jug" in chat.ask("/list").text
    chat.edit(photo, caption="a dog")
    chat.next()
    assert bot.knows(chat) == {"dog": 1}


def test_a_photo_sent_before_a_refusal_does_not_come_in_by_an_edit(guarded, chat, picture):
    request = chat.ask(start(guarded))
    photo = chat.send_photo(picture(), "a cat")
    chat.press(request, request.buttons[1])
    chat.next()
    chat.join(guarded.links[0])
    chat.edit(photo, caption="a dog")
    assert "Nothing yet" in chat.ask("/list").text


def test_an_edit_in_a_group_need_not_name_the_bot_again(bot, telegram, picture):
    group = telegram.group(privacy=False)
    photo = group.send_photo(picture(), f"@{telegram.username} this is a mug")
    theirs = group.send_photo(picture(seed=1), "look at this")
    group.next()
    group.edit(theirs, caption="this is a lamp")
    group.edit(photo, caption="this is a watch")
    group.next()
    assert bot.knows(group) == {"watch": 1}


@pytest.mark.parametrize("gateway", [False, True])
def test_a_429_that_names_no_pause_loses_no_reply(bot, telegram, chat, gateway):
    telegram.inject("sendMessage", 429, gateway=gateway)
    assert "Nothing yet" in chat.ask("/list").text


def test_erasing_a_member_leaves_the_questions_of_others_open(bot, telegram, picture):
    group, at = telegram.group(privacy=False), f"@{telegram.username}"
    group.send_photo(picture("mibble"), f"{at} lol")
    assert "What is it" in group.next().text
    group.send_photo(picture(), f"{at} this is a hat", by=777001)
    group.next()
    group.ask(f"{at} hello", by=777002)
    bot.write(erasure.erase, "telegram", "777002")
    assert len(bot.rows("replies")) >= 2
    bot.write(erasure.erase, "telegram", "777001")
    group.ask(f"{at} a pizza")
    assert bot.knows(group) == {"pizza": 1}
