"""Outages, refusals and restarts."""

import logging
import sqlite3
import time
import traceback

import pytest

from bot.channels.telegram import redact
from bot.errors import TuteeError
from bot.store import inbox, outbox


def wait_for_log(caplog, words):
    for _ in range(3000):
        if words in caplog.text:
            return
        time.sleep(0.01)
    pytest.fail(f"never logged: {words}")


def test_a_network_that_is_down_at_start_or_later_is_waited_out(idle, telegram, chat, caplog):
    telegram.go_down()
    idle.start()
    wait_for_log(caplog, "will try again")
    assert idle.links == []
    telegram.come_up()
    chat.ask("/help")
    telegram.go_down()
    chat.send("/help")
    telegram.come_up()
    assert chat.next().text == chat.sent[0].text


def test_stop_ends_the_wait_for_the_network(idle, telegram, caplog):
    telegram.go_down()
    idle.start(first_retry=600)
    wait_for_log(caplog, "will try again")
    idle.stop()
    assert idle.links == []


def test_polling_goes_on_after_each_error(idle, telegram, chat, caplog):
    # Met by others: https://github.com/kachofugetsu09/akashic-agent/issues/310
    telegram.inject("getMe", 502)
    telegram.inject("setMyCommands", 500)
    for status in (404, 409, 500, 502, 504):
        telegram.inject("getUpdates", status)
    telegram.inject("getUpdates", cut=True, after=True)
    chat.send("/help")
    idle.start()
    chat.next()
    telegram.wait_for(lambda: telegram.menu)
    assert "another program is polling" in caplog.text


def test_a_webhook_is_removed_and_its_updates_kept(idle, telegram, chat):
    telegram.webhook = True
    chat.send("/help")
    idle.start()
    assert chat.next().text


def test_another_programs_choice_of_updates_is_replaced(idle, telegram):
    telegram.allowed_updates = ["poll"]
    idle.start()
    telegram.wait_for(lambda: "callback_query" in telegram.allowed_updates)


@pytest.mark.parametrize("token", ["4242:a-secret-that-is-wrong", "token is 4242:a-secret", ""])
def test_a_bad_token_ends_the_run_without_being_shown(idle, caplog, token):
    # Met by others: https://github.com/greeves89/AI-Employee/issues/372
    caplog.set_level(logging.DEBUG)
    with pytest.raises(TuteeError, match="BotFather") as raised:
        idle.start(token).outcome.result(30)
    assert "a-secret" not in "".join(traceback.format_exception(raised.value)) + caplog.text


def test_a_bad_address_is_named(idle):
    with pytest.raises(TuteeError, match="TELEGRAM_API_URL"):
        idle.start(url="127.0.0.1").outcome.result(30)


def test_a_token_revoked_later_ends_the_run_and_keeps_the_reply(idle, telegram, chat):
    bot = idle.start(flush=0.1)
    telegram.wait_for(lambda: telegram.requests("getUpdates"))
    token, telegram.token = telegram.token, "4242:replaced"
    chat.send("/help")
    with pytest.raises(TuteeError, match="refused"):
        bot.outcome.result(30)
    telegram.token = token
    bot.start()
    assert chat.next().text


def test_the_token_is_in_no_log_and_no_stored_byte(idle, telegram, chat, picture, caplog):
    # Met by others: https://github.com/HKUDS/OpenHarness/issues/241
    caplog.set_level(logging.DEBUG)
    telegram.inject("file", 404)
    idle.start()
    chat.send_photo(picture(), "this is a cube")
    chat.next()
    idle.stop()
    try:
        raise RuntimeError(telegram.token)
    except RuntimeError:
        logging.getLogger("elsewhere").exception("Failed")
    secret = telegram.token.partition(":")[2]
    assert "/file/bot[token]/" in caplog.text
    assert "RuntimeError: [token]" in caplog.text
    assert secret not in caplog.text
    assert redact(f"a {telegram.token} b") == "a [token] b"
    for file in idle.engine.config.data.glob("tutee.db*"):
        assert secret.encode() not in file.read_bytes()


