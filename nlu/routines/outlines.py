"""A routine as a numbered outline. Edits use the same numbers."""

from collections.abc import Iterator

from nlu.names import indefinite
from nlu.routines import tree
from nlu.routines.tree import Routine, Step, Steps, blocks


def outline(routine: Routine) -> str:
    """The steps, a line each; those within step 2 are 2.1, 2.2 and so on, across its branches."""
    return "\n".join(_lines(routine.steps, "", 1, ""))


def _lines(steps: Steps, prefix: str, first: int, indent: str) -> Iterator[str]:
    for number, step in enumerate(steps, first):
        yield f"{indent}{prefix}{number}{'' if prefix else '.'} {describe(step)}"
        start = 1
        for place, block in enumerate(blocks(step)):
            if place and block:
                yield indent + ("   And:" if isinstance(step, tree.Together) else "   Otherwise:")
            yield from _lines(block, f"{prefix}{number}.", start, indent + "   ")
            start += len(block)


def describe(step: Step) -> str:
    """One step in a line, without the steps within it."""
    match step:
        case tree.Say(text):
            return f"Say “{text}”"
        case tree.Show(thing):
            return f"Show a photo: {thing}" if thing else "Show a photo of it"
        case tree.Identify():
            return "Say what the photo shows"
        case tree.ListThings():
            return "List the things I know"
        case tree.Progress():
            return "Report progress"
        case tree.AskPhoto():
            return "Ask for a photo"
        case tree.Quiz(subject):
            return "Ask a quiz question" + (f" on {subject}" if subject else "")
        case tree.Lesson(subject):
            return "Start a lesson" + (f" on {subject}" if subject else "")
        case tree.Call(name):
            return f"Run “{name}”"
        case tree.Manual(text):
            return f"For you to do: {text}"
        case tree.IfSeen(thing, negated):
            return f"If the photo {'does not show' if negated else 'shows'} {_one(thing)}:"
        case tree.IfAsked(ask):
            return f"If {ask} (I'll ask you):"
        case tree.Repeat(times):
            return {1: "Once:", 2: "Twice:"}.get(times, f"{times} times:")
        case tree.Until(ask):
            return f"Until {ask} (I'll ask you):"
        case tree.Each(kind):
            return f"For each {kind or 'thing'} I know:"
    return "At the same time:"


def _one(thing: str) -> str:
    return f"{indefinite(thing)} {thing}".strip()
