"""Lessons over the Bot API."""


def test_a_group_member_answers_by_reply_and_by_button(bot, telegram):
    group = telegram.group()
    first = group.ask("/quiz@fake_tutee_bot mibble, snerl")
    assert first.photo and "Question 1" in first.text
    assert "isn't your open question" in group.ask("mibble", reply_to=first, by=7).text
    revealed = group.ask("no idea", reply_to=first)
    assert "That was" in revealed.text and not revealed.photo
    second = group.next()
    assert second.photo and second.text.startswith("Question 2")
    assert "isn't your open question" in group.ask("it's a mibble", reply_to=first).text
    group.press(second, second.buttons[0])
    marked = group.next()
    assert bool(marked.photo) == marked.text.startswith("No")
    assert "Question 3" in group.next().text
    assert bot.rows("photos") == bot.rows("concepts") == []
