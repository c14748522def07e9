"""Making and revoking invites to the Telegram bot."""

from typing import Any

from sqlite_utils import Database
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import Route

from bot.admin.pages import Console, Visit
from bot.store import access, collections

MAX_NOTE = 200


def routes(console: Console) -> list[Route]:
    return [
        console.route("/invites", _list),
        console.route("/invites", _make, ["POST"]),
        console.route("/invites/revoke", _revoke, ["POST"]),
    ]


async def _list(visit: Visit) -> Response:
    def read(db: Database) -> dict[str, Any]:
        bot, rows = collections.bot_link(db), reversed(access.invites(db))
        return {"bot": bot, "invites": [{**r, "link": access.link(bot, r["code"])} for r in rows]}

    settings = {"open_to_all": visit.console.config.open_to_all, "most": MAX_NOTE}
    return visit.render("people/invites.html", **await visit.console.read(read), **settings)


async def _make(visit: Visit) -> Response:
    note = await visit.field("note")
    if len(note) > MAX_NOTE:
        raise HTTPException(400, f"A note has up to {MAX_NOTE} characters.")
    await visit.write("made an invite", "", access.invite, note)
    return visit.redirect("/invites", "Made an invite. It is the first in the list.")


async def _revoke(visit: Visit) -> Response:
    code, shut_out = await visit.field("code"), bool(await visit.field("shut_out"))
    action = "revoked an invite" + " and shut out its chats" * shut_out
    # Its end tells it from the others, and lets nobody in.
    done = await visit.write(action, f"…{code[-6:]}", access.end, code, shut_out)
    return visit.redirect("/invites", done)
