"""How a study stands right now, for the live page and `tutee study status`."""

import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from sqlite_utils import Database

from bot.activities.study import assignment, enrolment
from bot.activities.study.design import Design
from bot.activities.study.opening import design_of
from bot.activities.study.pages import queries
from bot.store import participants
from bot.store.participants import Participant
from bot.store.studies import Study


@dataclass(frozen=True)
class Row:
    """One participant, by pseudonym only."""

    pseudonym: str
    channel: str
    #: arrived (yet to consent), active, completed or timed_out.
    status: str
    stage: str
    #: The arm that they are in, or were in when they fell silent.
    arm: str | None
    order: list[str]
    silent_seconds: float
    #: Ids of the attention checks that they got wrong.
    failed_checks: list[str]
    #: The reason, if they are excluded.
    excluded: str | None


@dataclass(frozen=True)
class Tally:
    """Of one arm or one order of arms. Those who began are active, completed or dropped out."""

    name: str
    began: int
    active: int
    completed: int
    dropped_out: int
    #: How many of those who began are excluded.
    excluded: int


@dataclass(frozen=True)
class Snapshot:
    name: str
    title: str
    purpose: str
    closed: bool
    places: int
    places_left: int
    #: At the consent form.
    arrived: int
    active: int
    completed: int
    timed_out: int
    excluded: int
    #: Participants with a failed attention check.
    failed_checks: int
    declined: int
    withdrew: int
    #: Left without answering the consent form.
    left: int
    #: An arm is completed by going on to the next one, or by finishing the study.
    arms: list[Tally]
    #: Empty between subjects, where an order is just an arm.
    orders: list[Tally]
    #: The one heard from last comes first.
    participants: list[Row]


def snapshot(db: Database, study: Study) -> Snapshot:
    design, now = design_of(study), time.time()
    everyone = participants.of_study(db, study.id)
    begun, failed = queries.arms_begun(db, study.id), _failed_checks(db, study, design)
    rows, in_arms = [], []
    for each in everyone:
        status, arms = enrolment.status_of(each, design), begun.get(each.person_id, [])
        row = _row(each, status, arms, failed.get(each.person_id, []), now)
        rows.append(row)
        in_arms += [(arm, status if arm == row.arm else "completed", row) for arm in arms]
    in_orders = [(_name(row.order), row.status, row) for row in rows]
    orders = [_name(sitting.arm for sitting in cell) for cell in assignment.cells(design)[0]]
    statuses, gone = Counter(row.status for row in rows), participants.departures(db, study.id)
    holding = sum(
        each.place is not None and row.status != "timed_out"
        for each, row in zip(everyone, rows, strict=True)
    )
    return Snapshot(
        name=study.name,
        title=design.title,
        purpose=study.purpose,
        closed=study.closed_at is not None,
        places=design.participants,
        places_left=max(0, design.participants - holding),
        arrived=statuses["arrived"],
        active=statuses["active"],
        completed=statuses["completed"],
        timed_out=statuses["timed_out"],
        excluded=sum(row.excluded is not None for row in rows),
        failed_checks=sum(bool(row.failed_checks) for row in rows),
        declined=gone["declined"],
        withdrew=gone["withdrew"],
        left=gone["left"],
        arms=[_tally(arm.name, in_arms) for arm in design.arms],
        orders=[_tally(name, in_orders) for name in orders if design.design == "within"],
        participants=sorted(rows, key=lambda row: row.silent_seconds),
    )


def _row(each: Participant, status: str, arms: list[str], failed: list[str], now: float) -> Row:
    return Row(
        pseudonym=each.pseudonym,
        channel=each.channel,
        status=status,
        stage=each.stage,
        arm=arms[-1] if arms and status != "completed" else None,
        order=[arm for arm, _ in each.cell],
        silent_seconds=max(0, now - each.seen_at),
        failed_checks=failed,
        excluded=each.excluded,
    )


def _failed_checks(db: Database, study: Study, design: Design) -> dict[int, list[str]]:
    """By person."""
    failed: dict[int, list[str]] = {}
    for moment, questions in design.questionnaires:
        for check in (question for question in questions if question.expect is not None):
            for person, value in queries.answers_to(db, study.id, moment, check.id):
                if not check.is_passed_by(value):
                    failed.setdefault(person, []).append(check.id)
    return failed


def _name(order: Iterable[str]) -> str:
    return ", then ".join(order)


def _tally(name: str, entries: Iterable[tuple[str, str, Row]]) -> Tally:
    """`entries` are the name of an arm or order, how someone stands in it, and who."""
    here = [(status, row) for where, status, row in entries if where == name]
    statuses = Counter(status for status, _ in here)
    return Tally(
        name=name,
        began=len(here),
        active=statuses["active"],
        completed=statuses["completed"],
        dropped_out=statuses["timed_out"],
        excluded=sum(row.excluded is not None for _, row in here),
    )
