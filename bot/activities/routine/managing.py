"""Listing, showing, running, renaming, exporting and forgetting the routines that are saved."""

from dataclasses import replace

from bot.activities.routine import drafting, starting
from bot.activities.routine.state import KIND, request
from bot.activities.teaching.following import rewritten
from bot.activities.teaching.wording import ask_choice, saying, undo_choice
from bot.dialogue import Choice, Turn, Utterance
from bot.store import routines
from nlu import names
from nlu.routines import Routine, RoutineError, calls, to_python
from nlu.routines.finding import SURE, match
from nlu.routines.tree import Call

_BUTTONS = 10


def list_routines(turn: Turn, form: str = "show") -> None:
    known = _known(turn)
    if not known:
        turn.say("routine_none", details={"routines": []})
        return
    lines = [
        turn.wording("routine_line_trigger", name=name, thing=routine.trigger)
        if routine.trigger
        else f"• {name}"
        for name, routine in known.items()
    ]
    choices = [Choice("name", request(form, name=name), {"name": name}) for name in known]
    reply = {"routines": list(known)}
    turn.say("routine_list", choices=choices[:_BUTTONS], details=reply, lines="\n".join(lines))


def manage(turn: Turn) -> None:
    """Do what the form asks with one routine, which a button settles or else the words name."""
    form, data, known = turn.said.reading.form, turn.said.data, _known(turn)
    words = data.get("name") or " ".join(turn.said.reading.names)
    found = match(f"run {words}", known) if words and words not in known else None
    if "instead" in data:
        _which_is_meant(turn, form, words, Utterance.from_json(data["instead"]))
    elif words in known:
        _FORMS[form](turn, known[words])
    elif found and "name" not in data and (found.sure >= SURE or form != "run"):
        _FORMS[form](turn, known[found.name])
    elif found and "name" not in data:
        _which_is_meant(turn, form, found.name, saying("other"))
    else:
        if words:
            turn.say("routine_unknown", "refuse", name=words[:80])
        list_routines(turn, form)


def rename(turn: Turn) -> None:
    """The routines that call it follow, so they count as changed too."""
    old, known, held = (
        turn.said.data["name"],
        _known(turn),
        routines.ids(turn.db, turn.ids.knowledge),
    )
    try:
        renamed = drafting.edited(turn, known[old].to_json(), f"call it {turn.said.data['new']}")
    except RoutineError as error:
        turn.say("routine_refused", "refuse", reason=error)
        return
    new = renamed and renamed.name
    if not new or any(names.same(new, other) for other in known.keys() - {old}):
        turn.say("name_taken" if new else "how_to_rename", "refuse", name=new)
        return
    with turn.edit("routine") as edit:
        for name in [*(name for name, other in known.items() if old in calls(other)), old]:
            steps = rewritten(known[name].steps, lambda s: Call(new) if s == Call(old) else s)
            edit.delete("routines", held[name])
            routines.add(edit, replace(known[name], name=new if name == old else name, steps=steps))
    turn.say("renamed", "acknowledge", choices=[undo_choice(turn)], old=old, name=new)


def _which_is_meant(turn: Turn, form: str, name: str, instead: Utterance) -> None:
    """The words may be about this routine, or else mean what they were first read as."""
    is_thing = instead.reading.intent == "forget"
    if instead.reading.intent != "other":
        instead = replace(instead, data=instead.data | {"only_while_open": True})
    choices = [
        Choice("routine_the_routine" if is_thing else "yes", request(form, name=name)),
        Choice("routine_the_thing" if is_thing else "no", instead),
    ]
    response = "routine_or_thing" if is_thing else "routine_run_it"
    ask_choice(turn, response, choices, optional=True, name=name)
    assert turn.question
    turn.question.data[KIND] = None


def _run(turn: Turn, routine: Routine) -> None:
    starting.by_name(turn, str(routine.name))


def _show(turn: Turn, routine: Routine) -> None:
    forms = ("run", "change", "python", "forget")
    choices = [Choice(f"routine_{form}", request(form, name=routine.name)) for form in forms]
    card = drafting.card(turn, routine)
    turn.say("name", choices=choices, details={KIND: routine.to_json()}, name=card)


def _export(turn: Turn, routine: Routine) -> None:
    sources = map(to_python, starting.with_those_called(routine, _known(turn)))
    turn.say("name", name="\n\n".join(sources))


def _forget(turn: Turn, routine: Routine) -> None:
    name = str(routine.name)
    row = routines.ids(turn.db, turn.ids.knowledge)[name]
    turn.permissions.check_forgetting((), [row])
    # By its id, so that a yes cannot forget one that has taken its place since.
    if turn.said.data.get("confirmed") == row:
        with turn.edit("routine_forgotten") as edit:
            edit.delete("routines", row)
        turn.say("routine_forgot", "acknowledge", choices=[undo_choice(turn)], name=name)
        turn.why = "the teacher is tidying up"
        return
    callers = ", ".join(f"“{its}”" for its, other in _known(turn).items() if name in calls(other))
    warning = turn.wording("routine_callers", names=callers) if callers else ""
    choices = [
        Choice("forget_it", request("forget", name=name, confirmed=row)),
        Choice("keep_it", saying("other")),
    ]
    ask_choice(turn, "routine_really_forget", choices, name=name, callers=warning)


def _known(turn: Turn) -> dict[str, Routine]:
    return routines.read(turn.db, turn.ids.knowledge)


_FORMS = {
    "run": _run,
    "show": _show,
    "change": drafting.open_draft,
    "python": _export,
    "forget": _forget,
}
