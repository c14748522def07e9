"""What people send, and what they get back."""

import io

import pytest
from PIL import Image

from bot.commands import COMMANDS
from bot.messages import Address, Reply
from bot.store import identities, log, outbox, photos
from media import contact_sheet

CUBE, CYLINDER, PYRAMID = "red cube", "blue cylinder", "green pyramid"


def teach(chat, jpeg, name):
    chat.send_photo(jpeg, f"this is a {name}")
    return chat.next()


def test_start_gives_the_link_and_publishes_the_menu(bot, telegram, chat):
    assert "photo" in chat.ask("/start").text
    telegram.wait_for(lambda: telegram.menu)
    assert bot.links[0].startswith("https://t.me/fake_tutee_bot?start=")
    offered = COMMANDS.keys() - {"donate"}
    assert telegram.menu == {name: COMMANDS[name].description for name in offered}


def test_teach_then_quiz(bot, chat, picture):
    assert "cube" in teach(chat, picture(CUBE), "cube").text
    teach(chat, picture(CYLINDER), "cylinder")
    chat.send_photo(picture(CUBE), "what is this?")
    assert "cube" in chat.next().text
    assert bot.knows(chat) == {"cube": 1, "cylinder": 1}


def test_chats_share_nothing(bot, telegram, chat, picture):
    other = telegram.private_chat()
    teach(chat, picture(), "cube")
    assert "cube" not in other.ask("/list").text


def test_names_arrive_exactly_as_typed(bot, chat, picture):
    # Met by others: https://github.com/home-assistant/core/issues/112005
    teach(chat, picture(CUBE), "my_mug")
    teach(chat, picture(CYLINDER), "<b>*cup")
    listed = chat.ask("/list").text
    assert "my_mug" in listed
    assert "<b>*cup" in listed


def test_a_heic_file_is_learned_and_a_text_file_refused(bot, chat, picture):
    # Met by others: https://github.com/NousResearch/hermes-agent/issues/119593
    heic = io.BytesIO()
    Image.open(io.BytesIO(picture())).reduce(4).save(heic, "HEIF")
    chat.send_file(heic.getvalue(), "IMG_1.HEIC", "this is a cube")
    chat.next()
    chat.send_file(b"only words", "a.jpg", "this is a mug")
    refusal = chat.next().text
    assert "a.jpg" in refusal
    assert "not a photo" in refusal
    assert bot.knows(chat) == {"cube": 1}


@pytest.mark.parametrize("state_size", [True, False])
def test_a_file_over_20_mb_is_refused_undownloaded(bot, telegram, chat, state_size):
    chat.send_file(bytes(20 * 2**20 + 1), "big.png", state_size=state_size)
    assert "20 MB" in chat.next().text
    assert telegram.requests("file") == []


def test_other_kinds_of_message_are_named(bot, telegram, chat, picture):
    file = telegram.store_file(picture())
    chat.send_other(voice=file | {"duration": 2})
    assert "voice" in chat.next().text
    chat.send_other(animation=file | {"width": 9, "height": 9, "duration": 2}, document=file)
    assert "animation" in chat.next().text
    assert telegram.requests("getFile") == []


def test_an_album_over_two_polls_shares_its_caption_and_gets_one_reply(
    idle, telegram, chat, picture
):
    # Met by others: https://github.com/usememos/telegram-integration/issues/184
    idle.start(album_quiet=1)
    chat.send_album([picture(CUBE, 0), picture(CUBE, 1)], ["this is a fern"], album="a")
    telegram.wait_until_confirmed()
    chat.send_album([picture(CUBE, 2)], album="a")
    chat.next()
    idle.stop()
    assert len(chat.sent) == 1
    assert idle.knows(chat) == {"fern": 3}


