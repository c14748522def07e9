"""A routine as Python to read. Users' words appear only as string literals, never as names."""

from collections.abc import Iterator

from nlu.routines import tree
from nlu.routines.tree import Routine, Step, Steps


def to_python(routine: Routine) -> str:
    given = {"name": routine.name, "trigger": routine.trigger}
    arguments = ", ".join(f"{key}={text!r}" for key, text in given.items() if text is not None)
    lines = [f"@routine({arguments})", "def steps(tutee, person):", *_block(routine.steps)]
    return "\n".join(lines) + "\n"


def _block(steps: Steps) -> Iterator[str]:
    for line in [line for step in steps for line in _lines(step)] or ["pass"]:
        yield "    " + line


def _lines(step: Step) -> Iterator[str]:
    yield _first_line(step)
    for place, block in enumerate(tree.blocks(step)):
        if isinstance(step, tree.Together):
            yield "    with meanwhile.branch():"
            yield from ("    " + line for line in _block(block))
        elif not place:
            yield from _block(block)
        elif block:
            yield "else:"
            yield from _block(block)


def _first_line(step: Step) -> str:
    match step:
        case tree.Say(text) | tree.Call(text):
            return f"tutee.{step.do}({text!r})"
        case tree.Show(about) | tree.Quiz(about) | tree.Lesson(about):
            return f"tutee.{step.do}({_optional(about)})"
        case tree.Manual(text):
            return f"person.do({text!r})"
        case tree.IfSeen(thing, negated):
            return f"if {'not ' if negated else ''}tutee.sees({thing!r}):"
        case tree.IfAsked(ask):
            return f"if person.confirms({ask!r}):"
        case tree.Repeat(times):
            return f"for _ in range({times:d}):"
        case tree.Until(ask):
            return f"for _ in person.until({ask!r}):"
        case tree.Each(kind):
            return f"for thing in tutee.things({_optional(kind)}):"
        case tree.Together():
            return "with tutee.together() as meanwhile:"
    return f"tutee.{step.do}()"


def _optional(text: str | None) -> str:
    return "" if text is None else repr(text)
