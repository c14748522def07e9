"""Routines over the Bot API."""


def test_a_routine_is_taught_and_ticked_off_by_buttons(bot, chat):
    draft = chat.ask("lock up means shut the <gate> and then say good night")
    assert "1. For you to do: shut the <gate>" in draft.text
    chat.press(draft, draft.buttons[0])
    assert "Saved" in chat.next().text
    assert "Running" in chat.ask("/run lock up").text
    step = chat.next()
    chat.press(step, step.buttons[0])
    assert chat.next().text == "good night"
    assert "ticked off 1" in chat.next().text
