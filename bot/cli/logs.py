"""`tutee logs`: read, search, follow and export the conversations."""

import json
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, nullcontext
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TextIO

import typer

from bot import spreadsheets
from bot.cli.options import ConfigOption, DataOption
from bot.config import load_config
from bot.errors import TuteeError
from bot.files import writing
from bot.messages import printable

if TYPE_CHECKING:
    from bot.admin.review.filters import Filters
    from bot.store import Store

Record = dict[str, Any]

# A reader delays erasure, so a long export lets go of the database after this many turns.
BATCH = 500
FOLLOW_SECONDS = 0.5
ACTIONS = ("search", "follow", "export")


def _option(metavar: str, about: str) -> Any:
    return typer.Option(metavar=metavar, help=about, rich_help_panel="Filters")


def logs(
    action: Annotated[
        str | None, typer.Argument(metavar="[search|follow|export]", show_default=False)
    ] = None,
    words: Annotated[
        list[str] | None, typer.Argument(help="Words of the message or its replies.")
    ] = None,
    since: Annotated[str, _option("DATE", "From this day, such as 2026-12-31.")] = "",
    until: Annotated[str, _option("DATE", "To the end of this day.")] = "",
    channel: Annotated[str, _option("NAME", "telegram, web or terminal.")] = "",
    study: Annotated[str, _option("NAME", "A study's participants.")] = "",
    arm: Annotated[str, _option("NAME", "An arm of a study.")] = "",
    intent: Annotated[str, _option("NAME", "What Tutee took the message to mean.")] = "",
    at_least: Annotated[str, _option("0..1", "Confidence of this or more.")] = "",
    below: Annotated[str, _option("0..1", "Confidence under this.")] = "",
    purpose: Annotated[str, _option("NAME", "live, preview or simulated.")] = "live",
    last: Annotated[
        int, typer.Option("--last", "-n", min=0, max=100_000, help="How many turns to show.")
    ] = 20,
    form: Annotated[
        str | None,
        typer.Option("--format", metavar="csv|jsonl", help="Default: by the file's name, or CSV."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new file to export to.")
    ] = None,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Show the latest turns. Or `search WORDS`, `follow` new turns, or `export` all that fit."""
    import bot.store  # noqa: F401  Before sqlite_utils, so that it comes without numpy.
    from bot.admin.review import queries
    from bot.admin.review.filters import Filters
    from bot.store import Store, log

    if action not in (None, *ACTIONS):
        raise TuteeError(f"`tutee logs` cannot {action!r}. Choose from {', '.join(ACTIONS)}.")
    if action == "search" and not words:
        raise TuteeError("Say what to search for: tutee logs search WORDS.")
    if form not in (None, "csv", "jsonl"):
        raise TuteeError(f"There is no format {form!r}. Choose csv or jsonl.")
    if (form or out) and action != "export":
        raise TuteeError("--format and --out go with `tutee logs export`.")
    typed = {"words": " ".join(words or ()), "since": since, "until": until, "channel": channel}
    typed |= {"study": study, "arm": arm, "intent": intent, "at_least": at_least, "below": below}
    filters = Filters.parse(typed | {"purpose": purpose})
    database = load_config(data, config).database
    if not database.exists():
        raise TuteeError(f"There is no log in {database.parent}. Is --data right?")
    with closing(Store(database)) as store:
        newest = log.newest(store.db)
        if action == "export":
            _export(_between(store, filters, 0, newest), form, out)
            return
        latest = list(queries.matches(store.db, filters, last, before=newest + 1))
        if latest:
            _show(_between(store, filters, latest[-1][0] - 1, newest))
        elif action != "follow":
            hint = " For a study's simulation or preview, add --purpose simulated or preview."
            typer.echo("No turns fit." + hint * (purpose == "live"), err=True)
        while action == "follow":
            time.sleep(FOLLOW_SECONDS)
            seen, newest = newest, max(newest, log.newest(store.db))
            _show(_between(store, filters, seen, newest))


def _between(store: "Store", filters: "Filters", after: int, last: int) -> Iterator[Record]:
    from bot.admin.review import queries, records

    while True:
        with store.snapshot() as db:
            hits = queries.matches(db, filters, BATCH, after=after, before=last + 1, order="ASC")
            batch = list(records.read(db, [turn for turn, _ in hits]))
        if not batch:
            return
        for record in batch:
            at = datetime.fromtimestamp(record["at"]).astimezone().isoformat(timespec="seconds")
            yield {key: record[key] for key in records.FIELDS} | {"at": at}
        after = batch[-1]["id"]


def _show(turns: Iterable[Record]) -> None:
    for turn in turns:
        reading = turn["intent"] and f"{turn['intent']} {turn['confidence'] or 0:.2f}"
        head = [turn["at"][:19].replace("T", " "), turn["person"], turn["channel"], turn["study"]]
        head += [turn["arm"], reading, *(f"[{mark}]" for mark in turn["marks"])]
        lines = ["  ".join(filter(None, head))]
        lines.append(f"  > {'[photo] ' * len(turn['photos'])}{turn['text']}")
        for reply in turn["replies"]:
            lines.append(" ".join(["  <", reply["text"], *map("[{}]".format, reply["buttons"])]))
        lines += [f"  = {lesson}" for lesson in turn["learned"]]
        # Indented, so that no message can pass for another turn.
        typer.echo("\n".join(printable(line).replace("\n", "\n    ") for line in lines))


def _export(turns: Iterable[Record], form: str | None, out: Path | None) -> None:
    as_lines = form == "jsonl" or bool(not form and out and out.suffix == ".jsonl")
    if out and out.exists():
        raise TuteeError(f"{out} exists already. Choose another name.")
    with writing(out or "the export"):
        file = out and (out.open("w", encoding="utf-8") if as_lines else spreadsheets.create(out))
        with file or nullcontext(sys.stdout) as target:
            if as_lines:
                target.writelines(f"{json.dumps(turn)}\n" for turn in turns)
            else:
                _write_csv(target, turns)


def _write_csv(file: TextIO, turns: Iterable[Record]) -> None:
    from bot.admin.review.records import FIELDS

    spreadsheets.write_rows(file, [FIELDS])
    for turn in turns:
        cells = (turn | {"replies": [reply["text"] for reply in turn["replies"]]}).values()
        row = ["\n".join(map(str, cell)) if isinstance(cell, list) else cell for cell in cells]
        spreadsheets.write_rows(file, [row])
