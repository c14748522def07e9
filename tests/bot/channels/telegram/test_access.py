"""Invites, consent and the rate limit, with the default settings."""

import re
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from bot.channels.telegram import channel, door
from bot.cli import app
from bot.errors import TuteeError
from bot.store import erasure


def invite(bot, *arguments):
    command = ["invite", *arguments, "--data", str(bot.engine.config.data)]
    return CliRunner().invoke(app, command, catch_exceptions=False).stdout.strip()


def start(link):
    return f"/start {link.rpartition('=')[2]}"


def test_a_stranger_is_told_once_and_leaves_only_ids(guarded, telegram, chat, picture):
    stranger = 987654321
    chat = telegram.chats[stranger] = type(chat)(telegram, stranger, "private", stranger)
    assert "invitation" in chat.ask("my secret").text
    chat.send_photo(picture(), "my secret")
    assert "revoked" in chat.ask("/start invite-0123456789abcdef").text
    assert "open the shared link again" in chat.ask(f"/start share-{'0' * 32}").text
    assert "admins" in chat.ask("/privacy").text
    for file in guarded.engine.config.data.glob("tutee.db*"):
        assert b"my secret" not in file.read_bytes()
    assert str(stranger) not in guarded.dump()
    assert len(guarded.rows("inbox")) == 5
    assert telegram.requests("getFile") == []


def test_what_is_sent_before_the_tap_waits_and_is_handled_after_it(
    guarded, telegram, chat, picture
):
    assert re.fullmatch(r"https://t\.me/fake_tutee_bot\?start=[\w-]{1,64}", guarded.links[0])
    with telegram.changed:
        chat.send(start(guarded.links[0]))
        chat.send_album([picture(seed=0), picture(seed=1)], ["this is a cube"])
        chat.send("/list")
    request = chat.next()
    assert "admins" in request.text
    chat.ask("/privacy")
    guarded.stop()
    guarded.start()
    assert telegram.requests("getFile") == guarded.rows("turns") == []

    chat.press(request, request.buttons[0])
    assert "Hello" in chat.next().text
    assert "cube" in chat.next().text
    assert "cube: 2 photos" in chat.next().text
    assert not request.buttons
    assert guarded.rows("turns")[0]["text"] == "/start"
    assert not any(row["payload"] for row in guarded.rows("inbox"))


@pytest.mark.parametrize("ending", ["refusal", "a day"])
def test_what_waits_is_deleted(guarded, telegram, chat, picture, ending):
    request = chat.ask(start(guarded.links[0]))
    agree, decline = request.buttons
    chat.send_photo(picture(), "this is a cube")
    chat.ask("/privacy")
    assert "cube" in guarded.dump()
    if ending == "refusal":
        chat.press(request, decline)
        assert "deleted" in chat.next().text
    else:
        guarded.age(days=1.01)
        guarded.write(channel.tidy)
    assert "cube" not in guarded.dump()
    chat.press(request, agree)
    assert "Thank you" in chat.next().text
    assert telegram.requests("getFile") == guarded.rows("turns") == []


def test_a_request_for_consent_that_never_went_out_is_made_after_a_restart(guarded, telegram, chat):
    guarded.stop()
    guarded.start(flush=0.05, first_retry=60)
    refusal = telegram.inject("sendMessage", 503)
    chat.send(start(guarded.links[0]))
    assert refusal.met.wait(30)
    guarded.stop()
    guarded.start()
    assert "agree" in chat.next().text


def test_after_withdrawing_one_is_asked_again_and_can_still_download_and_erase(guarded, chat):
    chat.join(guarded.links[0])
    chat.ask("/withdraw")
    assert "Do you agree?" in chat.ask("my secret").text
    chat.ask("/mydata")
    assert chat.next().document
    question = chat.ask("/erase")
    chat.press(question, question.buttons[0])
    assert chat.next().text
    assert guarded.rows("people") == guarded.rows("chats") == []
    assert "my secret" not in guarded.dump()
    assert "invitation" in chat.ask("hello").text


def test_invites_are_made_and_revoked_beside_a_running_bot(guarded, telegram, chat):
    link = invite(guarded, "new", "the garden club")
    chat.join(link)
    assert re.search(rf"open +1  {re.escape(link)}  the garden club", invite(guarded, "list"))
    invite(guarded, "revoke", link)
    assert "revoked" in telegram.private_chat().ask(start(link)).text
    assert "invitation" not in chat.ask("/list").text
    assert invite(guarded, "revoke", link, "--shut-out").endswith("shut out: 1.")
    assert "invitation" in chat.ask("/list").text
    assert "Hello" in chat.ask(guarded.links[0]).text
    with pytest.raises(TuteeError, match="no such invite"):
        invite(guarded, "revoke", "invite-00")


def test_a_revoked_invite_stays_revoked_in_a_restored_database(guarded):
    invite(guarded, "revoke", guarded.links[0])
    guarded.stop()
    with guarded.engine.store.transaction() as db:
        db.execute("UPDATE invites SET revoked = 0")
        db.execute("DELETE FROM revocations")
        erasure.catch_up(db)
    guarded.start().telegram.wait_for(lambda: len(guarded.links) == 2)
    assert guarded.links[0] != guarded.links[1]


def test_a_bot_that_is_open_to_all_still_asks_for_consent(guarded, chat):
    guarded.stop()
    guarded.engine.config = replace(guarded.engine.config, open_to_all=True)
    guarded.start()
    assert "Do you agree?" in chat.ask("hello").text


def test_one_invite_admits_a_group_and_each_member_consents(guarded, telegram, picture):
    group = telegram.group()
    group.set_bot_status("left", "member")
    greeting = group.next()
    assert "reply to one of my messages" in greeting.text
    assert "needs an invite" in group.ask("hello", reply_to=greeting).text
    assert guarded.rows("chats") == []
    group.join(guarded.links[0])

    group.send_photo(picture(), "this is a cube", by=7, reply_to=greeting)
    request = group.next()
    group.press(request, request.buttons[0])
    assert "already agreed" in group.next().text
    group.press(request, request.buttons[1], by=8)
    group.next()
    assert telegram.requests("getFile") == []
    group.press(request, request.buttons[0], by=7)
    assert "cube" in group.next().text
    assert {row["address"] for row in guarded.rows("people")} == {str(group.member), "7"}
    anonymous = {"id": group.id, "type": group.kind}
    assert "as yourself" in group.ask("/list", sender_chat=anonymous).text


def test_past_the_rate_a_chat_is_told_once_and_others_go_on(idle, telegram, chat):
    idle.engine.config = replace(idle.engine.config, messages_per_minute=3)
    for minute in (1, 1, 1, 1, 1, 2):
        chat.send("/help", date=60 * minute)
    idle.start()
    telegram.private_chat().ask("/help")
    replies = [chat.next().text for _ in range(5)]
    assert sum("skipping" in reply for reply in replies) == 1
    assert len(idle.rows("turns")) == 5


def test_only_so_much_can_wait_for_consent(guarded, chat, monkeypatch):
    monkeypatch.setattr(door, "MAX_BACKLOG", 2)
    request = chat.ask(start(guarded.links[0]))
    chat.send("/list")
    assert "skipping" in chat.ask("/help").text
    chat.press(request, request.buttons[0])
    assert "Hello" in chat.next().text