def test_a_malformed_update_holds_up_nothing(idle, telegram, chat):
    telegram.push({"message": {"text": "no chat"}}, check=False)
    telegram.push({"message": "not an object"}, check=False)
    novel = chat.add({"id": chat.member}, {"text": "/help", "gift": {"new": "shape"}})
    telegram.push({"message": novel}, check=False)
    idle.start()
    chat.next()
    telegram.wait_until_confirmed()
    assert [row["payload"] for row in idle.rows("inbox")] == [None] * 3


def test_an_update_delivered_again_is_handled_once(idle, telegram, chat):
    update = telegram.push({"message": chat.add(telegram.me | {"id": chat.id}, {"text": "/help"})})
    idle.start()
    chat.next()
    idle.stop()
    telegram.push(update)
    idle.start()
    chat.ask("/list")
    assert [turn["text"] for turn in idle.rows("turns")] == ["/help", "/list"]


@pytest.mark.parametrize("later_id", [500, 900_000])
def test_ids_may_start_again_after_a_quiet_week(idle, telegram, chat, later_id):
    # Met by others: https://github.com/go-telegram-bot-api/telegram-bot-api/issues/156
    idle.start(poll=1)
    telegram.next_update_id = 900_000
    chat.ask("/help")
    telegram.wait_until_confirmed()
    telegram.wait_for(lambda: "offset" not in telegram.requests("getUpdates")[-1])
    idle.age(days=8)
    telegram.next_update_id = later_id
    chat.ask("/list")
    telegram.wait_until_confirmed()
    assert len(idle.rows("turns")) == 2


def test_nothing_is_confirmed_while_the_store_cannot_be_written(idle, telegram, chat, caplog):
    def limit(db, pages):
        db.execute(f"PRAGMA max_page_count = {pages}")

    store = idle.engine.store
    idle.submit(store.write(limit, 1)).result()
    chat.send("/help " + "🙂" * 2000)
    idle.start()
    wait_for_log(caplog, "disk is full")
    assert len(telegram.unconfirmed) == 1
    idle.submit(store.write(limit, 10**9)).result()
    chat.next()
    telegram.wait_until_confirmed()


def test_a_turn_that_cannot_be_stored_is_tried_again_in_order(idle, chat, monkeypatch):
    failures = [sqlite3.OperationalError("database or disk is full")]
    add = outbox.add

    def add_unless_full(*args):
        if failures:
            raise failures.pop()
        add(*args)

    monkeypatch.setattr(outbox, "add", add_unless_full)
    chat.send("/help")
    chat.send("/list")
    idle.start()
    chat.next(), chat.next()
    assert not failures
    assert [turn["text"] for turn in idle.rows("turns")] == ["/help", "/list"]


def test_a_download_is_tried_again_with_a_new_link(bot, telegram, chat, picture):
    telegram.inject("file", 404)
    telegram.inject("file", cut=True)
    chat.send_photo(picture(), "this is a cube")
    chat.next()
    assert len(telegram.requests("getFile")) == 3
    assert bot.knows(chat) == {"cube": 1}


def test_a_download_that_keeps_failing_is_explained(bot, telegram, chat, picture):
    telegram.inject("file", 502, times=99)
    chat.send_photo(picture(), "this is a cube")
    assert "send it again" in chat.next().text
    assert bot.knows(chat) == {}


def test_a_refused_send_is_repeated_and_order_kept(bot, telegram, chat):
    telegram.inject("sendMessage", 429, parameters={"retry_after": 1})
    telegram.inject("sendMessage", 502)
    telegram.inject("sendMessage", 500)
    chat.send("/help")
    chat.send("/list")
    first, second = chat.next().text, chat.next().text
    assert [given["text"] for given in telegram.requests("sendMessage")] == [first] * 4 + [second]


