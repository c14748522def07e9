"""What a routine's frame holds: a draft that awaits its teacher's word, or a run."""

from dataclasses import dataclass, field
from typing import Any, TypedDict

from bot.activities.lesson import queries
from bot.dialogue import Choice, Turn, Utterance
from nlu import Reading

KIND = "routine"


class Place(TypedDict):
    """A position within one list of steps."""

    routine: str
    #: The way down to that list: at each level, which step and which of its blocks.
    path: list[list[int]]
    at: int
    #: How far that step has got: a loop's rounds, or whether a lesson has begun.
    round: int
    #: What an `each` at that step has still to go through.
    things: list[str]
    #: The run's photo when a loop at that step began.
    photo: int | None
    #: The current thing of the loop that the list lies in.
    thing: str | None


@dataclass
class Sheet:
    #: Tells its buttons from those of another frame.
    id: str = ""
    #: Messages about something else since it last got an answer.
    interruptions: int = 0
    #: Whether it has ever waited for the person.
    waited: bool = False
    #: The tree that is being put right. None in a run.
    draft: dict[str, Any] | None = None
    #: The fields that the last fix or the last tick changed, as they were. "Undo" puts them back.
    before: dict[str, Any] = field(default_factory=dict)

    #: Empty for plain commands.
    name: str = ""
    #: Its own tree and those that it calls, as they were when it began.
    trees: dict[str, dict[str, Any]] = field(default_factory=dict)
    #: The concept that each of its words for a thing meant, so that it can follow a renaming.
    meant: dict[str, int] = field(default_factory=dict)
    #: The innermost comes last.
    places: list[Place] = field(default_factory=list)
    #: What it says before its first step, until it has.
    opening: str = ""
    triggered: bool = False
    #: The person's answer, until the step that asked has taken it.
    answer: str | None = None
    photo: int | None = None
    #: Whether a step of this run has said what that photo shows.
    identified: bool = False
    #: The name of what was last recognised.
    seen: str | None = None
    #: The lesson that it is waiting for.
    lesson: int | None = None
    done: int = 0
    skipped: int = 0


def sheet_of(turn: Turn) -> Sheet:
    return turn.frame.state


def lesson_is_over(turn: Turn, run: Sheet) -> bool:
    return run.lesson is not None and queries.lesson(turn.db, run.lesson).status != "open"


def request(form: str, text: str = "", **data: Any) -> Utterance:
    """What a button says, or what some words were taken to ask for."""
    return Utterance(Reading(KIND, text, form), data=data)


def ask(turn: Turn, response: str, answers: list[str], photo: bool = False, **reply: Any) -> None:
    """Put the frame's question, with a button for each answer. With `photo`, one answers it."""
    sheet = sheet_of(turn)
    choices = [
        Choice(f"routine_{answer}", request("answer", answer=answer, frame=sheet.id))
        for answer in answers
    ]
    turn.say(response, choices=choices, **reply)
    turn.expect(KIND, answers=answers, photo=photo)
    sheet.waited = True
