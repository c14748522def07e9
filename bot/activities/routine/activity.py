"""Routines as an activity: one action for all that is said to them, and what moves a run on."""

from pathlib import Path
from typing import Any

from bot.activities.lesson.records import Result
from bot.activities.routine import drafting, hearing, managing, nesting, seeing, starting
from bot.activities.routine.state import KIND, Sheet, lesson_is_over, request, sheet_of
from bot.activities.routine.walking import Walker
from bot.dialogue import Activity, Choice, Turn, action
from nlu.routines import from_json

#: After so many messages about other things, a routine stops bringing its question back.
REMINDERS = 2


def handle_routine(turn: Turn) -> None:
    turn.why = "a routine is being taught or run"
    _FORMS.get(turn.said.reading.form, managing.manage)(turn)


def _take_answer(turn: Turn) -> None:
    answer = turn.said.data["answer"]
    frame = nesting.waiting(turn) or turn.frame
    if frame.kind != KIND or frame.state.id != turn.said.data["frame"]:
        is_open = any(f.kind == KIND and f.state.id == turn.said.data["frame"] for f in turn.stack)
        turn.say("routine_other_first" if is_open else "expired", "refuse")
        return
    if frame is not turn.frame:
        nesting.come_back(turn)
    sheet = sheet_of(turn)
    sheet.interruptions = 0
    if answer != "pause":
        turn.close_question()
    if answer in ("save", "replace"):
        drafting.save(turn, replacing=answer == "replace")
    elif sheet.draft and answer in ("discard", "stop"):
        drafting.discard(turn)
    elif answer == "back":
        _go_back(turn, sheet)
    elif answer == "pause":
        sheet.interruptions = REMINDERS
        nesting.step_aside(turn)
    elif answer == "stop":
        turn.say("routine_stopped" if sheet.name else "stopped", name=sheet.name)
        nesting.close_frame(turn)
    elif not sheet.draft and answer != "again":
        sheet.answer, sheet.before = answer, {}


def _go_back(turn: Turn, sheet: Sheet) -> None:
    if not sheet.before:
        turn.say("routine_no_way_back", "refuse")
    for name, value in sheet.before.items():
        setattr(sheet, name, value)
    sheet.before = {}


def _fix(turn: Turn) -> None:
    sheet = sheet_of(turn)
    sheet.before = {"draft": sheet.draft}
    sheet.draft, sheet.interruptions = turn.said.data["tree"], 0
    drafting.present(turn)


def _explain(turn: Turn) -> None:
    if turn.said.data.get("unsaved"):
        turn.say("routine_save_first", "refuse")
    elif reason := turn.said.data.get("reason"):
        turn.say("routine_refused", "refuse", reason=reason)
    else:
        turn.say("routine_how_to_fix" if sheet_of(turn).draft else "routine_how_to_answer")
    turn.close_question()


def _help(turn: Turn) -> None:
    turn.say("help_in_draft" if sheet_of(turn).draft else "help_in_run")
    turn.close_question()


_FORMS = {
    "teach": drafting.take_teaching,
    "commands": drafting.take_commands,
    "draft": lambda turn: drafting.open_draft(turn, from_json(turn.said.data["tree"])),
    "list": managing.list_routines,
    "rename": managing.rename,
    "answer": _take_answer,
    "fix": _fix,
    "unclear": _explain,
    "help": _help,
}


def react(turn: Turn) -> None:
    """Once a message has been acted on: fire its triggers, and let the routine on top go on."""
    # Nothing may follow an erasure, or a withdrawal of consent.
    if not turn.permissions.allows(KIND) or turn.said.reading.intent == "privacy":
        return
    if turn.frame.kind == "teaching":
        starting.on_seeing(turn, seeing.shown(turn))
    while not turn.queue and (turn.frame.kind == KIND or _comes_back(turn)):
        if turn.question and turn.question.turn == turn.id:
            return
        turn.close_question()
        if sheet_of(turn).draft:
            drafting.present(turn)
        else:
            Walker(turn).go()


def _comes_back(turn: Turn) -> bool:
    """Whether the routine that stepped aside has its turn again."""
    frame, question = nesting.waiting(turn), turn.question
    if frame is None:
        return False
    is_fresh = question and (question.turn == turn.id or question.kind in ("choice", "notice"))
    if is_fresh and nesting.teaching_asks(turn):
        return False
    sheet: Sheet = frame.state
    sheet.interruptions += 1
    if sheet.interruptions > REMINDERS and sheet.answer is None and not lesson_is_over(turn, sheet):
        if sheet.interruptions == REMINDERS + 1:
            again = request("answer", answer="again", frame=sheet.id)
            turn.say("routine_on_hold", choices=[Choice("routine_continue", again)])
        return False
    nesting.come_back(turn)
    return True


def resume(turn: Turn, result: Any) -> None:
    if isinstance(result, Result):
        sheet_of(turn).lesson = result.lesson


ROUTINE = Activity(
    kind=KIND,
    folder=Path(__file__).parent,
    actions=[action(handle_routine)],
    state=Sheet,
    begin=hearing.begin,
    resume=resume,
    overhear=hearing.overhear,
    react=react,
)