def test_album_items_keep_their_own_captions(bot, chat, picture):
    # Met by others: https://github.com/openclaw/openclaw/issues/110690
    chat.send_album(
        [picture(CUBE), picture(CYLINDER), picture(PYRAMID)], ["a cat", "a dog", "a fox"]
    )
    reply = chat.next().text
    assert all(name in reply for name in ("cat", "dog", "fox"))
    assert bot.knows(chat) == {"cat": 1, "dog": 1, "fox": 1}


def test_latecomers_get_the_caption_even_after_a_restart(bot, chat, picture):
    chat.send_album([picture(CUBE, 0)], ["this is a fern"], album="a")
    chat.next()
    bot.stop()
    chat.send_album([picture(CUBE, 1), picture(CUBE, 2)], album="a")
    bot.start()
    chat.next()
    assert bot.knows(chat) == {"fern": 3}


def test_a_caption_that_comes_late_names_the_whole_album(bot, chat, picture):
    chat.send_album([picture(CUBE, 0), picture(CUBE, 1)], album="a")
    chat.next()
    chat.send_album([picture(CUBE, 2)], ["this is a fern"], album="a")
    chat.next()
    assert bot.knows(chat) == {"fern": 3}


def test_an_album_id_means_nothing_in_another_chat(bot, telegram, chat, picture):
    other = telegram.private_chat()
    chat.send_album([picture(CUBE, 0)], ["this is a fern"], album="a")
    chat.next()
    other.send_album([picture(CUBE, 1)], album="a")
    other.next()
    assert bot.knows(other) == {}


def test_a_reply_to_an_earlier_photo_is_about_that_photo(bot, chat, picture):
    earlier = chat.send_photo(picture(CUBE))
    chat.next()
    teach(chat, picture(CYLINDER), "cylinder")
    chat.ask("this is a cube", reply_to=earlier)
    assert bot.knows(chat) == {"cube": 1, "cylinder": 1}


def test_tutee_shows_a_photo_and_a_reply_to_it_is_about_that_photo(bot, chat, picture):
    teach(chat, picture(CUBE), "cube")
    teach(chat, picture(CYLINDER), "cylinder")
    shown = chat.ask("show me a cube")
    assert Image.open(io.BytesIO(shown.photo)).format == "JPEG"
    teach(chat, picture(PYRAMID), "pyramid")
    assert "cube" in chat.ask("what is this?", reply_to=shown).text


def test_several_photos_are_shown_as_one_numbered_sheet(bot, chat, picture):
    teach(chat, picture(CUBE, 0), "cube")
    teach(chat, picture(CYLINDER, 0), "cylinder")
    route = {"source": "telegram:4242", "chat": chat.id}
    ids = identities.find(bot.engine.store.db, Address("telegram", str(chat.id), str(chat.id)))
    forgotten = 99
    sheet = Reply("say", "Which?", photos=(1, forgotten, 2), show=True, numbers=(4, 5, 6))
    bot.stop()
    with bot.engine.store.transaction() as db:
        turn = log.open_turn(db, ids)
        log.close_turn(db, ids, turn, log.Entry(""), [sheet])
        outbox.add(db, turn, ids.chat, route)
    bot.start()
    stored = [photos.jpeg(db, ids.knowledge, photo) for photo in (1, 2)]
    assert chat.next().photo == contact_sheet(stored, [4, 6])


def test_a_button_applies_once_across_a_restart_and_its_keyboard_goes(bot, telegram, chat, picture):
    # Met by others: https://github.com/interlumpen/Telegram-shop/issues/9
    # Met by others: https://github.com/Studio-Yandex-Practicum/you_can_bot/pull/171
    name = "шестигранниксоченьдлиннымназваниемдлякно"
    teach(chat, picture(CUBE, 0), name)
    teach(chat, picture(CYLINDER), "cylinder")
    chat.send_photo(picture(CUBE, 1))
    guess = chat.next()
    yes = guess.buttons[0]
    bot.stop()
    bot.start()

    query = chat.press(guess, yes)
    chat.next()
    telegram.wait_for(lambda: not guess.buttons and query not in telegram.open_queries)

    telegram.inject("answerCallbackQuery", 400, reason="query is too old")
    chat.press(guess, yes)
    assert "expired" in chat.next().text
    assert bot.knows(chat) == {name: 2, "cylinder": 1}


