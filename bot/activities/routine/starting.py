"""Beginning a run: by name, on a recognition, or from plain commands."""

from collections.abc import Mapping
from typing import Any

from bot.activities.routine import nesting, seeing
from bot.activities.routine.cursor import place_in
from bot.activities.teaching.scene import fresh_focus
from bot.activities.teaching.wording import thing_of
from bot.dialogue import Turn
from bot.store import routines
from nlu.routines import Routine, calls
from nlu.routines.tree import Manual, walk


def by_name(turn: Turn, name: str) -> None:
    # A "yes" after the run must not answer a question from before it.
    turn.frame.question = None
    known = routines.read(turn.db, turn.ids.knowledge)
    photo = next(iter(turn.said.photos), None)
    _start(turn, known[name], known, opening=turn.wording("routine_begins", name=name), photo=photo)


def on_seeing(turn: Turn, photos: list[int]) -> None:
    # The last to start is on top, and goes first.
    for name, photo, concept in reversed(list(seeing.set_off(turn, photos))):
        known = routines.read(turn.db, turn.ids.knowledge)
        opening = turn.wording("routine_triggered", name=name, thing=thing_of(turn, concept))
        seen = turn.knowledge.concepts[concept].name
        state = {"opening": opening, "photo": photo, "seen": seen, "meant": {seen: concept}}
        _start(turn, known[name], known, triggered=True, **state)


def from_commands(turn: Turn, commands: Routine, known: Mapping[str, Routine]) -> None:
    """Among commands, "this" is the photo in view, and nothing is a checklist for the person."""
    turn.frame.question, in_view = None, fresh_focus(turn)
    if beyond := [step.text for step in walk(commands.steps) if isinstance(step, Manual)]:
        turn.say("routine_cannot_do", steps=", ".join(f"“{text}”" for text in beyond))
    _start(turn, commands, known, photo=in_view[0] if len(in_view) == 1 else None)


def with_those_called(routine: Routine, known: Mapping[str, Routine]) -> list[Routine]:
    found = [routine]
    for each in found:
        called = (known[name] for name in sorted(calls(each)) if name in known)
        found += [other for other in called if other not in found]
    return found


def _start(turn: Turn, routine: Routine, known: Mapping[str, Routine], **state: Any) -> None:
    trees = {each.name or "": each.to_json() for each in with_those_called(routine, known)}
    name = routine.name or ""
    nesting.open_frame(turn, name=name, trees=trees, places=[place_in(name, [], None)], **state)
