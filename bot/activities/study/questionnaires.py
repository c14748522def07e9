"""Asking one question of a questionnaire, and reading its answer."""

import re

from bot.activities.study.design import Question
from bot.activities.study.progress import Standing
from bot.activities.study.telling import button, request, tell
from bot.dialogue import Choice, Turn

_NUMBER = re.compile(r"[-+]?\d{1,12}(\.\d{1,12}|,\d{1,2})?", re.ASCII)


class Unusable(Exception):
    """Its text is the response that says what is wanted."""


def ask(turn: Turn, standing: Standing, question: Question) -> None:
    choices = [
        # The arm's name stays out of the button, which a participant can download.
        Choice("study_text", request("answer", option=label), {"text": label})
        for label in _options(standing, question)
    ]
    if question.optional:
        choices.append(button("skip", "skip"))
    about = turn.wording("study_about", learner=standing.learner) if standing.learner else ""
    tell(turn, "text", *choices, text=about + question.text.strip())
    if question.type == "likert" and (question.low or question.high):
        turn.add("study_scale", low=question.low, high=question.high, points=question.points)
    elif question.type in ("number", "text"):
        turn.add(f"study_type_{question.type}")


def value_of(standing: Standing, question: Question, given: str) -> str:
    """What to store for a pressed or typed answer. Raises `Unusable`."""
    given = given.strip()
    if question.type == "text":
        return given
    if question.type == "number":
        if not _NUMBER.fullmatch(given):
            raise Unusable("needs_number")
        number = float(given.replace(",", "."))
        if question.min is not None and number < question.min:
            raise Unusable("too_low")
        if question.max is not None and number > question.max:
            raise Unusable("too_high")
        return f"{number:.15g}"
    options = _options(standing, question)
    alike = (label for label in options if label.casefold() == given.casefold())
    label = given if given in options else next(alike, None)
    if label is None:
        raise Unusable("needs_button")
    return options[label]


def _options(standing: Standing, question: Question) -> dict[str, str]:
    """The value behind each label."""
    if question.type == "likert":
        return {str(point): str(point) for point in range(1, question.points + 1)}
    arms = [sitting.arm for sitting in standing.cell] if question.type == "learner" else []
    learners = dict(zip(standing.design.neutral_names, arms, strict=False))
    return learners | {option: option for option in question.options}
