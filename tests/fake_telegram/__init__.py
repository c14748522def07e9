"""A strict stand-in for Telegram's Bot API, served over real HTTP on loopback.

with FakeTelegram() as telegram:
    ...  # start a bot with telegram.environment
    chat = telegram.private_chat()
    chat.send_photo(jpeg, "this is a mug")
    print(chat.next().text)
    assert not telegram.violations
"""

from tests.fake_telegram.chats import Chat, Sent
from tests.fake_telegram.faults import Fault
from tests.fake_telegram.telegram import FakeTelegram

__all__ = ["Chat", "FakeTelegram", "Fault", "Sent"]
