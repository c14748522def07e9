from bot.store import participants
from tests.bot.activities.study.studies import CLASSES, numbers_by_class, opened, small_lesson
from tests.transcripts import picture


def until(chat, words):
    while words not in (sent := chat.next()).text:
        assert "went wrong" not in sent.text
    return sent


def press(chat, label):
    """Wait for a button, and press it."""
    while True:
        sent = chat.next()
        for button in sent.buttons:
            if button["text"] == label:
                chat.press(sent, button)
                return sent


def begin(chat, study):
    chat.send(f"/start {study.code}")
    for label in ("I agree", "Continue", "Begin"):
        press(chat, label)


def test_a_stranger_goes_from_the_link_to_the_code_and_withdraws(guarded, telegram):
    bot, study, chat = guarded, opened(guarded.engine), telegram.private_chat(918273645501)
    lamps, kettles, *_ = numbers_by_class(bot.engine.store.db, study).values()
    assert "incomplete" in chat.ask(f"/start {study.code[:-1]}").text
    begin(chat, study)
    for learner in "AB":
        assert until(chat, "Sheet 1 of 1").photo
        chat.send(f"{lamps[0]} and {lamps[1]} are lamps")
        until(chat, "2 photos of")
        if learner == "B":
            bot.stop()
            bot.start()
        chat.send(f"{kettles[0]} is a kettle")
        chat.send("/done")
        until(chat, "☐ Ask what a photo is")
        chat.send(f"what is {lamps[2]}?")
        assert "lamp" in until(chat, "☑ Ask what a photo is").text
        chat.send(f"is {lamps[0]} a lamp?")
        chat.send(f"which of {lamps[4]} {kettles[1]} is a kettle?")
        until(chat, f"umber {kettles[1]}")
        chat.send("/start")
        for label in ("Continue", "5", "Begin" if learner == "A" else "Learner B"):
            press(chat, label)
    until(chat, "ALLDONE")
    scored = [(row["correct"], row["taught"]) for row in bot.rows("test_queries")]
    assert scored == [(1, 0), (1, 1), (1, 0)] * 2
    assert "ALLDONE" in chat.ask(f"/start {study.code}").text
    assert len(bot.rows("participants")) == 1
    chat.send("/withdraw")
    press(chat, "Yes, withdraw")
    until(chat, "You have withdrawn")
    assert str(chat.id) not in bot.dump()
    assert "only once" in chat.ask(f"/start {study.code}").text


def test_a_stranger_takes_a_lesson_study(guarded, telegram):
    learning, testing = ({"instructions": "Go.", "photos": count} for count in (1, 3))
    design = small_lesson(learning=learning, testing=testing, questionnaires={})
    chat = telegram.private_chat(918273645502)
    begin(chat, opened(guarded.engine, design))
    assert press(chat, CLASSES[0]).photo
    for number in (1, 2, 3):
        assert until(chat, f"Test {number} of 3").photo
        chat.send(CLASSES[1])
    until(chat, "ALLDONE")
    assert [row["answer"] for row in guarded.rows("lesson_trials")] == [
        CLASSES[0],
        *CLASSES[1:2] * 3,
    ]


def test_a_study_keeps_apart_from_a_persons_own_chat(guarded, chat):
    bot, study = guarded, opened(guarded.engine)
    chat.join(bot.links[0])
    lamps, *_ = numbers_by_class(bot.engine.store.db, study).values()
    chat.send_photo(picture("cube1"), "this is a cube")
    until(chat, "cube")
    begin(chat, study)
    chat.send(f"{lamps[0]} is a lamp")
    until(chat, "lamp")
    chat.send_photo(picture("cube2"), "this is a cube")
    until(chat, "not kept")
    assert "stepped out" in chat.ask("/leave").text
    listed = chat.ask("/list").text
    assert "cube: 1 photo" in listed and "lamp" not in listed
    chat.send(f"/start {study.code}")
    until(chat, "Sheet 1")
    assert "told me" in chat.ask(f"what is {lamps[0]}?").text
    chat.ask("/leave")
    assert "Withdraw from this study" in chat.ask("/withdraw").text
    chat.send("/erase")
    press(chat, "Yes, erase it all")
    until(chat, "erased everything")
    assert participants.departures(bot.engine.store.db, study.id) == {"withdrew": 1}
    assert bot.rows("people") == []
