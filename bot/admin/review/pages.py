"""The inbox, search and transcript pages, and what an admin does on them."""

from collections.abc import Callable
from datetime import datetime
from itertools import chain
from typing import Any
from urllib.parse import urlencode

from sqlite_utils import Database
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import Route

from bot.activities.lesson import pictures
from bot.admin import pseudonyms
from bot.admin.language import examples
from bot.admin.pages import Console, Visit
from bot.admin.review import fixing, inbox, queries, records
from bot.admin.review.filters import CHANNELS, MAX_SEARCH, BadFilter, Filters
from bot.admin.review.highlighting import colour_parts, highlight
from bot.admin.review.queries import LAST
from bot.store import log
from bot.store.conversations import ABANDONED_SECONDS
from bot.web.incoming import number

#: Gives a page's rows, and where the next page begins, if there is one.
Finder = Callable[[Database, Filters], tuple[list[Any], object]]

HITS = 25
TURNS = 30
#: How many turns are shown after the one that a link leads to.
AFTER = 10
MAX_NOTE = 4000
_GONE = "That conversation has expired or been erased."


def routes(console: Console) -> list[Route]:
    console.templates.globals["channels"] = CHANNELS
    console.templates.filters["highlight"] = highlight
    console.templates.filters["colour_parts"] = colour_parts
    console.templates.filters["clock"] = lambda at: f"{datetime.fromtimestamp(at):%H:%M:%S}"
    return [
        console.route("/", _inbox),
        console.route("/search", _search),
        console.route("/chats/{chat}", _transcript),
        console.route("/chats/{chat}/review", _review, ["POST"]),
        console.route("/chats/{chat}/flag", _flag, ["POST"]),
        console.route("/chats/{chat}/note", _note, ["POST"]),
        *fixing.routes(console, _show_transcript),
    ]


async def _inbox(visit: Visit) -> Response:
    asked = visit.request.query_params
    try:
        start = inbox.Cursor.parse(asked["from"]) if "from" in asked else inbox.Cursor()
    except ValueError as error:
        raise HTTPException(400, "The inbox has no such page.") from error

    def find(db: Database, filters: Filters) -> tuple[list[Any], object]:
        return inbox.page(db, filters, bool(asked.get("flagged")), start)

    return await _listing(visit, "review/inbox.html", find)


async def _search(visit: Visit) -> Response:
    before = number(visit.request, "from", LAST)

    def find(db: Database, filters: Filters) -> tuple[list[Any], object]:
        turns = [turn for turn, _ in queries.matches(db, filters, HITS + 1, before=before)]
        return list(records.read(db, turns[:HITS])), len(turns) > HITS and turns[HITS - 1]

    return await _listing(visit, "review/search.html", find)


async def _listing(visit: Visit, template: str, find: Finder) -> Response:
    """A page under the form of filters, which keeps what was typed even if that is refused."""
    typed = {key: value for key, value in visit.request.query_params.items() if value}
    typed.pop("from", None)

    def read(db: Database) -> dict[str, Any]:
        form = {"choices": queries.choices(db), "intents": sorted(examples.labels(db))}
        try:
            filters = Filters.parse(typed)
        except BadFilter as error:
            return form | {"problem": str(error)}
        rows, following = find(db, filters)
        older = following and urlencode(typed | {"from": following})
        return form | {"rows": rows, "older": older, "filters": filters}

    data = await visit.console.read(read)
    limits = {"max_search": MAX_SEARCH, "silence": ABANDONED_SECONDS // 60}
    status = 400 if "problem" in data else 200
    return visit.render(template, status, typed=typed, query=urlencode(typed), **limits, **data)


async def _transcript(visit: Visit) -> Response:
    chat, wanted = number(visit.request, "chat"), number(visit.request, "turn", 0)
    return await _show_transcript(visit, chat, wanted)


async def _show_transcript(
    visit: Visit, chat: int, wanted: int, refused: dict[str, Any] | None = None
) -> Response:
    before, after = number(visit.request, "before", LAST), number(visit.request, "after", LAST)

    def read(db: Database) -> dict[str, Any]:
        if not (conversation := queries.conversation(db, chat)):
            raise HTTPException(404, _GONE)
        if wanted:
            ids = queries.later(db, chat, wanted - 1, AFTER + 1)
            ids = queries.earlier(db, chat, wanted, TURNS - len(ids)) + ids
        else:
            ids = queries.later(db, chat, after, TURNS) or queries.earlier(db, chat, before, TURNS)
        turns = list(records.read(db, ids))
        photos = (p for turn in turns for part in (turn, *turn["replies"]) for p in part["photos"])
        return {
            "conversation": conversation,
            "name": pseudonyms.chat(db, chat),
            "reasons": inbox.reasons(conversation),
            "turns": turns,
            "kept": {
                photo
                for photo in set(chain(photos, *(turn["about"] for turn in turns)))
                if queries.is_stored(db, photo)
                or pictures.of_lesson(db, visit.console.config.galleries, photo)
            },
            "has_earlier": bool(ids and queries.earlier(db, chat, ids[0], 1)),
            "intents": sorted(examples.labels(db)),
            "fixing": fixing.standing(db, visit.console.config, wanted) if wanted in ids else None,
        }

    data = await visit.console.read(read)
    data |= {"wanted": wanted, "refused": refused, "max_note": MAX_NOTE}
    return visit.render("review/transcript.html", 400 if refused else 200, **data)


async def _review(visit: Visit) -> Response:
    # The form says how far the admin saw, so trouble that came since is not marked with it.
    seen = await visit.field("seen")
    if not seen.isdecimal() or len(seen) > 18:
        raise HTTPException(400, "Say up to which turn you have reviewed.")
    last = min(int(seen), await visit.console.read(log.newest))
    action = "marked as reviewed" if last else "marked as not reviewed"
    back = await _mark(visit, action, "reviewed", last)
    return visit.redirect("/", "Marked as reviewed.") if last else visit.redirect(back)


async def _flag(visit: Visit) -> Response:
    flagged = await visit.field("flagged") == "1"
    action = "flagged" if flagged else "unflagged"
    return visit.redirect(await _mark(visit, action, "flagged", flagged))


async def _note(visit: Visit) -> Response:
    note = (await visit.field("note")).replace("\r\n", "\n")
    if len(note) > MAX_NOTE:
        raise HTTPException(400, f"A note can have at most {MAX_NOTE:,} characters.")
    return visit.redirect(await _mark(visit, "noted", "note", note), "The note is saved.")


async def _mark(visit: Visit, action: str, what: queries.Mark, value: int | str) -> str:
    """Returns the way back to the transcript."""
    chat = number(visit.request, "chat")
    if not await visit.console.read(queries.conversation, chat):
        raise HTTPException(404, _GONE)
    name = await visit.console.read(pseudonyms.chat, chat)
    await visit.write(action, name, queries.mark, chat, what, value)
    return f"/chats/{chat}"
