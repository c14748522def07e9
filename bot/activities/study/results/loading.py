"""Reading a study's records from the store, with whatever identifies anyone masked."""

import json
import re
import sqlite3
from collections.abc import Callable, Iterable
from functools import partial

from sqlite_utils import Database

from bot.activities.lesson import queries as lesson_queries
from bot.activities.study.enrolment import status_of
from bot.activities.study.learned import digests
from bot.activities.study.opening import design_of
from bot.activities.study.results import queries
from bot.activities.study.results.records import (
    Answer,
    Person,
    Query,
    Results,
    Sitting,
    Trial,
    Turn,
)
from bot.messages import Reply
from bot.store import log, participants, photos, studies
from bot.store.participants import Participant
from bot.store.studies import Study

MASK = "[id]"
# A shorter id could be part of any word or number, so it is masked only where it stands alone.
DISTINCT_ID = 6

Mask = Callable[[str], str]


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
