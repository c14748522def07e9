"""Routines over the Bot API."""


def test_a_routine_is_taught_and_ticked_off_by_buttons(bot, chat):
    draft = chat.ask("lock up means shut the <gate> and then say good night")
    assert "1. For you to do: shut the <gate>" in draft.text
    chat.press(draft, draft.buttons[0])
    assert "Saved" in chat.next().text
    step = chat.ask("/run lock up")
    assert step.text.endswith("Your step: shut the <gate>")
    chat.press(step, step.buttons[0])
    last = chat.next().text
    assert last.startswith("good night") and "ticked off 1" in last
