"""Messages that crash, sends that may not have arrived, and a deaf bot."""

import json
import sqlite3
import time

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.decide import Decider
from bot.store import inbox
from tests.fake_telegram import FakeTelegram


def set_aside(data):
    lines = CliRunner().invoke(app, ["failures", "--data", str(data)]).stdout.splitlines()
    return [json.loads(line) for line in lines if line.startswith("{")]


@pytest.mark.parametrize("error", [ValueError, sqlite3.OperationalError])
@pytest.mark.parametrize("times", [1, 2])
def test_a_turn_that_crashes_is_set_aside_even_if_the_apology_does_too(
    bot, chat, monkeypatch, error, times
):
    errors, hear = [error("no such column")] * times, Decider._hear

    def hear_unless_broken(self, turn, message, prepared):
        if errors and message.text == "poison":
            raise errors.pop()
        return hear(self, turn, message, prepared)

    monkeypatch.setattr(Decider, "_hear", hear_unless_broken)
    assert "Sorry" in chat.ask("poison").text
    assert "Sorry" not in chat.ask("/help").text
    [failure] = set_aside(bot.engine.config.data)
    assert (failure["text"], failure["reason"]) == ("poison", error.__name__)
    assert failure["messages"][0]["chat"] == chat.id
    assert inbox.waiting(bot.engine.store.db, "telegram:4242") == []


def test_a_message_that_kills_three_times_is_set_aside_and_no_other(serve, tmp_path, picture):
    with FakeTelegram() as telegram:
        guilty, innocent = telegram.private_chat(), telegram.private_chat()
        for run in range(3):
            # The guilty message dies while downloading. Its last try comes after the innocent one.
            if run == 2:
                telegram.inject("file")
            downloads = [telegram.inject("file", hold=True)]
            with serve(data=tmp_path, env=telegram.environment) as server:
                if run == 0:
                    invite = server.next_link()
                    guilty.join(invite), innocent.join(invite)
                    guilty.send_photo(picture(), "this is a bomb")
                    guilty.send("/list")
                    assert downloads[0].met.wait(30)
                    downloads.append(telegram.inject("file", hold=True))
                    innocent.send_photo(picture(), "this is a cube")
                if run == 2:
                    assert "cube" in innocent.next(60).text
                assert downloads[-1].met.wait(30)
                server.process.kill()
        with serve(data=tmp_path, env=telegram.environment):
            assert "Sorry" in guilty.next().text
            assert "bomb" not in guilty.next().text
    assert [failure["text"] for failure in set_aside(tmp_path)] == ["this is a bomb"]


def test_a_suspect_that_hangs_holds_up_others_only_briefly(idle, telegram, chat, picture):
    download = telegram.inject("file", hold=True)
    chat.send("/help")
    chat.send_photo(picture())
    idle.start(flush=0.1)
    assert download.met.wait(30)
    chat.send_photo(picture())
    telegram.wait_until_confirmed()
    idle.ask_to_stop()
    time.sleep(0.1)
    download.release()
    idle.stop()
    idle.write(lambda db: db.execute("UPDATE inbox SET tries = 1"))
    download = telegram.inject("file", hold=True)
    idle.start(quarantine=0.2)
    assert download.met.wait(30)
    assert telegram.private_chat().ask("/help").text
    download.release()


def test_a_question_that_may_not_have_arrived_is_asked_again_once(bot, telegram, chat, picture):
    lost = telegram.inject("sendMessage", cut=True)
    chat.send_photo(picture())
    assert lost.met.wait(30)
    while bot.rows("outbox"):
        time.sleep(0.01)
    question = telegram.requests("sendMessage")[0]["text"]
    again = chat.ask("hello")
    assert question in again.text
    assert again.photo
    assert question not in chat.ask("hello").text
    chat.ask("a cube")
    assert bot.knows(chat) == {"cube": 1}


def test_it_is_not_asked_again_if_the_next_message_answers_it(bot, telegram, chat, picture):
    telegram.inject("sendMessage", cut=True, after=True)
    chat.send_photo(picture())
    question = chat.next().text
    while bot.rows("outbox"):
        time.sleep(0.01)
    assert question not in chat.ask("a cube").text


def test_a_block_drops_waiting_replies_and_the_question_comes_back(idle, telegram, chat, picture):
    idle.start(first_retry=60, flush=0.05)
    refusal = telegram.inject("sendMessage", 503)
    chat.send_photo(picture())
    assert refusal.met.wait(30)
    chat.set_bot_status("member", "kicked")
    telegram.wait_until_confirmed()
    assert idle.rows("outbox") == []
    idle.stop()
    chat.set_bot_status("kicked", "member")
    idle.start()
    assert telegram.requests("sendMessage")[0]["text"] in chat.ask("/start").text


def test_health_follows_polling(idle, telegram, chat):
    def becomes(state):
        deadline = time.monotonic() + 30
        while idle.channel.healthy != state and time.monotonic() < deadline:
            time.sleep(0.01)
        return idle.channel.healthy == state

    idle.start(deaf=0.5)
    assert becomes(True)
    telegram.go_down()
    assert becomes(False)
    telegram.come_up()
    chat.send("/help")
    assert becomes(True)
    idle.stop()
    assert not idle.channel.healthy
