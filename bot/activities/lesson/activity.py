"""A lesson as an activity: asking for one, and pausing, resuming or dropping it."""

from pathlib import Path

from bot.activities.lesson import choosing, hearing, progress, queries, reminders, running
from bot.activities.lesson.records import Result
from bot.activities.lesson.sitting import Desk
from bot.dialogue import Activity, Turn, action


def give_lesson(turn: Turn) -> None:
    turn.why = "the person is the student"
    form = turn.said.reading.form
    if form in _CONTROLS:
        _CONTROLS[form](turn)
        return
    _clear_desk(turn)
    (choosing.review if form == "review" else choosing.choose)(turn)


def _pause(turn: Turn) -> None:
    if turn.frame.kind == "lesson":
        running.pause(turn)
    else:
        turn.say("lesson_none_running")


def _resume(turn: Turn) -> None:
    if (lesson := _meant(turn)) is None:
        turn.say("lesson_none_paused")
        return
    _clear_desk(turn, lesson)
    running.go_on(turn)


def _drop(turn: Turn) -> None:
    is_on_top = turn.frame.kind == "lesson"
    if is_on_top and turn.frame.state.lesson is None and "lesson" not in turn.said.data:
        running.pause(turn)
    elif (lesson := _meant(turn)) is None:
        turn.say("lesson_none_paused")
    else:
        queries.set_status(turn.db, lesson, "dropped")
        turn.say("lesson_dropped")
        if is_on_top and turn.frame.state.lesson == lesson:
            turn.finish(Result(lesson, "dropped"))


def _meant(turn: Turn) -> int | None:
    """The unfinished lesson that a button names, or else the one that is on, or the latest."""
    unfinished = queries.lessons_of(turn.db, turn.ids.person, turn.ids.chat, "open")
    current = turn.frame.state.lesson if turn.frame.kind == "lesson" else None
    lesson = turn.said.data.get("lesson") or current or max(unfinished, default=None)
    return lesson if lesson in unfinished else None


def _clear_desk(turn: Turn, lesson: int | None = None) -> None:
    """One lesson never stands on another. That one stays unfinished, and can be resumed."""
    if turn.frame.kind != "lesson":
        turn.start("lesson")
    elif turn.frame.state.lesson not in (None, lesson):
        turn.say("lesson_set_aside")
    turn.close_question()
    turn.frame.state = Desk(lesson)


def _help(turn: Turn) -> None:
    turn.say("help_in_lesson" if turn.frame.state.lesson else "help_in_choosing")
    if turn.question and not turn.frame.state.lesson:
        turn.ask_again()


_CONTROLS = {"pause": _pause, "resume": _resume, "drop": _drop, "help": _help}

LESSON = Activity(
    kind="lesson",
    folder=Path(__file__).parent,
    actions=[
        action(give_lesson),
        action(running.take_answer),
        *progress.ACTIONS,
        *reminders.ACTIONS,
    ],
    state=Desk,
    begin=hearing.begin,
    end=hearing.end,
    overhear=hearing.overhear,
)
