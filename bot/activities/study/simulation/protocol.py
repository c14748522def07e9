"""A simulated participant's way from consent to the completion code."""

from collections.abc import Mapping
from random import Random

from bot.activities.study.design import Question
from bot.activities.study.simulation.line import Line, Stuck
from bot.activities.study.simulation.student import Sight, take_lesson
from bot.activities.study.simulation.teacher import Habits, Teacher
from bot.messages import Button

#: The width of the range that a number is drawn from, where the question leaves an end open.
SPREAD = 50


async def take_part(line: Line, truth: Mapping[int, str], seed: str, sight: Sight) -> None:
    """Raises `Stuck` if they cannot finish."""
    rng = Random(seed)
    habits = Habits.draw(sorted(set(truth.values())), rng)
    await line.say("/start")
    while (stage := line.view.stage) != "finished":
        if stage == "timed_out":
            raise Stuck("because the study's timeout passed")
        if stage == "learning":
            # A stream of its own, so that one learner's replies cannot colour the next lesson.
            teacher = Teacher(line, truth, habits, Random(f"{seed} {line.view.step}"))
            await teacher.teach()
            await teacher.test()
        elif stage == "lesson":
            await take_lesson(line, truth, sight, Random(f"{seed} {line.view.step}"))
        elif stage == "question" and line.view.question:
            await _answer(line, line.view.question, rng)
        elif buttons := _buttons(line):
            await line.press(buttons[0])
        else:
            await line.say("/start")


async def _answer(line: Line, question: Question, rng: Random) -> None:
    buttons = _buttons(line)
    if question.type == "number":
        await line.say(f"{any_number(question, rng):.12g}")
    elif question.type == "text":
        await line.say("A simulated answer.")
    elif buttons:
        await line.press(rng.choice(buttons))
    else:
        await line.say("/start")


def any_number(question: Question, rng: Random) -> float:
    low, high = question.min, question.max
    if low is None:
        low = 0 if high is None or high > 0 else high - SPREAD
    if high is None:
        high = low + SPREAD
    return min(max(round(rng.uniform(low, high)), low), high)


def _buttons(line: Line) -> tuple[Button, ...]:
    return line.replies[-1].buttons if line.replies else ()
