"""Reminders of reviews, through the outbox."""

import time

import pytest

from bot.activities.lesson import reminders, reviews
from bot.messages import Address
from bot.store import access, blocks, erasure, identities

DAY = 86400


def ask_for_reminders(bot, chat):
    assert "once a day" in chat.ask("/remind").text
    ids = identities.find(bot.engine.store.db, Address("telegram", str(chat.id), str(chat.member)))
    bot.write(reviews.record, ids, "gallery:toys", "mibble", "mibble", True, time.time() - 9 * DAY)
    return ids


def queue(bot, open_to_all=True):
    """Returns how many reminders there have been."""
    source = bot.rows("inbox")[0]["source"]
    bot.write(reminders.send_due, "telegram", source, open_to_all, time.time() + DAY)
    return sum(turn["unprompted"] for turn in bot.rows("turns"))


def test_a_reminder_arrives_and_its_button_ends_them(idle, chat):
    bot = idle.start(remind_every=0.05)
    ask_for_reminders(bot, chat)
    bot.write(lambda db: db.execute("UPDATE reminders SET seen = seen - ?", (DAY,)))
    reminder = chat.next()
    assert "Time to review mibble" in reminder.text
    chat.press(reminder, reminder.buttons[1])
    assert "No more reminders" in chat.next().text


def test_one_that_was_queued_before_a_restart_arrives_once(bot, chat):
    ask_for_reminders(bot, chat)
    bot.stop()
    assert queue(bot) == 1
    bot.start()
    assert "Time to review" in chat.next().text
    bot.stop()
    assert queue(bot) == 1
    bot.start()
    assert "mibble: fading" in chat.ask("/progress").text


@pytest.mark.parametrize(
    "end", [erasure.withdraw, lambda db, person: blocks.add(db, person, "someone")]
)
def test_none_reaches_someone_who_withdrew_or_was_blocked(bot, chat, end):
    ids = ask_for_reminders(bot, chat)
    bot.stop()
    assert queue(bot, open_to_all=False) == 0, "no invite let this chat in"
    bot.write(access.admit, ids.chat, bot.write(access.invite, ""))
    assert queue(bot, open_to_all=False) == 1
    bot.write(end, ids.person)
    bot.write(lambda db: db.execute("UPDATE reminders SET sent = NULL"))
    assert queue(bot) == 1 and bot.rows("outbox") == []
