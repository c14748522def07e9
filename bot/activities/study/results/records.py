"""What a study recorded, read into memory with nothing in it that identifies anyone."""

import json
import re
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

import numpy as np
from sqlite_utils import Database

from bot.activities.lesson import queries as lesson_queries
from bot.activities.study.design import Design, Moment, Question
from bot.activities.study.enrolment import status_of
from bot.activities.study.learned import digests
from bot.activities.study.opening import design_of
from bot.activities.study.results import queries
from bot.messages import Reply
from bot.store import log, participants, photos, studies
from bot.store.participants import Departure, Participant
from bot.store.studies import Purpose, Study

MASK = "[id]"
# A shorter id could be part of any word or number, so it is masked only where it stands alone.
DISTINCT_ID = 6

#: A photo, a concept, and 1 for an example or 0 for a counter-example.
Label = tuple[int, int, int]
Mask = Callable[[str], str]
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

    def answers(
        self, moment: Moment, question: str, kind: type[T], arm: str | None = None
    ) -> dict[str, T]:
        """What the analysed participants answered, by pseudonym. `kind` is float or str."""
        found = {p.pseudonym: p.answer(moment, question, arm) for p in self.analysed}
        return {who: a.value for who, a in found.items() if a and isinstance(a.value, kind)}


def load(db: Database, study: Study) -> Results:
    """Beside a running server, call it within `Store.snapshot`."""
    reader = _Reader(db, study)
    people = sorted(map(reader.person, reader.everyone), key=lambda person: person.pseudonym)
    opening = (study.purpose, study.version, study.opened_at, study.closed_at, study.encoders)
    departures = participants.departures(db, study.id)
    models = (study.language_replaced_at, digests(studies.policies(db, study.id)))
    return Results(reader.design, *opening, reader.classes, people, departures, *models)


def masking(ids: Iterable[str | None]) -> Mask:
    patterns = [
        re.escape(each) if len(each) >= DISTINCT_ID else rf"(?<!\w){re.escape(each)}(?!\w)"
        for each in sorted(filter(None, ids), key=len, reverse=True)
    ]
    return partial(re.compile("|".join(patterns), re.IGNORECASE).sub, MASK)


class _Reader:
    def __init__(self, db: Database, study: Study) -> None:
        self._db, self._study = db, study
        self.design = design_of(study)
        self.classes = studies.classes(db, study.id)
        self.everyone = participants.of_study(db, study.id)
        self._vectors = {preset: studies.vectors(db, study.id, preset) for preset in study.encoders}
        # The reason for an exclusion may name someone else: "the same person as ...".
        self._mask_anyone = masking([study.code, *(each.outside_id for each in self.everyone)])

    def person(self, who: Participant) -> Person:
        mask = masking([who.outside_id, who.token, self._study.code, self._study.secret])
        return Person(
            who.pseudonym,
            who.channel,
            status_of(who, self.design),
            who.stage,
            [arm for arm, _ in who.cell],
            who.excluded and self._mask_anyone(who.excluded),
            who.versions,
            who.consent_version,
            who.consented_at,
            who.finished_at,
            [self._sitting(who, row, mask) for row in queries.sittings(self._db, who.person_id)],
            [self._answer(row, mask) for row in queries.answers(self._db, who.person_id)],
        )

    def _answer(self, row: sqlite3.Row, mask: Mask) -> Answer:
        [question] = [q for q in self.design.questions(row["moment"]) if q.id == row["question"]]
        value = row["value"]
        if value is not None and question.type == "text":
            value = mask(value)
        elif value is not None and question.type in ("likert", "number"):
            is_id = len(value) >= DISTINCT_ID and mask(value).startswith(MASK)
            value = MASK if is_id else float(value)
        return Answer(
            row["moment"], question, row["arm"], row["position"], value, row["at"], row["seconds"]
        )

    def _sitting(self, who: Participant, row: sqlite3.Row, mask: Mask) -> Sitting:
        db, preset = self._db, self.design.arm(row["arm"]).preset
        numbers = studies.numbers(db, self._study.id, row["knowledge_id"])

        def number(photo: int) -> int:
            if shown := lesson_queries.picture(db, photo):
                photo = shown.item.number
                if self.design.is_lesson:
                    return photo
            # A photo that was deleted for good has lost its number, and must not take another's.
            return photo if self.design.own_photos else numbers.get(photo, -photo)

        rows = queries.turns(db, row["id"])
        turns = [_turn(each, log.replies(db, each["id"]), number, mask) for each in rows]
        places = {each["id"]: place for place, each in enumerate(rows, 1)}
        asked = [
            _query(each, places.get(each["turn_id"]), number, mask)
            for each in queries.test_queries(db, row["id"])
        ]
        vectors = self._vectors[preset]
        if self.design.own_photos:
            encoder = self._study.encoders[preset]
            labelled = {photo for turn in turns for photo, _, _ in turn.gained}
            stored = {photo: photos.vector(db, photo, encoder) for photo in labelled}
            vectors = {photo: vector for photo, vector in stored.items() if vector is not None}
        times = (row["began_at"], row["taught_at"], row["tested_at"])
        setting = (row["arm"], preset, row["position"], row["class_set"])
        trials = self._trials(who, row["position"]) if self.design.is_lesson else []
        return Sitting(*setting, *times, turns, asked, vectors, self.classes, trials)

    def _trials(self, who: Participant, position: int) -> list[Trial]:
        """Each sitting begins one lesson, and a participant can begin no other."""
        lesson = lesson_queries.lessons_of(self._db, who.person_id, who.chat_id)[position]
        return [
            Trial(
                phase="learning" if each.phase == "teaching" else "testing",
                trial=each.order,
                photo=each.number,
                truth=each.truth,
                answer=each.answer,
                correct=each.correct,
                seconds=each.seconds,
                input="typed" if each.typed else "pressed",
            )
            for each in lesson_queries.trials(self._db, lesson)
        ]


def _turn(row: sqlite3.Row, said: list[Reply], number: Callable[[int], int], mask: Mask) -> Turn:
    gained, lost = (
        [(number(photo), concept, truth) for photo, concept, truth in json.loads(row[key])]
        for key in ("gained", "lost")
    )
    said = [reply for reply in said if not reply.details.get("study")]
    return Turn(
        phase=row["phase"],
        at=row["at"],
        seconds=None if row["previous"] is None else row["at"] - row["previous"],
        milliseconds=row["milliseconds"],
        text=mask(row["text"]),
        pressed=bool(row["pressed"]),
        predicted=row["intent"],
        confidence=row["confidence"],
        corrected=row["corrected_intent"],
        photos=[number(photo) for photo in json.loads(row["photos"])],
        gained=gained,
        lost=lost,
        reply_acts=[reply.act for reply in said],
        reply_text=mask("\n".join(reply.text for reply in said)),
        reply_photos=list(dict.fromkeys(number(p) for reply in said for p in reply.photos)),
    )


def _query(row: sqlite3.Row, turn: int | None, number: Callable[[int], int], mask: Mask) -> Query:
    return Query(
        turn=turn,
        kind=row["kind"],
        photos=[number(photo) for photo in json.loads(row["photos"])],
        photo=row["photo_id"] and number(row["photo_id"]),
        asked=row["asked"] and mask(row["asked"]),
        answer=row["answer"] and mask(row["answer"]),
        truth=row["truth"],
        taught=bool(row["taught"]),
        correct=None if row["correct"] is None else bool(row["correct"]),
    )
