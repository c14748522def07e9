"""The list of people, and what an admin can do about one."""

import asyncio
from contextlib import suppress
from typing import Any

from sqlite_utils import Database
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import Route

from bot import backups
from bot.admin import pseudonyms
from bot.admin.pages import Console, Visit
from bot.admin.people import invites, queries
from bot.store import blocks, donations, erasure, personal
from bot.web.incoming import number
from bot.web.queries import LAST_ID

PAGE = 50
_NOT_WIPED = (
    "Their records are deleted, but a program that is reading the database keeps copies in its"
    " journal. Tutee wipes those once it is closed."
)


def routes(console: Console) -> list[Route]:
    return [
        console.route("/people", _list),
        console.route("/people/{person}", _show),
        console.route("/people/{person}/block", _block, ["POST"]),
        console.route("/people/{person}/erase", _ask_to_erase),
        console.route("/people/{person}/erase", _erase, ["POST"]),
        console.route("/blocks/{block}/lift", _unblock, ["POST"]),
        *invites.routes(console),
    ]


async def _list(visit: Visit) -> Response:
    start = number(visit.request, "from", LAST_ID)

    def read(db: Database) -> dict[str, Any]:
        rows = queries.people(db, start, PAGE + 1)
        return {
            "people": [_described(db, dict(row)) for row in rows[:PAGE]],
            "older": rows[PAGE]["id"] if len(rows) > PAGE else None,
            "blocks": blocks.every(db) if start == LAST_ID else [],
        }

    return visit.render("people/list.html", **await visit.console.read(read))


async def _show(visit: Visit) -> Response:
    person = await _person(visit)

    def read(db: Database) -> list[dict[str, Any]]:
        return [
            {
                **chat,
                "name": pseudonyms.chat(db, chat["id"]),
                "donates": donations.has_given(db, person["id"], chat["id"]),
            }
            for chat in queries.chats(db, person["id"])
        ]

    return visit.render("people/person.html", person=person, chats=await visit.console.read(read))


async def _block(visit: Visit) -> Response:
    person = await _person(visit)
    if not person["can_be_blocked"]:
        raise HTTPException(400, "Only the owner can use that channel, so it has no blocks.")
    await visit.write("blocked", person["name"], blocks.add, person["id"], person["name"])
    return visit.redirect(f"/people/{person['id']}", f"Blocked {person['name']}.")


async def _unblock(visit: Visit) -> Response:
    wanted = number(visit.request, "block")
    for block in await visit.console.read(blocks.every):
        if block["id"] == wanted:
            await visit.write("unblocked", block["pseudonym"], blocks.remove, wanted)
            return visit.redirect("/people", f"Unblocked {block['pseudonym']}.")
    raise HTTPException(404, "That block has been lifted already.")


async def _ask_to_erase(visit: Visit) -> Response:
    return visit.render("people/erase.html", person=await _person(visit))


async def _erase(visit: Visit) -> Response:
    person, engine = await _person(visit), visit.console.engine
    if (typed := await visit.field("confirm")) != person["name"]:
        problem = f"Nothing was erased. To confirm, type {person['name']}."
        return visit.render("people/erase.html", 400, person=person, problem=problem, typed=typed)

    def change(db: Database) -> None:
        _find(db, person["id"])  # They may have erased themselves meanwhile.
        erasure.erase(db, *personal.address(db, person["id"]))

    if person["study"]:
        # Only a count stays of someone who withdraws.
        await visit.write("withdrew", f"a participant of {person['study']}", change)
    else:
        await visit.write("erased", person["name"], change)
    with suppress(OSError):  # The backups' disk may be away. The schedule tries again.
        await asyncio.to_thread(backups.copy_ledger, engine.config)
    wiped = await engine.wipe()
    return visit.redirect("/people", f"Erased {person['name']}." if wiped else _NOT_WIPED)


async def _person(visit: Visit) -> dict[str, Any]:
    return await visit.console.read(_find, number(visit.request, "person"))


def _find(db: Database, person: int) -> dict[str, Any]:
    for row in queries.people(db, person, 1):
        if row["id"] == person:
            return _described(db, dict(row))
    raise HTTPException(404, "There is no such person. They may have been erased.")


def _described(db: Database, person: dict[str, Any]) -> dict[str, Any]:
    return person | {
        "name": pseudonyms.person(db, person["id"]),
        "block": blocks.of_person(db, person["id"]),
        "can_be_blocked": person["own_channel"] in blocks.CHANNELS,
    }
