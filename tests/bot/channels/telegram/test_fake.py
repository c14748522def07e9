"""The other tests are only as good as the fake is strict."""

import io
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from PIL import Image

from tests.fake_telegram import FakeTelegram


@pytest.fixture
def telegram():
    # Its windows are long, so that no pause in a test can reopen one.
    with FakeTelegram(second=600) as fake:
        yield fake


@pytest.fixture
def call(telegram):
    with httpx.Client(base_url=f"{telegram.url}/bot{telegram.token}") as client:

        def call(method, files=None, **given):
            body = {"data": given, "files": files} if files else {"json": given}
            return client.post(method, **body).json()

        yield call


def keys(data):
    return {"inline_keyboard": [[{"text": "Yes", "callback_data": data}]]}


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"text": " "}, "empty"),
        ({"text": "🙂" * 2049}, "too long"),
        ({"text": "a", "reply_markup": keys("я" * 33)}, "BUTTON_DATA_INVALID"),
        ({"text": "a", "message_thread_id": 1}, "thread not found"),
        ({"text": "a", "reply_parameters": {"message_id": 1}}, "replied not found"),
        ({}, "text"),
    ],
)
def test_limits_are_enforced(telegram, chat, call, given, reason):
    assert reason in call("sendMessage", chat_id=chat.id, **given)["description"]
    assert len(telegram.violations) == 1
    assert chat.sent == []


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"colour": "red"}, "no field colour"),
        ({"protect_content": "yes"}, "must be Boolean"),
        ({"link_preview_options": {"disabled": True}}, "no field disabled"),
        ({"reply_markup": {"inline_keyboard": [[{"callback_data": "a"}]]}}, "text is required"),
    ],
)
def test_the_manual_is_enforced(shared, chat, call, given, reason):
    assert reason in call("sendMessage", chat_id=chat.id, text="a", **given)["description"]


def test_a_photo_must_be_a_picture_of_a_likely_shape(chat, call):
    strip = io.BytesIO()
    Image.new("RGB", (210, 10)).save(strip, "JPEG")
    for data, reason in ((strip.getvalue(), "DIMENSIONS"), (b"words", "PROCESS_FAILED")):
        assert reason in call("sendPhoto", {"photo": data}, chat_id=chat.id)["description"]


def test_rates_are_enforced(telegram, chat, call):
    assert call("sendMessage", chat_id=chat.id, text="a")["ok"]
    assert call("sendMessage", chat_id=chat.id, text="b")["parameters"]["retry_after"] > 0
    taken = [call("sendMessage", chat_id=telegram.private_chat().id, text="a") for _ in range(30)]
    assert [answer["ok"] for answer in taken] == [True] * 29 + [False]


def test_updates_repeat_until_confirmed_and_a_second_poll_ends_the_first(telegram, chat, call):
    chat.send("hello")
    [update] = call("getUpdates")["result"]
    assert call("getUpdates")["result"] == [update]
    with ThreadPoolExecutor() as pool:
        first = pool.submit(call, "getUpdates", offset=update["update_id"] + 1, timeout=30)
        telegram.wait_until_confirmed()
        assert call("getUpdates")["result"] == []
        assert first.result()["error_code"] == 409
