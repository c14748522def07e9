"""Who takes part in a study, and the little that stays when they go."""

import json
import secrets
import time
from collections import Counter
from dataclasses import dataclass
from typing import Any, Literal

from sqlite_utils import Database

from bot.messages import Address
from bot.store import identities, ledger, studies
from bot.store.studies import Study

#: The channel of every participant's own person and chat, however they reach us.
CHANNEL = "study"

Status = Literal["arrived", "active", "completed", "timed_out"]
Departure = Literal["withdrew", "declined", "left"]


@dataclass(frozen=True)
class Participant:
    """A row of `participants`, with the token that is their address and their page's key."""

    id: int
    study_id: int
    person_id: int
    chat_id: int
    pseudonym: str
    #: How they reach us: web, telegram or simulated.
    channel: str
    outside_id: str | None
    status: Status
    step: int
    stage: str
    cell: list[list[Any]]
    place: int | None
    arrived_at: float
    seen_at: float
    consent_version: str | None
    consented_at: float | None
    finished_at: float | None
    excluded: str | None
    away: bool
    versions: list[str]
    token: str

    @property
    def address(self) -> Address:
        return Address(CHANNEL, self.token, self.token)


def add(db: Database, study: Study, channel: str, outside_id: str | None) -> Participant:
    token = secrets.token_hex(20)
    # Until their first arm, the chat points to a knowledge that is never taught.
    ids = identities.ensure(db, Address(CHANNEL, token, token), next(iter(study.encoders)))
    mark = {"live": "p", "preview": "preview", "simulated": "simulated"}[study.purpose]
    # Random, so that the order of arrival cannot be read from it.
    while _select(db, "pseudonym = ?", pseudonym := f"{mark}-{secrets.token_hex(3)}"):
        continue
    db.execute(
        "INSERT INTO participants (study_id, person_id, chat_id, pseudonym, channel, outside_id,"
        " arrived_at, seen_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (study.id, ids.person, ids.chat, pseudonym, channel, outside_id, *[time.time()] * 2),
    )
    [added] = _select(db, "person_id = ?", ids.person)
    return added


def update(db: Database, participant: int, **fields: Any) -> Participant:
    values = [json.dumps(value) if isinstance(value, list) else value for value in fields.values()]
    columns = ", ".join(f"{column} = ?" for column in fields)
    db.execute(f"UPDATE participants SET {columns} WHERE id = ?", (*values, participant))
    [updated] = _select(db, "participants.id = ?", participant)
    return updated


def of_person(db: Database, person: int) -> Participant | None:
    return next(iter(_select(db, "person_id = ?", person)), None)


def with_token(db: Database, token: str) -> Participant | None:
    found = _select(db, "people.channel = ? AND people.address = ?", CHANNEL, token)
    return next(iter(found), None)


def of_study(db: Database, study: int) -> list[Participant]:
    return _select(db, "study_id = ?", study)


def known_as(db: Database, channel: str, outside_id: str) -> list[Participant]:
    """In every study, the one heard from last at the end."""
    found = _select(db, "participants.channel = ? AND outside_id = ?", channel, outside_id)
    return sorted(found, key=lambda participant: participant.seen_at)


def places_taken(db: Database, study: int) -> set[int]:
    rows = db.execute("SELECT place FROM participants WHERE study_id = ?", (study,))
    return {place for (place,) in rows if place is not None}


def count(db: Database, study: int, status: Status) -> int:
    query = "SELECT count(*) FROM participants WHERE study_id = ? AND status = ?"
    return db.execute(query, (study, status)).fetchone()[0]


def silent(db: Database, study: int, status: Status, since: float) -> list[Participant]:
    return _select(db, "study_id = ? AND status = ? AND seen_at < ?", study, status, since)


def depart(db: Database, participant: Participant, kind: Departure) -> None:
    """Count them. Their erasure must follow."""
    study, digest = studies.get(db, participant.study_id), None
    if kind == "withdrew" and participant.outside_id:
        digest = _digest(study, participant.channel, participant.outside_id)
    # A random rowid, or the order of the rows would tell which was whose.
    db.execute(
        "INSERT INTO departures (rowid, study_id, kind, digest) VALUES (?, ?, ?, ?)",
        (secrets.randbits(62), study.id, kind, digest),
    )


def has_withdrawn(db: Database, study: Study, channel: str, outside_id: str) -> bool:
    found = db.execute(
        "SELECT 1 FROM departures WHERE study_id = ? AND digest = ?",
        (study.id, _digest(study, channel, outside_id)),
    )
    return found.fetchone() is not None


def departures(db: Database, study: int) -> Counter[Departure]:
    rows = db.execute("SELECT kind FROM departures WHERE study_id = ?", (study,))
    return Counter(kind for (kind,) in rows)


def _digest(study: Study, channel: str, outside_id: str) -> str:
    return ledger.digest(study.secret.encode(), f"{channel}:{outside_id}")


def _select(db: Database, condition: str, *values: object) -> list[Participant]:
    rows = db.execute(
        "SELECT participants.*, address AS token FROM participants"
        f" JOIN people ON people.id = person_id WHERE {condition} ORDER BY participants.id",
        values,
    )
    return [
        Participant(**dict(row) | {key: json.loads(row[key]) for key in ("cell", "versions")})
        for row in rows
    ]