@pytest.mark.parametrize(
    "fault", [{"hold": True}, {"cut": True}, {"status": 504}, {"status": 502, "gateway": True}]
)
def test_a_send_that_may_have_arrived_is_not_repeated(idle, telegram, chat, fault):
    # Met by others: https://github.com/python-telegram-bot/python-telegram-bot/issues/1045
    idle.start(request=1)
    telegram.inject("sendMessage", after=True, **fault)
    first = chat.ask("/help")
    assert chat.ask("/list").text != first.text
    idle.stop()
    assert len(chat.sent) == 2


def test_a_bad_request_is_not_repeated(bot, telegram, chat):
    telegram.inject("sendMessage", 400, reason="TOPIC_CLOSED")
    chat.send("/help")
    chat.ask("/list")
    assert len(telegram.requests("sendMessage")) == 2


def test_words_still_go_when_their_photo_is_refused(bot, telegram, chat, picture):
    chat.send_photo(picture(), "this is a cube")
    chat.next()
    telegram.inject("sendPhoto", 400, reason="not enough rights to send photos to the chat")
    answer = chat.ask("show me a cube").text
    assert "cube" in answer
    assert "could not attach" in answer


def test_a_blocked_chat_is_dropped_without_retries(bot, telegram, chat):
    # Met by others: https://github.com/atipugin/telegram-bot-ruby/issues/58
    chat.blocked = True
    chat.send("/help")
    telegram.private_chat().ask("/help")
    bot.stop()
    assert len(telegram.requests("sendMessage", chat)) == 1
    assert bot.rows("outbox") == []


def test_a_reply_follows_a_group_that_became_a_supergroup(bot, telegram):
    old, new = telegram.group(privacy=False), telegram.group(privacy=False)
    old.migrated_to = new.id
    old.send("/help")
    assert new.next().text


def test_a_reply_waits_out_an_outage_and_a_restart(idle, telegram, chat, caplog):
    idle.start(flush=0.1, first_retry=0.3)
    telegram.inject("sendMessage", 502)
    chat.send("/help")
    wait_for_log(caplog, "has to wait")
    telegram.go_down()
    wait_for_log(caplog, "has to wait: httpx.ConnectError")
    idle.stop()
    assert len(idle.rows("outbox")) == 1
    telegram.come_up()
    idle.start()
    chat.next()
    idle.stop()
    assert len(chat.sent) == 1


def test_stop_finishes_the_turn_under_way_and_leaves_the_rest(bot, telegram, chat, picture):
    download = telegram.inject("file", hold=True)
    chat.send_photo(picture(), "this is a cube")
    chat.send("/list")
    telegram.wait_until_confirmed()
    assert download.met.wait(30)
    bot.ask_to_stop()
    with pytest.raises(TimeoutError):
        telegram.wait_for(bot.outcome.done, 0.3)
    download.release()
    bot.stop()
    assert "cube" in chat.next().text
    assert len(inbox.waiting(bot.engine.store.db, "telegram:4242")) == 1
    bot.start()
    assert "cube" in chat.next().text


def test_an_old_albums_caption_is_forgotten(bot, chat, picture):
    chat.send_album([picture()], ["this is a fern"])
    chat.next()
    store = bot.engine.store
    bot.submit(store.write(inbox.expire)).result()
    assert "fern" in str(bot.rows("inbox"))
    bot.age(days=0.01)
    bot.submit(store.write(inbox.expire)).result()
    assert "fern" not in str(bot.rows("inbox"))


def test_a_burst_is_paced_to_every_limit(idle, telegram):
    """The fake records a violation for any message over a rate."""
    group, chats = telegram.group(privacy=False), [telegram.private_chat() for _ in range(40)]
    for chat in [group] * 22 + chats * 2:
        chat.send("/help")
    idle.start()
    telegram.wait_for(lambda: len(group.sent) == 22 and all(len(c.sent) == 2 for c in chats))
    quoted = [sent.request["reply_parameters"]["message_id"] for sent in group.sent]
    assert quoted == sorted(quoted)
