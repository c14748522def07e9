"""A page of the inbox: conversations that need attention, then the rest."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from math import inf
from sqlite3 import Row
from typing import Any

from sqlite_utils import Database

from bot.admin.review import queries, records
from bot.admin.review.filters import Filters
from bot.admin.review.queries import LAST
from bot.store.conversations import MARKS

PAGE = 25
#: How many matching turns a page reads, at most, in each of its two parts.
WINDOW = 500


@dataclass(frozen=True)
class Cursor:
    """Where a page begins: in which part, and before which time and id."""

    attention: bool = True
    at: float = inf
    id: int = LAST

    def __str__(self) -> str:
        return f"{self.attention:d}_{self.at!r}_{self.id}"

    @classmethod
    def parse(cls, text: str) -> "Cursor":
        attention, at, number = text.split("_")
        return cls(attention == "1", float(at), max(0, min(int(number), LAST)))


@dataclass
class Page:
    #: Each conversation, with the turn to show of it.
    found: list[tuple[Row, int]] = field(default_factory=list)
    next: Cursor | None = None


def page(
    db: Database, filters: Filters, flagged: bool, start: Cursor
) -> tuple[list[dict[str, Any]], Cursor | None]:
    """Its conversations, each with its `reasons` and a `turn` to show, and the next page."""
    if filters.picks_turns and not flagged and not _are_few(db, filters):
        result = _by_turns(db, filters, start)
    else:
        result = _by_conversations(db, filters, flagged, start)
    turns = {each["id"]: each for each in records.read(db, (turn for _, turn in result.found))}
    rows = sorted(result.found, key=lambda pair: not pair[0]["attention"])
    shown = [dict(row, reasons=reasons(row), turn=turns[n]) for row, n in rows if n in turns]
    return shown, result.next


def reasons(row: Row) -> dict[str, int]:
    """Why it needs attention, each with the latest turn that shows it."""
    found = {mark.replace("_", " "): row[mark] for mark in MARKS if row[mark] > row["reviewed"]}
    return found | {why: row["last_turn"] for why in ("abandoned", "flagged") if row[why]}


def _in_order(db: Database, filters: Filters, flagged: bool, start: Cursor) -> Iterator[Row]:
    attention, before = start.attention, (start.at, start.id)
    while True:
        rows = queries.conversations(db, filters, flagged, attention, before, PAGE + 1)
        yield from rows
        if len(rows) > PAGE:
            before = queries.place(rows[-1])
        elif attention:
            attention, before = False, (inf, LAST)
        else:
            return


def _are_few(db: Database, filters: Filters) -> bool:
    """Whether each conversation can be searched on its own. The date must not sway this."""
    place = Filters(channel=filters.channel, study=filters.study, purpose=filters.purpose)
    return not list(islice(_in_order(db, place, False, Cursor()), PAGE, PAGE + 1))


def _by_conversations(db: Database, filters: Filters, flagged: bool, start: Cursor) -> Page:
    result = Page()
    for row in _in_order(db, filters, flagged, start):
        turn = next(iter(reasons(row).values()), row["last_turn"])
        if filters.picks_turns:
            hits = list(queries.matches(db, filters, 1, chat=row["chat_id"]))
            if not hits:
                continue
            turn = hits[0][0]
        if len(result.found) == PAGE:
            last = result.found[-1][0]
            result.next = Cursor(bool(last["attention"]), *queries.place(last))
            break
        result.found.append((row, turn))
    return result


def _by_turns(db: Database, filters: Filters, start: Cursor) -> Page:
    """Go back through the matching turns: first those with trouble of their own, then all."""
    result, seen = Page(), set()
    for attention in (True, False) if start.attention else (False,):
        before = start.id if attention == start.attention else LAST
        hits = queries.matches(db, filters, WINDOW, before=before, only_notable=attention)
        settled = set()
        for count, (turn, chat) in enumerate(hits, 1):
            if count == WINDOW and not attention:
                result.next = Cursor(False, inf, turn)
            if chat in seen or chat in settled:
                continue
            row = queries.conversation(db, chat)
            if not row or (attention and not row["attention"]):
                settled.add(chat)
            elif len(result.found) == PAGE:
                return Page(result.found, Cursor(attention, inf, turn + 1))
            else:
                seen.add(chat)
                result.found.append((row, turn))
    return result
