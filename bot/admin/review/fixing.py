"""Fixing how a message was read. It never changes what the chat was taught."""

import re
from collections.abc import Awaitable, Callable
from functools import partial
from sqlite3 import Row

from sqlite_utils import Database
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import Route

from bot.admin import pseudonyms
from bot.admin.annotate import training
from bot.admin.language import examples
from bot.admin.pages import Console, Visit
from bot.admin.review import queries
from bot.config import Config
from bot.errors import TuteeError
from bot.store import log
from bot.store.search import terms
from bot.web.incoming import number


def routes(console: Console, transcript: Callable[..., Awaitable[Response]]) -> list[Route]:
    """A refusal shows the `transcript` again, with the reason and with what was typed."""

    async def post(form: str, visit: Visit) -> Response:
        turn, subject, back = await _turn(visit)
        try:
            return await forms[form](visit, turn, subject, back)
        except TuteeError as error:
            refused = {"form": form, "why": str(error), "typed": await visit.form()}
            return await transcript(visit, turn["chat_id"], turn["id"], refused)

    forms = {"fix": _fix, "example": _write_example}
    return [
        console.route(f"/turns/{{turn}}/{form}", partial(post, form), ["POST"]) for form in forms
    ]


def standing(db: Database, config: Config, turn: int) -> dict[str, bool]:
    """Whether the turn's sentence may train the shared model, and whether it has been kept to."""
    return {
        "may_train": examples.may_train(db, config, turn),
        "kept": bool(examples.of_turn(db, turn)),
    }


async def _fix(visit: Visit, turn: Row, subject: str, back: str) -> Response:
    intent, names = await _reading(visit, turn["text"])

    def fix(db: Database) -> bool:
        log.correct(db, turn["id"], intent, names)
        return examples.keep_turn(db, visit.console.config, turn["id"], intent, names)

    await visit.write("fixed a reading", subject, fix)
    return visit.redirect(back)


async def _write_example(visit: Visit, turn: Row, subject: str, back: str) -> Response:
    text = await visit.field("text")
    if terms(text) == terms(turn["text"]) or training.is_copy(text, turn["text"]):
        raise TuteeError("That is their sentence, or too close. Write one in your own words.")
    await visit.console.read(training.refuse_copies, visit.console.config, [text])
    intent, names = await _reading(visit, text)
    try:
        await visit.write("wrote an example", subject, examples.keep_written, text, intent, names)
    except ValueError as error:
        raise TuteeError(str(error)) from error
    # Several are written in a row, so the page stays at the form, where a notice would not be seen.
    return visit.redirect(back.replace("#", "&written=1#"))


async def _turn(visit: Visit) -> tuple[Row, str, str]:
    """The turn, what the audit calls it, and the way back to it."""
    turn = await visit.console.read(queries.turn, number(visit.request, "turn"))
    if turn is None:
        raise HTTPException(404, "That message has expired or been erased.")
    if turn["pressed"] or not turn["text"]:
        raise TuteeError("That turn has no typed words to read.")
    name = await visit.console.read(pseudonyms.chat, turn["chat_id"])
    back = f"/chats/{turn['chat_id']}?turn={turn['id']}#turn-{turn['id']}"
    return turn, f"turn {turn['id']} of {name}", back


async def _reading(visit: Visit, text: str) -> tuple[str, list[str]]:
    """The form's intent, and its names as `text` spells them."""
    try:
        intent = examples.clean_label(await visit.field("intent"))
    except ValueError as error:
        raise TuteeError(str(error)) from error
    names = []
    for name in filter(None, map(str.strip, (await visit.field("names")).splitlines())):
        if not (found := re.search(re.escape(name), text, re.IGNORECASE)):
            raise TuteeError(f"“{name}” is not in the sentence. Give each name as it stands there.")
        names.append(found[0])
    return intent, names
