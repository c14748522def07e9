"""The Annotate pages: starting a set, its screens, its labels and its downloads."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, cast, get_args

from sqlite_utils import Database
from starlette.datastructures import UploadFile
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from bot.admin.annotate import deciding, preparing, queries, training, viewing
from bot.admin.annotate.queries import Set
from bot.admin.pages import MAX_BODY_BYTES, ROOT, Console, Visit
from bot.errors import TuteeError
from bot.messages import MAX_TEXT
from bot.web.incoming import number
from nlu.annotation import MAX_BYTES, AmbiguousColumn, Kind, Screen, UnreadableFile, read_sentences

MAX_NAME, MAX_WRITTEN, MAX_SHOWN = 80, 50, 100
_SOURCES = {"doubtful": "Not understood", "typed": "Typed messages"}

#: Makes one change to a set, and returns a notice for the next page, if any.
Change = Callable[[Visit, Set, int], Awaitable[str | None]]


def routes(console: Console) -> list[Route]:
    pages = Pages(console)
    post = partial(console.route, methods=("POST",))
    changes: dict[str, Change] = {
        "decide": pages.decide,
        "undo": pages.undo,
        "write": pages.write,
        "rename": pages.rename,
        "mode": pages.switch_mode,
        "newer": pages.take_newer,
    }
    return [
        console.route("/annotate", pages.sets),
        post("/annotate/log", pages.from_log),
        post("/annotate/file", pages.from_file, limit=MAX_BYTES + MAX_BODY_BYTES),
        console.route("/annotate/{set}", pages.screen),
        console.route("/annotate/{set}/progress", pages.progress),
        console.route("/annotate/{set}/labels", pages.labels),
        console.route("/annotate/{set}/nlu.yml", partial(pages.download, "nlu.yml")),
        console.route("/annotate/{set}/guidelines.md", partial(pages.download, "guidelines.md")),
        post("/annotate/{set}/delete", pages.delete),
        *(post(f"/annotate/{{set}}/{k}", partial(pages.change, k, v)) for k, v in changes.items()),
    ]


class Pages:
    def __init__(self, console: Console) -> None:
        self._read, self._config = console.read, console.config
        self._store = console.engine.store
        self._preparer = preparing.Preparer(console)

    async def sets(self, visit: Visit) -> Response:
        limits = {"max_name": MAX_NAME, "max_bytes": MAX_BYTES}
        return visit.render("annotate/sets.html", sets=await self._read(queries.sets), **limits)

    async def from_log(self, visit: Visit) -> Response:
        source = await visit.field("source") or "doubtful"
        if source not in _SOURCES:
            raise TuteeError("Choose which messages to annotate.")
        name = (await visit.field("name"))[:MAX_NAME] or _SOURCES[source]
        after = await self._read(preparing.starting_point, source)
        begin = (preparing.begin_from_log, name, source, after)
        made = await visit.write("started an annotation set", "from the log", *begin)
        notice = "The log is long, so this set has only its newest messages." if after else None
        return visit.redirect(f"/annotate/{made}", notice)

    async def from_file(self, visit: Visit) -> Response:
        """Answers a script with the new set's `page`, or with a `question` about `columns`."""
        file = (await visit.form()).get("file")
        if not isinstance(file, UploadFile) or not file.filename:
            raise TuteeError("Choose a text or CSV file.")
        column, trains = await visit.field("column") or None, bool(await visit.field("trains"))
        try:
            async with self._preparer.core:
                data = await file.read()
                texts = await asyncio.to_thread(read_sentences, data, file.filename, column)
        except AmbiguousColumn as doubt:
            samples = dict(zip(doubt.choices, doubt.samples, strict=False))
            columns = [(name, samples.get(name, "")[:60]) for name in doubt.choices]
            return JSONResponse({"question": str(doubt), "columns": columns})
        except UnreadableFile as error:
            raise TuteeError(str(error)) from error
        finally:
            await file.close()
        texts = list(dict.fromkeys(texts))
        begin = (preparing.begin_from_file, file.filename[:MAX_NAME], trains, len(texts))
        made = await visit.write("started an annotation set", "from a file", *begin)
        self._preparer.start(made, texts)
        return JSONResponse({"page": f"{ROOT}/annotate/{made}"})

    async def screen(self, visit: Visit, **typed: Any) -> Response:
        of = await self._set(visit)
        failure = self._preparer.failures.pop(of.id, None)
        if not failure:
            # A small set is ready by then, and so shows no page of progress.
            await asyncio.wait([self._preparer.start(of.id)], timeout=0.5)
        if waiting := await self._read(preparing.progress, of.id):
            return visit.render("annotate/waiting.html", set=of, failure=failure, **waiting)
        data = await self._read(viewing.screen_page, self._config, of.id)
        return visit.render("annotate/screen.html", **data, **typed)

    async def progress(self, visit: Visit) -> Response:
        of = await self._set(visit)
        waiting = await self._read(preparing.progress, of.id)
        if not waiting or of.id in self._preparer.failures:
            return JSONResponse({"done": True})
        self._preparer.start(of.id)  # The server may have restarted since the page was drawn.
        done, size = waiting["done"], waiting["size"]
        return JSONResponse({"share": done / (size or 1), "doing": f"{done:,} of {size:,}"})

    async def labels(self, visit: Visit, **typed: Any) -> Response:
        data = await self._read(viewing.labels_page, self._config, (await self._set(visit)).id)
        return visit.render("annotate/labels.html", **data, **typed)

    async def download(self, name: str, visit: Visit) -> Response:
        of, is_yaml = await self._set(visit), name == "nlu.yml"

        def export(db: Database) -> str:
            view = viewing.View(db, self._config, of.id)
            return view.rasa_yaml()[0] if is_yaml else view.guidelines()

        text = await self._read(export)
        await visit.note(f"downloaded {name}", _subject(of))
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        return Response(text, 200, headers, "application/yaml" if is_yaml else "text/markdown")

    async def delete(self, visit: Visit) -> Response:
        of, untrain = await self._set(visit), bool(await visit.field("untrain"))
        delete = (deciding.delete, self._config, of.id, untrain)
        await visit.write("deleted an annotation set", _subject(of), *delete)
        return visit.redirect("/annotate", f"Deleted “{of.name}”.")

    async def change(self, name: str, make: Change, visit: Visit) -> Response:
        """A refusal shows the page again, with the reason and with what was typed."""
        of, form = await self._set(visit), await visit.form()
        on_labels = name == "rename" or form.get("back") == "labels"
        try:
            notice = await make(visit, of, _whole(form.get("revision")))
        except TuteeError as error:
            typed: dict[str, Any] = {"draft": await visit.field("sentences")}
            typed["fresh_label"] = await visit.field("for")
            if name == "decide" and not isinstance(error, deciding.Stale):
                refused = set(form.getlist("shown")) - set(form.getlist("yes"))
                typed |= {"typed": form.get("label"), "refused": refused}
            show = self.labels if on_labels else self.screen
            page = await show(visit, problem=str(error), **typed)
            page.status_code = 409 if isinstance(error, deciding.Stale) else 400
            return page
        return visit.redirect(f"/annotate/{of.id}{'/labels' * on_labels}", notice)

    async def decide(self, visit: Visit, of: Set, revision: int) -> None:
        form, kind = await visit.form(), await visit.field("kind")
        shown, yes = (tuple(map(_whole, form.getlist(name))) for name in ("shown", "yes"))
        if kind not in get_args(Kind) or not 0 < len(shown) <= MAX_SHOWN:
            raise TuteeError("That was not a screen of this set.")
        screen = Screen(cast(Kind, kind), shown)
        if await visit.field("skip"):
            decision = screen.skip()
        elif not yes and kind != "neighbours":
            raise TuteeError("Tick at least one sentence, or skip them.")
        else:
            label = training.clean_label(of, await visit.field("label"))
            decision = screen.answer(label, refused=set(shown) - set(yes))
        decide = (deciding.decide, self._config, of.id, revision, decision)
        await visit.write("annotated a screen", _subject(of), *decide)

    async def undo(self, visit: Visit, of: Set, revision: int) -> str:
        undo = (deciding.undo, self._config, of.id, revision)
        undone = await visit.write("undid an annotation", _subject(of), *undo)
        return "Undone." if undone else "There is nothing to undo."

    async def write(self, visit: Visit, of: Set, revision: int) -> str:
        label = training.clean_label(of, await visit.field("for"))
        lines = (" ".join(line.split()) for line in (await visit.field("sentences")).splitlines())
        texts = list(dict.fromkeys(filter(None, lines)))
        if not 0 < len(texts) <= MAX_WRITTEN or max(map(len, texts)) > MAX_TEXT:
            raise TuteeError(
                f"Write from 1 to {MAX_WRITTEN} sentences, of up to {MAX_TEXT:,} characters each."
            )
        await self._read(training.refuse_copies, self._config, texts)
        write = (deciding.write, self._config, of.id, revision, label, texts)
        await visit.write("wrote examples", _subject(of), *write)
        return f"Added {len(texts)} example{'s' * (len(texts) > 1)} of {label}."

    async def rename(self, visit: Visit, of: Set, revision: int) -> str:
        old, new = await visit.field("old"), training.clean_label(of, await visit.field("new"))
        rename = (deciding.rename, self._config, of.id, revision, old, new)
        await visit.write("renamed a label", _subject(of), *rename)
        return f"What was {old} is now {new}."

    async def switch_mode(self, visit: Visit, of: Set, revision: int) -> None:
        await self._store.write(deciding.switch_mode, of.id, revision)

    async def take_newer(self, visit: Visit, of: Set, revision: int) -> str:
        await visit.write("took in newer messages", _subject(of), preparing.ask_for_newer, of.id)
        return "The set now reaches to the end of the log."

    async def _set(self, visit: Visit) -> Set:
        return await self._read(queries.get_set, number(visit.request, "set"))


def _subject(of: Set) -> str:
    return f"set {of.id}"


def _whole(given: object) -> int:
    if isinstance(given, str) and given.isdecimal() and len(given) < 18:
        return int(given)
    raise TuteeError("That form was incomplete. Try again.")
