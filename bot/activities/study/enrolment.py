"""Arriving, taking a place, and giving it up. All of it runs inside a transaction."""

import time
from itertools import count

from sqlite_utils import Database

from bot.activities.study.assignment import Cell, Sitting, cell_at
from bot.activities.study.design import Design
from bot.activities.study.opening import design_of
from bot.privacy import BLOCKED
from bot.store import blocks, erasure, participants, studies
from bot.store.participants import Participant, Status
from bot.store.studies import Study

#: The most visitors who may be reading the consent form at once.
MAX_UNDECIDED = 2000
UNDECIDED_SECONDS = 24 * 3600

REFUSALS = {
    "closed": "This study has closed. Thank you for your interest.",
    "full": "This study is full at the moment. A place may come free later.",
    "withdrawn": "You withdrew from this study, and each person can take part only once.",
    "busy": "Too many people are arriving just now. Please try again in a few minutes.",
}


class TurnedAway(Exception):
    """Its text is for the person."""


def arrive(
    db: Database, study: Study, channel: str, outside_id: str | None, arm: str | None = None
) -> Participant:
    """The participant with this id, or a new one. A preview may be of one `arm`."""
    design, is_preview = design_of(study), study.purpose == "preview"
    known = participants.known_as(db, channel, outside_id) if outside_id else []
    for participant in known:
        if participant.study_id != study.id:
            continue
        if not (is_preview and (arm or participant.status == "completed")):
            return participants.update(db, participant.id, away=False)
        erasure.dismiss(db, participant)
    if outside_id and blocks.find(db, channel, outside_id):
        raise TurnedAway(BLOCKED)
    expire(db, study)
    if outside_id and not is_preview and participants.has_withdrawn(db, study, channel, outside_id):
        raise TurnedAway(REFUSALS["withdrawn"])
    if not has_room(db, study):
        raise TurnedAway(REFUSALS["closed" if study.closed_at else "full"])
    if participants.count(db, study.id, "arrived") >= MAX_UNDECIDED:
        raise TurnedAway(REFUSALS["busy"])
    participant = participants.add(db, study, channel, outside_id)
    if is_preview and arm:
        if arm not in (each.name for each in design.arms):
            raise TurnedAway(f"This study has no arm called {arm}.")
        return participants.update(db, participant.id, cell=[[arm, cell_at(design, 0)[0][1]]])
    return participant


def has_room(db: Database, study: Study) -> bool:
    """Counting the places of those who have timed out only once `expire` has freed them."""
    is_open = not study.closed_at
    return is_open and (study.purpose == "preview" or _free_place(db, study) is not None)


def seat(db: Database, study: Study, participant: Participant) -> Participant | None:
    """Give a place to one who has consented, or who is back after a timeout. None if there is none.

    Whoever has begun needs a place in the cell that they began in.
    """
    expire(db, study)
    cell, design = cell_of(participant), design_of(study)
    place = None
    if study.purpose == "preview":
        cell = cell or cell_at(design, participant.id)
    elif study.closed_at and not cell:
        return None
    elif not (participant.excluded and cell):
        if (place := _free_place(db, study, cell)) is None:
            return None
        cell = cell_at(design, place)
    place = None if participant.excluded else place
    return participants.update(db, participant.id, status="active", place=place, cell=list(cell))


def exclude(db: Database, participant: Participant, reason: str | None) -> None:
    """Leave them out of the results, and free their place. With no reason, take them back."""
    place = None if reason else participant.place
    study = studies.get(db, participant.study_id)
    holds_one = participant.status in ("active", "completed") and study.purpose != "preview"
    if not reason and holds_one and place is None:
        # If someone has replaced them, the study grows by one.
        place = _free_place(db, study, cell_of(participant), beyond=True)
    participants.update(db, participant.id, excluded=reason or None, place=place)


def expire(db: Database, study: Study) -> None:
    """Free abandoned places, and delete those who went away without consenting."""
    since = time.time() - 60 * design_of(study).timeout_minutes
    for participant in participants.silent(db, study.id, "active", since):
        participants.update(db, participant.id, status="timed_out", place=None)
    # These hold no place, so a slow reader of the consent form is in nobody's way until a crowd.
    if participants.count(db, study.id, "arrived") < MAX_UNDECIDED:
        since = time.time() - UNDECIDED_SECONDS
    for participant in participants.silent(db, study.id, "arrived", since):
        erasure.dismiss(db, participant)


def expire_all(db: Database) -> None:
    for study in studies.every(db):
        expire(db, study)


def status_of(participant: Participant, design: Design) -> Status:
    """As it will be once `expire` has run."""
    silent = time.time() - participant.seen_at > 60 * design.timeout_minutes
    return "timed_out" if participant.status == "active" and silent else participant.status


def cell_of(participant: Participant) -> Cell:
    return tuple(Sitting(*sitting) for sitting in participant.cell)


def _free_place(db: Database, study: Study, cell: Cell = (), beyond: bool = False) -> int | None:
    design, taken = design_of(study), participants.places_taken(db, study.id)
    free = (n for n in (count() if beyond else range(design.participants)) if n not in taken)
    return next((place for place in free if not cell or cell_at(design, place) == cell), None)
