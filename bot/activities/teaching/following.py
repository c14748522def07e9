"""Routines speak of things by name, so a new name has to follow into them."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from bot.activities.phrases import split_list
from bot.dialogue import Turn
from bot.store import routines
from bot.store.events import Edit
from nlu import names
from nlu.routines import Routine, tree
from nlu.routines.tree import Step
from nlu.vocabulary import Vocabulary


def rename_in_routines(turn: Turn, edit: Edit, concept: int, new: str) -> list[str]:
    """Call it within the edit that renames or merges, so that one undo takes back both.

    Returns the names of the routines that changed.
    """
    renamed, changed = _renamer(turn, concept, new), []
    rows = routines.ids(turn.db, turn.ids.knowledge)
    for name, old in routines.read(turn.db, turn.ids.knowledge).items():
        if (routine := with_names(old, renamed, turn.knowledge.vocabulary)) != old:
            stored = json.dumps(routine.to_json(), ensure_ascii=False)
            edit.update("routines", rows[name], tree=stored)
            changed.append(name)
    return changed


def with_names(routine: Routine, renamed: Callable[[str], str], known: Vocabulary[int]) -> Routine:
    """With each word for a thing passed through `renamed`."""

    def in_list(subject: str) -> str:
        # "Salt and pepper" may be one name.
        if (whole := renamed(subject)) != subject or known.find(subject) is not None:
            return whole
        parts = split_list(subject)
        parts[::2] = [name and renamed(name) for name in parts[::2]]
        return listed if len(listed := "".join(parts)) <= tree.LONGEST_NAME else subject

    def change(step: Step) -> Step:
        match step:
            case tree.Show(str(name)) | tree.IfSeen(name):
                return replace(step, thing=renamed(name))
            case tree.Quiz(str(name)) | tree.Lesson(str(name)):
                return replace(step, subject=in_list(name))
            case tree.Each(str(name)):
                return replace(step, kind=renamed(name))
        return step

    trigger = routine.trigger and renamed(routine.trigger)
    return replace(routine, trigger=trigger, steps=rewritten(routine.steps, change))


def rewritten(steps: tree.Steps, change: Callable[[Step], Step]) -> tree.Steps:
    """With `change` made to every step, at any depth."""
    return tuple(
        change(tree.with_blocks(step, tuple(rewritten(b, change) for b in tree.blocks(step))))
        for step in steps
    )


def _renamer(turn: Turn, concept: int, new: str) -> Callable[[str], str]:
    """A word changes if it meant that thing alone, by the name that the thing is losing."""
    before, old = turn.knowledge.vocabulary, turn.knowledge.concepts[concept]
    after: Vocabulary[int] = Vocabulary()
    after.add(concept, new, old.facts.get("alias", ()), old.facts.get("kind", ()))
    # A routine with a longer word in it could not be read back.
    fits = len(new) <= tree.LONGEST_NAME and all(map(tree.is_plain, new))

    @cache
    def renamed(word: str) -> str:
        if not fits or names.same(word, new) or before.answering_to(word) != [concept]:
            return word
        return new if names.same(word, old.name) or not after.answering_to(word) else word

    return renamed
