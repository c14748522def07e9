"""Asking, marking and revealing, and leaving a lesson."""

import time
from typing import Any

from bot.activities.lesson import queries, results
from bot.activities.lesson.library import library_of
from bot.activities.lesson.pictures import digest_of
from bot.activities.lesson.records import ANSWER, Item, Picture, Result
from bot.activities.lesson.sitting import Sitting
from bot.activities.lesson.subjects import Catalogue
from bot.activities.lesson.wording import request
from bot.dialogue import Choice, Turn, Utterance
from nlu import Reading

#: A lesson has at most this many classes, each with a button.
MAX_CLASSES = 10
# A quiz across more than five classes offers this many.
_OFFERED = 4
#: An answer that took longer has no response time: the student was away.
AWAY_SECONDS = 300


def go_on(turn: Turn, since: float | None = None, subject: Catalogue | None = None) -> None:
    """Ask the open question or the next, or else give the result."""
    turn.close_question()
    if (sitting := Sitting.of(turn, subject)) is None:
        _abandon(turn)
    elif coming := sitting.next():
        _ask(sitting, *coming, since or time.time())
    else:
        queries.set_status(turn.db, sitting.lesson.id, "finished")
        turn.finish(results.report(sitting))


def ask_again(turn: Turn) -> None:
    """Show the open question once more. The student has had it all along, so its clock runs on."""
    go_on(turn, turn.question.data.get("at") if turn.question else None)


def take_answer(turn: Turn) -> None:
    said = turn.said
    if turn.frame.kind != "lesson" or turn.frame.state.lesson is None:
        turn.say("expired", "refuse")
    elif said.reading.form:
        turn.say(f"lesson_{said.reading.form}")
        ask_again(turn)
    else:
        if sitting := Sitting.of(turn):
            asked = said.data["asked"]
            picture = queries.picture(turn.db, asked["picture"])
            assert picture
            _mark(sitting, picture, said.data["class"], asked["at"])
        go_on(turn, subject=sitting.subject if sitting else None)


def pause(turn: Turn, response: str = "lesson_paused") -> None:
    lesson = turn.frame.state.lesson
    if lesson is None:
        if response == "lesson_paused":
            turn.say("lesson_not_begun")
        turn.finish(Result(None, "dropped"))
        return
    choices = [
        Choice("lesson_resume", request("resume", lesson=lesson)),
        Choice("lesson_drop", request("drop", lesson=lesson)),
    ]
    turn.say(response, choices=choices)
    turn.finish(Result(lesson, "paused"))


def _abandon(turn: Turn) -> None:
    lesson = turn.frame.state.lesson
    queries.set_status(turn.db, lesson, "dropped")
    turn.say("lesson_subject_gone")
    turn.finish(Result(lesson, "dropped"))


def _show(sitting: Sitting, role: str, item: Item) -> int:
    db, subject = sitting.turn.db, sitting.subject
    installed = subject.gallery and subject.gallery.folder
    digest = digest_of(subject.jpeg(db, item)) if installed else ""
    return queries.add_picture(db, sitting.lesson.id, role, item, digest)


def _ask(sitting: Sitting, phase: str, item: Item, since: float) -> None:
    turn, number = sitting.turn, sitting.done(phase) + 1
    total = getattr(sitting.plan, phase)
    if phase == "testing" and number == 1:
        turn.say("lesson_test_begins", count=total)
    picture = _show(sitting, phase, item)
    asked: dict[str, Any] = {"picture": picture, "at": since}

    def answer(key: str | None) -> Utterance:
        return Utterance(Reading(ANSWER), data={"class": key, "asked": asked})

    choices = [
        Choice("name", answer(key), {"name": sitting.name(key)}) for key in _options(sitting, item)
    ]
    turn.say(
        f"lesson_ask_{phase}",
        "lesson_question",
        photos=[picture],
        show=True,
        choices=[*choices, Choice("lesson_no_idea", answer(None))],
        details={"phase": phase, "number": number, "of": total},
        number=number,
        total=total,
    )
    turn.expect("lesson", **asked)


def _options(sitting: Sitting, item: Item) -> list[str]:
    if not sitting.plan.quiz or len(sitting.keys) <= _OFFERED + 1:
        return sitting.subject.by_name(sitting.keys)
    # At random: the nearest classes would form a ring with the answer in its middle.
    random = sitting.random("options")
    others = random.sample([key for key in sitting.keys if key != item.key], _OFFERED - 1)
    return random.sample([item.key, *others], _OFFERED)


def _mark(sitting: Sitting, asked: Picture, answer: str | None, asked_at: float) -> None:
    turn, item = sitting.turn, asked.item
    if item not in sitting.subject or (answer and answer not in sitting.keys):
        turn.say("lesson_photo_gone")
        return
    spent = time.time() - asked_at
    present = 0 <= spent <= AWAY_SECONDS and asked_at >= library_of(turn).opened_at
    typed = bool(turn.said.reading.text)
    queries.add_trial(turn.db, turn.ids.person, asked, answer, spent if present else None, typed)
    if asked.role == "quiz":
        results.schedule(sitting, item.key, answer == item.key)
    if asked.role == "testing":
        return
    truth = sitting.name(item.key)
    details = {"correct": answer == item.key}
    # A study's student must see only the photos that their arm's strategy chose.
    if answer is None or answer == item.key or sitting.plan.fixed:
        response = "lesson_right" if answer == item.key else "lesson_it_is"
        turn.say(response, concept=truth, details=details, truth=truth)
        return
    pair = [_show(sitting, "beside", each) for each in (item, sitting.look_alike(item, answer))]
    turn.say(
        "lesson_wrong",
        concept=truth,
        photos=pair,
        numbers=[1, 2],
        show=True,
        details=details,
        truth=truth,
        answer=sitting.name(answer),
    )
