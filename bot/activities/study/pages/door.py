"""From the study's one link to a participant's own key."""

import asyncio
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sqlite_utils import Database
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from bot.activities.study import enrolment
from bot.activities.study.design import Design, Recruiting
from bot.activities.study.opening import design_of
from bot.store import participants, studies
from bot.store.studies import Study
from bot.web.rates import Rate

if TYPE_CHECKING:
    from bot.engine import Engine

CHANNEL = "web"
MAX_ID = 128
#: An id this long serves as a password. Prolific's have 24 characters.
UNGUESSABLE = 16
ARRIVALS_A_MINUTE = 300

# As in {{%PROLIFIC_PID%}}, %SURVEY_CODE%, ${workerId} or [ID].
_PLACEHOLDER = re.compile(r"[{}%$<>\[\]]")
_GO_BACK = "Please open the study again from the site or message that invited you."


@dataclass(frozen=True)
class Visit:
    """What a link says."""

    study: Study
    design: Design
    outside_id: str | None
    arm: str | None


class Door:
    def __init__(self, engine: "Engine") -> None:
        self._store = engine.store
        self._arrivals = Rate(
            ARRIVALS_A_MINUTE, "Many people are arriving at once. Please try again in a minute."
        )

    async def look(self, request: Request) -> Response:
        """Enrols nobody, so a link preview or a mail scanner cannot use up an id."""
        visit = await asyncio.to_thread(self._visit, request)
        who = {"id": visit.outside_id, "arm": visit.arm}
        return JSONResponse({"title": visit.design.title, "purpose": visit.study.purpose, **who})

    async def enter(self, request: Request) -> Response:
        visit = await asyncio.to_thread(self._visit, request)
        self._arrivals.spend(visit.study.id)
        try:
            return JSONResponse({"token": await self._store.write(_admit, visit)})
        except enrolment.TurnedAway as error:
            raise HTTPException(403, str(error)) from error

    def _visit(self, request: Request) -> Visit:
        study = studies.with_code(self._store.db, request.path_params["code"])
        if study is None:
            raise HTTPException(404, "There is no study at this link. Was all of it copied?")
        design, query = design_of(study), request.query_params
        if study.purpose == "live":
            return Visit(study, design, outside_id(query, design.recruiting), None)
        arm, arms = query.get("arm"), [arm.name for arm in design.arms]
        if arm is not None and arm not in arms:
            raise HTTPException(404, f"This study has no such arm. It has {', '.join(arms)}.")
        return Visit(study, design, None, arm)


def outside_id(query: QueryParams, recruiting: Recruiting) -> str | None:
    """The recruiter's id for whoever followed this link."""

    def values(name: str) -> set[str]:
        return {v.strip() for key, v in query.multi_items() if key.lower() == name.lower()} - {""}

    given = values(recruiting.id_parameter) or values("id")
    # A recruiter may append the real id to a link that already has the placeholder.
    filled = {value for value in given if not _PLACEHOLDER.search(value)}
    if given and not filled:
        raise HTTPException(400, f"This link has a placeholder in place of your id. {_GO_BACK}")
    if not filled and recruiting.require_id:
        raise HTTPException(400, f"This link lacks your participant id. {_GO_BACK}")
    if len(filled) > 1:
        raise HTTPException(400, f"This link has more than one participant id. {_GO_BACK}")
    if any(len(value) > MAX_ID or not value.isprintable() for value in filled):
        wanted = f"up to {MAX_ID} printable characters"
        raise HTTPException(400, f"The id in this link is not {wanted}. {_GO_BACK}")
    return next(iter(filled), None)


def _admit(db: Database, visit: Visit) -> str:
    given = visit.outside_id
    # An email address is known to others, however long it is.
    if given and (len(given) < UNGUESSABLE or "@" in given):
        enrolment.expire(db, visit.study)
        known = participants.known_as(db, CHANNEL, given)
        if any(each.study_id == visit.study.id for each in known):
            raise HTTPException(
                409,
                "This id has already begun in another browser. Please go on there, or ask the"
                " researcher for your personal link.",
            )
    return enrolment.arrive(db, visit.study, CHANNEL, given, visit.arm).token
