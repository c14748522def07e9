"""A routine's frame among the others: lending teaching a message, or borrowing its skills.

A message that is not for the routine brings the teaching frame up on top of it, and leaves a blank
one in its place. So teaching's own questions and buttons work as ever, and the routine waits.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from bot.activities.routine.state import KIND, sheet_of
from bot.activities.teaching.scene import Scene
from bot.dialogue import Frame, Turn, Utterance
from nlu import Reading

MOST_OPEN = 10
# After these a question is open only in that the person may object, or may bring a photo.
_STATEMENTS = ("answer", "verdict", "example", "demonstration")


def open_frame(turn: Turn, **state: Any) -> bool:
    """False, with a reply, if too many are open."""
    if sum(frame.kind == KIND for frame in turn.stack) >= MOST_OPEN:
        turn.say("routine_too_many_open", "refuse", limit=MOST_OPEN)
        return False
    turn.start(KIND, id=secrets.token_hex(4), **state)
    return True


def close_frame(turn: Turn) -> None:
    """What a routine has only just said about a photo can still be corrected."""
    question = teaching_below(turn).question
    if sheet_of(turn).waited and not (question and question.turn == turn.id):
        turn.finish()
    else:
        turn.close_question()
        turn.stack.pop()


def teaching_below(turn: Turn) -> Frame:
    return turn.stack[_teaching_at(turn)]


@contextmanager
def as_teaching(turn: Turn) -> Iterator[None]:
    """For calling a skill, which finds its scene in the frame on top."""
    said, turn.said = turn.said, Utterance(Reading(KIND))
    turn.stack.append(teaching_below(turn))
    yield
    turn.stack.pop()
    turn.said = said


def step_aside(turn: Turn) -> None:
    at = _teaching_at(turn)
    turn.stack.append(turn.stack[at])
    turn.stack[at] = Frame("teaching", Scene())


def waiting(turn: Turn) -> Frame | None:
    """The routine's frame that has stepped aside for the teaching on top."""
    is_aside = [frame.kind for frame in turn.stack[-2:]] == [KIND, "teaching"]
    return turn.stack[-2] if is_aside else None


def come_back(turn: Turn) -> None:
    teaching = turn.stack.pop()
    turn.stack[_teaching_at(turn)] = teaching


def teaching_asks(turn: Turn) -> bool:
    """Whether the teaching on top has a question open that wants its answer."""
    question = turn.question
    if question is None or question.kind in _STATEMENTS:
        return False
    return not question.data.get("optional") or bool({"interrupted", KIND} & question.data.keys())


def _teaching_at(turn: Turn) -> int:
    return max(at for at, frame in enumerate(turn.stack) if frame.kind == "teaching")
