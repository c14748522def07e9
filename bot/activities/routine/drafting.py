"""From a teacher's words to a saved routine: the outline, fixes, a name, and their confirmation."""

import asyncio
from dataclasses import replace
from typing import Any

from bot.activities.routine import nesting, starting
from bot.activities.routine.state import KIND, ask, request, sheet_of
from bot.activities.teaching.wording import undo_choice
from bot.dialogue import Choice, Turn
from bot.store import routines
from learner import models_folder
from nlu import names
from nlu.routines import Routine, RoutineError, build, check, edit, from_json, outline
from nlu.routines.tree import IfSeen, Manual, Show, walk
from nlu.routines.warming import is_warm, warm_up


def take_teaching(turn: Turn) -> None:
    try:
        routine = _built(turn)
    except RoutineError as error:
        turn.say("routine_refused", "refuse", reason=error)
        return
    if routine.trigger and not routine.name:
        routine = replace(routine, name=turn.wording("routine_unnamed", name=routine.trigger))
    open_draft(turn, routine)


def take_commands(turn: Turn) -> None:
    known = routines.read(turn.db, turn.ids.knowledge)
    try:
        commands = replace(_built(turn), name=None)
        if commands.trigger:  # "Whenever you see" is nothing to do now.
            take_teaching(turn)
            return
        check(commands, known)
    except RoutineError as error:
        turn.say("routine_refused", "refuse", reason=error)
        return
    starting.from_commands(turn, commands, known)


def open_draft(turn: Turn, routine: Routine) -> None:
    try:
        from_json(routine.to_json())
        if not routine.steps:
            check(routine)
    except RoutineError as error:
        turn.say("routine_refused", "refuse", reason=error)
        return
    turn.close_question()
    below = nesting.waiting(turn)
    if below and below.state.draft:
        # Saying it all again is one more way to fix a draft.
        nesting.come_back(turn)
        turn.close_question()
        turn.stack.pop()
    if nesting.open_frame(turn, draft=routine.to_json()):
        present(turn)


def edited(turn: Turn, tree: object, words: str) -> Routine | None:
    """None if the words are no fix. Raises `RoutineError` for one that cannot be made."""
    _ready_the_parser(turn)
    routine = edit(from_json(tree), words, *_known(turn))
    return routine and from_json(routine.to_json())


def present(turn: Turn) -> None:
    """Show the draft, and ask for what it still needs."""
    routine, known = from_json(sheet_of(turn).draft), routines.read(turn.db, turn.ids.knowledge)
    namesake = _namesake(turn, routine)
    reply: dict[str, Any] = {"card": card(turn, routine), "details": {KIND: routine.to_json()}}
    turn.close_question()
    try:
        check(replace(routine, name=namesake or routine.name), known)
    except RoutineError as error:
        ask(turn, "routine_unfit", ["discard"], act="refuse", reason=error, **reply)
        return
    if routine.name is None:
        ask(turn, "routine_which_name", ["discard"], **reply)
    elif namesake:
        old = outline(known[namesake])
        ask(turn, "routine_replace_it", ["replace", "discard"], name=namesake, old=old, **reply)
    else:
        ask(turn, "routine_save_it", ["save", "discard"], **reply)


def save(turn: Turn, replacing: bool) -> None:
    routine, held = from_json(sheet_of(turn).draft), routines.ids(turn.db, turn.ids.knowledge)
    namesake = _namesake(turn, routine)
    # Its callers know it by the old spelling.
    routine = replace(routine, name=namesake or routine.name)
    try:
        check(routine, routines.read(turn.db, turn.ids.knowledge))
        has_changed = bool(namesake) and not replacing
    except RoutineError:
        has_changed = True
    if has_changed:  # Someone in a group has saved or forgotten one since the outline.
        present(turn)
        return
    if not namesake and len(held) >= routines.MAX_ROUTINES:
        turn.say("routines_full", "refuse", limit=routines.MAX_ROUTINES)
        return
    with turn.edit("routine") as change:
        if namesake:
            change.delete("routines", held[namesake])
        routines.add(change, routine)
    choices = [Choice("routine_run", request("run", name=routine.name)), undo_choice(turn)]
    response = "routine_saved_trigger" if routine.trigger else "routine_saved"
    turn.say(response, "acknowledge", choices=choices, name=routine.name, thing=routine.trigger)
    nesting.close_frame(turn)


def discard(turn: Turn) -> None:
    back = Choice("routine_bring_back", request("draft", tree=sheet_of(turn).draft))
    turn.say("routine_discarded", choices=[back])
    nesting.close_frame(turn)


def card(turn: Turn, routine: Routine) -> str:
    """The outline under its name and trigger, and what the teacher should know about it."""
    lines = [turn.wording("routine_title", name=routine.name)] if routine.name else []
    if routine.trigger:
        lines.append(turn.wording("routine_trigger", name=routine.trigger))
    lines.append(outline(routine))
    steps = list(walk(routine.steps))
    if any(isinstance(step, Manual) for step in steps):
        lines.append(turn.wording("routine_has_manual"))
    things = [routine.trigger, *(s.thing for s in steps if isinstance(s, Show | IfSeen))]
    vocabulary = turn.knowledge.vocabulary
    if unknown := [f"“{t}”" for t in dict.fromkeys(things) if t and not vocabulary.answering_to(t)]:
        lines.append(turn.wording("never_taught", lead="", thing=", ".join(unknown)))
    return "\n".join(lines)


def _ready_the_parser(turn: Turn) -> None:
    """Once in a process, and away from the thread that every chat's turns wait for."""
    if not is_warm():
        turn.workshop.result(
            (KIND, "patterns"), lambda: asyncio.to_thread(warm_up, models_folder())
        )


def _built(turn: Turn) -> Routine:
    _ready_the_parser(turn)
    reading = turn.said.reading
    return build(reading.text, reading.tags, *_known(turn))


def _known(turn: Turn) -> tuple[list[str], list[str]]:
    """The names of the chat's routines, and all that its things are called."""
    things = [
        name
        for concept in turn.knowledge.concepts.values()
        for name in (concept.name, *concept.facts.get("alias", ()), *concept.facts.get("kind", ()))
    ]
    return list(routines.ids(turn.db, turn.ids.knowledge)), list(dict.fromkeys(things))


def _namesake(turn: Turn, routine: Routine) -> str | None:
    held = routines.ids(turn.db, turn.ids.knowledge)
    return next((name for name in held if routine.name and names.same(name, routine.name)), None)
