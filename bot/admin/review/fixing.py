"""Fixing how a message was read. It never changes what the chat was taught."""

import re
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


def routes(console: Console) -> list[Route]:
    return [
        console.route("/turns/{turn}/fix", _fix, ["POST"]),
        console.route("/turns/{turn}/example", _write_example, ["POST"]),
    ]


def standing(db: Database, config: Config, turn: int) -> dict[str, bool]:
    """Whether the turn's sentence may train the shared model, and whether it has been kept to."""
    return {
        "may_train": examples.may_train(db, config, turn),
        "kept": bool(examples.of_turn(db, turn)),
    }


async def _fix(visit: Visit) -> Response:
    turn, subject, back = await _turn(visit)
    intent, names = await _reading(visit, turn["text"])

    def fix(db: Database) -> bool:
        log.correct(db, turn["id"], intent, names)
        return examples.keep_turn(db, visit.console.config, turn["id"], intent, names)

    await visit.write("fix a reading", subject, fix)
    return visit.redirect(back)


async def _write_example(visit: Visit) -> Response:
    turn, subject, back = await _turn(visit)
    text = await visit.field("text")
    if terms(text) == terms(turn["text"]) or training.is_copy(text, turn["text"]):
        raise TuteeError("That is their sentence, or too close. Write one in your own words.")
    await visit.console.read(training.refuse_copies, visit.console.config, [text])
    intent, names = await _reading(visit, text)
    try:
        await visit.write("write an example", subject, examples.keep_written, text, intent, names)
    except ValueError as error:
        raise TuteeError(str(error)) from error
    return visit.redirect(back.partition("#")[0], "Your example is kept for the next training.")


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
