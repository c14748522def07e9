"""The list of studies, and each one's live page and downloads."""

import asyncio
from dataclasses import asdict
from typing import Any
from urllib.parse import quote

from sqlite_utils import Database
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from bot.activities.study import enrolment, links, monitoring
from bot.activities.study.opening import design_of
from bot.admin.accounts import Account
from bot.admin.pages import Console, Visit
from bot.admin.studies import downloads
from bot.store import collections, owners, participants, studies
from bot.store.studies import Study
from bot.web.incoming import number

MAX_REASON = 200


def routes(console: Console) -> list[Route]:
    # Matplotlib's settings are global, so two reports must not be drawn at once.
    one_at_a_time = asyncio.Lock()

    async def download(visit: Visit) -> Response:
        study, name = await _study(visit), visit.request.path_params["file"]
        if name not in downloads.FILES:
            raise HTTPException(404)
        async with one_at_a_time:
            content = await asyncio.to_thread(downloads.make, console.engine.store, study, name)
        await visit.note("downloaded", f"{name} of {_name(study)}")
        saved_as = quote(f"{_name(study)} {name}")
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{saved_as}"}
        return Response(content, headers=headers, media_type=downloads.FILES[name])

    return [
        console.route("/studies", _list, role="experimenter"),
        console.route("/studies/{study}", _live_page, role="experimenter"),
        console.route("/studies/{study}/now", _now, role="experimenter"),
        console.route("/studies/{study}/exclusion", _exclude, ["POST"], "experimenter"),
        console.route("/studies/{study}/files/{file}", download, role="experimenter"),
    ]


async def _list(visit: Visit) -> Response:
    def read(db: Database) -> list[dict[str, Any]]:
        owner = owners.by_study(db)
        return [
            {"id": each.id, "owner": owner.get(each.name), "now": monitoring.snapshot(db, each)}
            for each in reversed(_visible(db, visit.account))
        ]

    return visit.render("studies/list.html", studies=await visit.console.read(read))


async def _live_page(visit: Visit) -> Response:
    study = await _study(visit)
    return visit.render(
        "studies/live.html",
        study=study,
        design=design_of(study),
        link=links.participant_link(visit.console.config, study),
        bot=await visit.console.read(collections.bot_link),
        most=MAX_REASON,
    )


async def _now(visit: Visit) -> Response:
    return JSONResponse(asdict(await visit.console.read(monitoring.snapshot, await _study(visit))))


async def _exclude(visit: Visit) -> Response:
    """With no field `reason`, it takes them back."""
    study, who, reason = await _study(visit), await visit.field("who"), await visit.field("reason")
    if "reason" in await visit.form() and not 0 < len(reason) <= MAX_REASON:
        raise HTTPException(400, f"Give a reason for the report, in up to {MAX_REASON} characters.")

    def change(db: Database) -> None:
        found = [each for each in participants.of_study(db, study.id) if each.pseudonym == who]
        if not found:
            raise HTTPException(404, "Nobody has that pseudonym. They may have withdrawn.")
        enrolment.exclude(db, found[0], reason or None)

    await visit.write("excluded" if reason else "took back", f"{who} in {_name(study)}", change)
    return await _now(visit)


async def _study(visit: Visit) -> Study:
    """Another's study looks the same as none."""
    wanted = number(visit.request, "study")
    for study in await visit.console.read(_visible, visit.account):
        if study.id == wanted:
            return study
    raise HTTPException(404, "You have no such study. A newer preview may have replaced it.")


def _visible(db: Database, account: Account) -> list[Study]:
    owner, every = owners.by_study(db), studies.every(db)
    return [each for each in every if account.is_admin or owner.get(each.name) == account.name]


def _name(study: Study) -> str:
    return study.name if study.purpose == "live" else f"{study.name} ({study.purpose})"
