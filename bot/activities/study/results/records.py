"""What a study recorded, with nothing in it that identifies anyone."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from bot.activities.study.design import Design, Moment, Question
from bot.store.participants import Departure
from bot.store.studies import Purpose

#: A photo, a concept, and 1 for an example or 0 for a counter-example.
Label = tuple[int, int, int]
T = TypeVar("T")


@dataclass(frozen=True)
class Turn:
    """Here and below, a photo is its gallery number, or its id if it is a participant's own."""

    phase: str
    at: float
    seconds: float | None
    milliseconds: float | None
    text: str
    pressed: bool
    predicted: str | None
    confidence: float | None
    corrected: str | None
    photos: list[int]
    gained: list[Label]
    lost: list[Label]
    reply_acts: list[str]
    reply_text: str
    reply_photos: list[int]

    @property
    def intent(self) -> str | None:
        return self.corrected or self.predicted


@dataclass(frozen=True)
class Query:
    #: The number of its turn in the sitting, from 1.
    turn: int | None
    kind: str
    photos: list[int]
    photo: int | None
    asked: str | None
    answer: str | None
    truth: str | None
    taught: bool
    correct: bool | None


@dataclass(frozen=True)
class Trial:
    """One photo of a lesson, and the student's answer."""

    phase: str
    #: Its place in the phase, from 1.
    trial: int
    photo: int
    truth: str
    #: None for "I don't know".
    answer: str | None
    correct: bool
    seconds: float | None
    input: str


@dataclass(frozen=True, eq=False)
class Sitting:
    """One participant with one arm's learner, or in one arm's lesson."""

    arm: str
    preset: str
    position: int
    class_set: int | None
    began_at: float
    taught_at: float | None
    tested_at: float | None
    turns: list[Turn]
    queries: list[Query]
    vectors: dict[int, np.ndarray] = field(repr=False)
    #: Of the whole gallery. Empty with own photos.
    classes: dict[int, str] = field(repr=False)
    trials: list[Trial] = field(default_factory=list)


@dataclass(frozen=True)
class Answer:
    moment: Moment
    question: Question
    arm: str | None
    position: int | None
    #: A number for Likert and number questions. None if it was skipped.
    value: str | float | None
    at: float
    seconds: float

    @property
    def passed(self) -> bool | None:
        """None unless it is an attention check."""
        return None if self.question.expect is None else self.question.is_passed_by(self.value)


@dataclass(frozen=True)
class Person:
    pseudonym: str
    channel: str
    status: str
    stage: str
    #: The arms assigned, in order.
    arms: list[str]
    excluded: str | None
    versions: list[str]
    consent_version: str | None
    consented_at: float | None
    finished_at: float | None
    sittings: list[Sitting]
    answers: list[Answer]

    @property
    def analysed(self) -> bool:
        return self.status == "completed" and self.excluded is None

    def answer(self, moment: Moment, question: str, arm: str | None = None) -> Answer | None:
        found = [a for a in self.answers if (a.moment, a.question.id) == (moment, question)]
        return next((answer for answer in reversed(found) if answer.arm == arm), None)


@dataclass(frozen=True)
class Results:
    #: As it was frozen.
    design: Design
    purpose: Purpose
    version: str
    opened_at: float
    closed_at: float | None
    encoders: dict[str, str]
    classes: dict[int, str]
    #: In order of pseudonym, which says nothing of when they came.
    people: list[Person]
    departures: Counter[Departure]
    language_replaced_at: float | None = None
    #: The digest of each learned policy's frozen weights.
    policies: dict[str, str] = field(default_factory=dict)

    @property
    def simulated(self) -> bool:
        return self.purpose == "simulated"

    @property
    def analysed(self) -> list[Person]:
        return [person for person in self.people if person.analysed]

    @property
    def arms(self) -> list[str]:
        return [arm.name for arm in self.design.arms]

    def sittings(self, arm: str) -> dict[str, Sitting]:
        """Those of the analysed participants, by pseudonym."""
        return {p.pseudonym: s for p in self.analysed for s in p.sittings if s.arm == arm}

    def measured(
        self, scores: Callable[[Sitting], Mapping[str, float | None]], key: str
    ) -> dict[str, Mapping[str, float]]:
        """One of the `scores` of each analysed sitting that has it, by arm and by pseudonym."""
        return {
            arm: {
                who: value
                for who, sitting in self.sittings(arm).items()
                if (value := scores(sitting)[key]) is not None
            }
            for arm in self.arms
        }

    def answers(
        self, moment: Moment, question: str, kind: type[T], arm: str | None = None
    ) -> dict[str, T]:
        """What the analysed participants answered, by pseudonym. `kind` is float or str."""
        found = {p.pseudonym: p.answer(moment, question, arm) for p in self.analysed}
        return {who: a.value for who, a in found.items() if a and isinstance(a.value, kind)}
