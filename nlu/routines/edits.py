"""Changing a routine in words: "drop step 2", "call it breakfast"."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, replace
from itertools import pairwise
from typing import Any

import regex

from nlu.routines import declaration, tree, wording
from nlu.routines.clauses import start_strength
from nlu.routines.outlines import describe
from nlu.routines.skills import Known, bare
from nlu.routines.steps import read_steps
from nlu.routines.tree import Routine, RoutineError, Step, Steps
from nlu.routines.wording import Found

LONGEST_EDIT = 1000


def edit(
    routine: Routine,
    words: str,
    known_routines: Iterable[str] = (),
    known_things: Iterable[str] = (),
) -> Routine | None:
    """The changed routine, or None if `words` are no edit. RoutineError says why one fails."""
    if len(words) > LONGEST_EDIT:
        return None
    said = wording.after("edit_opening", wording.trim(wording.one_line(words)))
    said = wording.before("edit_ending", said)
    draft = _Draft(routine, Known.of(known_routines, known_things))
    for kind in _EDITS:
        if found := wording.whole(kind, said):
            try:
                getattr(draft, kind)(found)
            except _NotAnEdit:
                return None
            changed = replace(draft.routine, steps=_frozen(draft.top))
            if routine.steps and not changed.steps:
                raise RoutineError("That would leave the routine with no steps.")
            return tree.from_json(tree.to_json(changed))
    return None


_EDITS = (
    *("rename", "drop_trigger", "set_trigger", "drop", "swap", "move", "recount", "replace"),
    *("reword", "reword_anywhere", "add"),
)


class _NotAnEdit(Exception):
    """The words looked like an edit, but speak of nothing in the routine."""


@dataclass(eq=False)
class _Node:
    step: Step
    blocks: "list[list[_Node]]"
    #: The list that holds it.
    home: "list[_Node]"


def _thawed(steps: Steps, home: list[_Node]) -> list[_Node]:
    return [_Node(step, [_block(inner) for inner in tree.blocks(step)], home) for step in steps]


def _block(steps: Steps) -> list[_Node]:
    home: list[_Node] = []
    home += _thawed(steps, home)
    return home


def _frozen(nodes: list[_Node]) -> Steps:
    """The steps again, without the loops and conditions that an edit has emptied."""
    steps: list[Step] = []
    for node in nodes:
        inner = tuple(map(_frozen, node.blocks))
        if isinstance(node.step, tree.Together):
            inner = tuple(filter(None, inner))
        once = isinstance(node.step, tree.Repeat) and node.step.times == 1
        if len(inner) == 1 and (once or isinstance(node.step, tree.Together)):
            steps += inner[0]
        elif any(inner) or not node.blocks:
            steps.append(tree.with_blocks(node.step, inner))
    return tuple(steps)


def _numbered(nodes: list[_Node], prefix: str = "") -> Iterator[tuple[str, _Node]]:
    for place, node in enumerate(nodes, 1):
        yield f"{prefix}{place}", node
        yield from _numbered([n for block in node.blocks for n in block], f"{prefix}{place}.")


class _Draft:
    """A routine being changed, with a method for each kind of edit."""

    def __init__(self, routine: Routine, known: Known) -> None:
        self.routine, self.top, self._known = routine, _block(routine.steps), known
        self._nodes = dict(_numbered(self.top))

    def rename(self, said: Found) -> None:
        self.routine = replace(self.routine, name=declaration.tidy_name(said["name"]) or "")

    def drop_trigger(self, said: Found) -> None:
        if self.routine.trigger is None:
            raise RoutineError("This routine has no trigger.")
        self.routine = replace(self.routine, trigger=None)

    def set_trigger(self, said: Found) -> None:
        self.routine = replace(self.routine, trigger=bare(said["thing"]))

    def drop(self, said: Found) -> None:
        if said["guess"] and not self._about(said["guess"]):
            raise _NotAnEdit
        at = said["at"]
        for node in self._several(at) if at else [self._one(said["about"] or said["guess"])]:
            node.home.remove(node)

    def swap(self, said: Found) -> None:
        one, other = self._apart(self._one(said["at"]), self._one(said["to"]))
        one.step, other.step = other.step, one.step
        one.blocks, other.blocks = other.blocks, one.blocks

    def move(self, said: Found) -> None:
        node, where = self._one(said["at"]), said["where"].lower()
        if where in ("up", "down"):
            place = node.home.index(node) + (1 if where == "down" else -1)
            if not 0 <= place < len(node.home):
                raise RoutineError(f"That step can't go any further {where}.")
            home = node.home
        elif said["to"] and where.startswith(("to ", "as ")):
            other = self._apart(node, self._one(said["to"]))[1]
            home, place = other.home, other.home.index(other)
        else:
            if said["to"]:
                self._apart(node, self._one(said["to"]))
            node.home.remove(node)
            home, place = self._gap(said)
            home.insert(place, node)
            return
        node.home.remove(node)
        home.insert(place, node)

    def recount(self, said: Found) -> None:
        times, old = wording.number(said["times"]) or 0, wording.number(said["old"] or "")
        if said["at"]:
            node = self._one(said["at"])
            if len(node.home) == 1:
                # The only step of a repeat stands for the repeat.
                node = next((n for n in self._repeats(None) if n.blocks[0] is node.home), node)
        elif len(repeats := self._repeats(old)) == 1:
            node = repeats[0]
        else:
            raise RoutineError(f"Which step? Say, for instance, “do step 1 {times} times”.")
        if not isinstance(node.step, tree.Repeat):
            node.blocks = [_block(_frozen([node]))]
        node.step = tree.Repeat(times, ())

    def reword(self, said: Found) -> None:
        if not self._reword([n for _, n in _numbered([self._one(said["at"])])], said):
            raise RoutineError(f"That step doesn't say “{said['old']}”.")

    def reword_anywhere(self, said: Found) -> None:
        if not self._reword(self._nodes.values(), said):
            raise RoutineError(f"No step says “{said['old']}”.")

    def replace(self, said: Found) -> None:
        node = self._one(said["at"])
        place = node.home.index(node)
        node.home[place : place + 1] = self._new(said, node.home)

    def add(self, said: Found) -> None:
        home, place = self._gap(said)
        new = self._new(said, home)
        # In "add salt to the pot", adding is the step itself.
        if isinstance(step := new[0].step, tree.Manual) and not start_strength(step.text):
            new[0].step = tree.Manual(f"add {step.text}")
        home[place:place] = new

    def _reword(self, nodes: Iterable[_Node], said: Found) -> bool:
        old = regex.compile(rf"(?i)(?<!\w){regex.escape(bare(said['old']))}(?!\w)")
        new, changed = bare(said["new"]), False
        for node in nodes:
            for field in fields(node.step):
                text = getattr(node.step, field.name)
                if isinstance(text, str) and old.search(text):
                    change: dict[str, Any] = {field.name: new.join(old.split(text))}
                    node.step = replace(node.step, **change)
                    changed = True
        return changed

    def _new(self, said: Found, home: list[_Node]) -> list[_Node]:
        steps = read_steps(wording.unquote(said["new"]), self._known)
        if not steps:
            raise RoutineError(f"I couldn't make a step of “{said['new']}”.")
        return _thawed(steps, home)

    def _repeats(self, times: int | None) -> list[_Node]:
        nodes = self._nodes.values()
        return [
            n for n in nodes if isinstance(n.step, tree.Repeat) and times in (None, n.step.times)
        ]

    def _gap(self, said: Found) -> tuple[list[_Node], int]:
        where = said["where"] or ""
        if not said["to"]:
            return self.top, 0 if wording.within("at_start", where) else len(self.top)
        if where.lower().startswith("as ") and self._label(said["to"]) == str(len(self.top) + 1):
            return self.top, len(self.top)
        node = self._one(said["to"])
        return node.home, node.home.index(node) + (not wording.within("in_front", where))

    def _apart(self, one: _Node, other: _Node) -> tuple[_Node, _Node]:
        for outer, inner in ((one, other), (other, one)):
            if any(node is inner for _, node in _numbered([outer])):
                raise RoutineError("Those are the same step, or one is inside the other.")
        return one, other

    def _label(self, words: str) -> str:
        if regex.search("(?i)last|final", words):
            return str(len(self.top))
        figure = regex.search(r"[0-9]+(?:\.[0-9]+)*", words)
        # In "the second one", "one" is no number.
        ordinal = wording.within("ordinal", words)
        return figure[0] if figure else str(wording.number(ordinal[0] if ordinal else words))

    def _one(self, words: str) -> _Node:
        if wording.whole("place", words):
            if (label := self._label(words)) not in self._nodes:
                raise RoutineError(f"There is no step {label}. The last is step {len(self.top)}.")
            return self._nodes[label]
        if len(labels := self._about(words)) != 1:
            raise RoutineError(f"I can't tell which step “{words}” is. Give me its number.")
        return self._nodes[labels[0]]

    def _several(self, words: str) -> list[_Node]:
        places = list(wording.pattern("place", r"\b", r"\b").finditer(words))
        nodes = [self._one(place[0]) for place in places]
        for first, last in pairwise(places):
            if words[first.end() : last.start()].strip().lower() in ("to", "through", "-"):
                one, other = self._one(first[0]), self._one(last[0])
                if one.home is not other.home:
                    raise RoutineError("A range of steps must start and end at the same level.")
                nodes += one.home[one.home.index(one) : one.home.index(other)]
        return list(dict.fromkeys(nodes))

    def _about(self, words: str) -> list[str]:
        """The numbers of the steps whose line has all of these words."""
        said = regex.findall(r"\w+", words.lower().replace("score", "progress"))
        wanted = set(said) - {"the", "step", "part", "bit", "about", "with", "my", "a"}
        return [
            label
            for label, node in self._nodes.items()
            if wanted and wanted <= set(regex.findall(r"\w+", describe(node.step).lower()))
        ]
