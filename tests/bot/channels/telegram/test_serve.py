"""The real `tutee serve` process, at Telegram's real rates."""

from subprocess import TimeoutExpired

import pytest

from tests.fake_telegram import FakeTelegram


def test_a_kill_loses_no_confirmed_message_and_repeats_no_reply(serve, tmp_path, picture):
    # Met by others: https://github.com/phantomyard/phantombot/issues/159
    things = {"cube": "red cube", "cylinder": "blue cylinder", "pyramid": "green pyramid"}
    with FakeTelegram() as telegram:
        teacher, reader = telegram.private_chat(), telegram.private_chat()
        with serve(data=tmp_path, env=telegram.environment) as first:
            invite = first.next_link()
            teacher.join(invite), reader.join(invite)
            # One chat is caught between a send and its answer, the other before its turns.
            telegram.inject("sendMessage", hold=True, after=True)
            download = telegram.inject("file", hold=True)
            reader.ask("/help")
            for name, thing in things.items():
                teacher.send_photo(picture(thing), f"this is a {name}")
            telegram.wait_until_confirmed()
            assert download.met.wait(30)
            first.process.kill()
            first.process.wait()

        with serve(data=tmp_path, env=telegram.environment) as second:
            for name in things:
                assert name in teacher.next().text
            listed = teacher.ask("/list").text
            assert all(name in listed for name in things)
            assert reader.ask("/list").text != reader.sent[2].text
            assert second.next_link() == invite

            # SIGTERM finishes the turn under way.
            download = telegram.inject("file", hold=True)
            teacher.send_photo(picture("red cube", 1), "this is a cube")
            assert download.met.wait(30)
            second.process.terminate()
            with pytest.raises(TimeoutExpired):
                second.process.wait(0.5)
            download.release()
            assert "cube" in teacher.next().text
            assert second.process.wait(30) == 0

    assert (len(teacher.sent), len(reader.sent)) == (7, 4)
    assert telegram.violations == []
    assert telegram.token.partition(":")[2] not in first.errors + second.errors


def test_a_refused_token_ends_the_process(serve):
    with FakeTelegram() as telegram:
        wrong = telegram.environment | {"TELEGRAM_BOT_TOKEN": "4242:a-secret-that-is-wrong"}
        with serve(env=wrong) as server:
            assert server.process.wait(60) != 0
    assert "BotFather" in server.errors
    assert "a-secret" not in server.errors
    assert "Traceback" not in server.errors
