"""The Language page: examples, fixed replies, and the models that were trained on them."""

from collections.abc import Callable
from typing import Any

from sqlite_utils import Database
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from bot.admin.annotate import training
from bot.admin.language import choosing, examples
from bot.admin.pages import Console, Visit
from bot.errors import TuteeError
from bot.store import examples as stored
from bot.store import versions
from bot.web.incoming import number

PAGE = 50
#: The most changed sentences that one table lists.
SHOWN = 200
#: The most sentences that the form takes at once, as each is compared with every set's messages.
MAX_LINES = 200


def routes(console: Console) -> list[Route]:
    posts = {
        "/language/train": _train,
        "/language/rollback": _roll_back,
        "/language/models/{model}/promote": _promote,
        "/language/examples": _add,
        "/language/examples/{example}/remove": _remove,
        "/language/replies": _set_reply,
    }
    return [
        console.route("/language", _overview),
        console.route("/language/models/{model}", _model),
        console.route("/language/models/{model}/progress", _progress),
        *(console.route(path, handler, ("POST",)) for path, handler in posts.items()),
    ]


async def _overview(visit: Visit, **more: Any) -> Response:
    recipe = visit.console.engine.languages.recipe
    label = visit.request.query_params.get("label") or None
    skip = number(visit.request, "skip", 0)

    def gather(db: Database) -> dict[str, Any]:
        current, models = versions.serving(db, recipe), []
        for version in versions.every(db):
            status = choosing.status(version, current, recipe)
            tested = status in ("ready", "serving")
            models.append((version, status, tested and choosing.on_fixed(db, version, None)))
        return {
            "current": current,
            "models": models,
            "busy": next(iter(versions.unfinished(db)), None),
            "labels": examples.labels(db),
            "examples": stored.newest(db, label, skip, PAGE + 1),
        }

    data = await visit.console.read(gather)
    return visit.render("language/overview.html", label=label, skip=skip, page=PAGE, **data, **more)


async def _model(visit: Visit) -> Response:
    recipe = visit.console.engine.languages.recipe

    def gather(db: Database) -> dict[str, Any]:
        version = _find(db, visit)
        status = choosing.status(version, versions.serving(db, recipe), recipe)
        data: dict[str, Any] = {"version": version, "status": status}
        if status in ("ready", "serving"):
            rival = choosing.rival(db, version, recipe)
            data["rival"] = choosing.title(rival)
            data["fixed"] = choosing.on_fixed(db, version, rival)
            data["own"] = choosing.on_examples(db, version)
        return data

    return visit.render("language/model.html", shown=SHOWN, **await visit.console.read(gather))


async def _progress(visit: Visit) -> Response:
    version = await visit.console.read(_find, visit)
    done = version.state in ("ready", "failed")
    return JSONResponse({"done": done, "share": version.progress, "doing": version.note})


def _find(db: Database, visit: Visit) -> versions.Version:
    if version := versions.get(db, number(visit.request, "model")):
        return version
    raise HTTPException(
        404, "There is no such model. Old ones go, as do those with sentences that were taken back."
    )


async def _train(visit: Visit) -> Response:
    version = await visit.write(
        "trained", "a language model", choosing.request, visit.console.config
    )
    visit.console.engine.trainer.wake()
    return visit.redirect(f"/language/models/{version}")


async def _promote(visit: Visit) -> Response:
    version, anyway = number(visit.request, "model"), bool(await visit.field("even_if_worse"))
    subject = f"model {version}" + (", even if worse" if anyway else "")
    recipe = visit.console.engine.languages.recipe
    await visit.write("promoted", subject, choosing.promote, recipe, version, anyway)
    return visit.redirect("/language", f"Model {version} is serving now.")


async def _roll_back(visit: Visit) -> Response:
    recipe = visit.console.engine.languages.recipe
    now = await visit.write("rolled back", "the language model", choosing.roll_back, recipe)
    return visit.redirect("/language", f"Rolled back to {choosing.title(now)}.")


async def _add(visit: Visit) -> Response:
    sentences = [line for line in (await visit.field("sentences")).splitlines() if line.strip()]
    names = [name.strip() for name in (await visit.field("names")).split(",") if name.strip()]
    label = await visit.field("label")

    if not 0 < len(sentences) <= MAX_LINES:
        more = "For more, annotate a file."
        return await _refuse(visit, f"Write from 1 to {MAX_LINES} sentences, one a line. {more}")
    try:
        await visit.console.read(training.refuse_copies, visit.console.config, sentences)
    except TuteeError as error:
        return await _refuse(visit, str(error))

    def add(db: Database) -> None:
        unused = set(names)
        for sentence in sentences:
            own = examples.names_in(sentence, names)
            examples.keep_written(db, sentence, label, own)
            unused -= set(own)
        if unused:
            raise ValueError(f"The name “{min(unused)}” is in none of the sentences.")

    count = f"{len(sentences):,} example{'s' * (len(sentences) != 1)}"
    return await _change(visit, "added examples", count, add, f"Saved {count}. Train to use them.")


async def _remove(visit: Visit) -> Response:
    example = number(visit.request, "example")
    await visit.write("removed an example", f"example {example}", examples.drop, example)
    return visit.redirect("/language", "Removed. Models that were trained on it still know it.")


async def _set_reply(visit: Visit) -> Response:
    label, text = await visit.field("label"), await visit.field("reply")
    done = "The reply is saved, and holds at once." if text else "The reply is removed."
    return await _change(
        visit, "set a fixed reply", "a label", lambda db: examples.set_reply(db, label, text), done
    )


async def _change(
    visit: Visit, action: str, subject: str, change: Callable[[Database], None], done: str
) -> Response:
    try:
        await visit.write(action, subject, change)
    except ValueError as error:
        return await _refuse(visit, str(error))
    return visit.redirect("/language", done)


async def _refuse(visit: Visit, reason: str) -> Response:
    """The page again, with what was typed."""
    page = await _overview(visit, problem=reason, typed=await visit.form())
    page.status_code = 400
    return page