def test_a_press_is_answered_while_its_turn_still_waits(bot, telegram, chat, picture):
    hello = chat.ask("/start")
    download = telegram.inject("file", hold=True)
    chat.send_photo(picture())
    query = chat.press(hello, {"callback_data": "unknown"})
    telegram.wait_for(lambda: query not in telegram.open_queries)
    assert len(chat.sent) == 1
    download.release()
    chat.next()
    assert "expired" in chat.next().text


def test_a_slow_download_shows_typing_and_holds_up_only_its_own_chat(idle, telegram, chat, picture):
    idle.start(typing_after=0.05)
    other = telegram.private_chat()
    download = telegram.inject("file", hold=True)
    chat.send_photo(picture(), "this is a cube")
    chat.send("/list")
    telegram.wait_for(lambda: telegram.requests("sendChatAction", chat))
    other.ask("/help")
    assert chat.sent == []
    download.release()
    chat.next()
    assert "cube" in chat.next().text


def test_a_quick_turn_shows_no_typing(bot, telegram, chat):
    chat.ask("/help")
    bot.stop()
    assert telegram.requests("sendChatAction") == []


def test_in_a_group_only_what_is_addressed_is_answered_or_kept(bot, telegram, picture):
    group = telegram.group(privacy=False)
    group.send("lunch, anyone?")
    group.send("/list@some_other_bot")
    group.send("/weather")
    group.send("write to me@fake_tutee_bot or @fake_tutee_bot2")
    group.send_photo(picture(), "this is lunch")
    group.send_album([picture(), picture(CYLINDER)], ["more lunch"])
    asked = group.send("/help@Fake_Tutee_Bot")
    answer = group.next()
    assert answer.request["reply_parameters"]["message_id"] == asked["message_id"]
    assert len(bot.rows("turns")) == 1
    assert "lunch" not in str(bot.rows("inbox"))
    assert telegram.requests("getFile") == []

    group.send_album([picture(CUBE, 0), picture(CUBE, 1)], ["", "@fake_tutee_bot this is a cube"])
    group.next()
    assert "cube" in group.ask("what do you know?", reply_to=answer).text
    assert bot.knows(group) == {"cube": 2}


def test_in_a_group_one_can_point_tutee_at_ones_own_photo_only(bot, telegram, picture):
    group = telegram.group(privacy=False)
    mine, theirs = group.send_photo(picture(CUBE)), group.send_photo(picture(CYLINDER), by=7)
    group.ask("@fake_tutee_bot this is a cube", reply_to=mine)
    group.ask("@fake_tutee_bot what is this?", reply_to=theirs)
    assert len(telegram.requests("file")) == 1
    assert bot.knows(group) == {"cube": 1}


def test_a_press_by_someone_else_leaves_the_keyboard(bot, telegram, picture):
    group = telegram.group(privacy=False)
    group.send_photo(picture(CUBE, 0), "@fake_tutee_bot this is a cube")
    group.next()
    group.send_photo(picture(CUBE, 1), "@fake_tutee_bot")
    guess = group.next()
    group.press(guess, guess.buttons[0], by=7)
    group.next()
    bot.stop()
    assert guess.buttons


def test_a_thread_id_is_echoed_only_in_a_real_topic(bot, telegram):
    # Met by others: https://github.com/grammyjs/auto-thread/issues/3
    group = telegram.group(privacy=False)
    group.topics.add(55)
    assert "message_thread_id" not in group.ask("/help", message_thread_id=1).message
    answer = group.ask("/help", message_thread_id=55, is_topic_message=True)
    assert answer.message["message_thread_id"] == 55
