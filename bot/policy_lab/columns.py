"""Texts and their labels, from a table as people and spreadsheets save it."""

import re
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path

from bot.errors import TuteeError
from bot.messages import printable
from nlu.annotation import MAX_BYTES, UnreadableFile, tables

MAX_ROWS = 500_000
_LABEL = re.compile(
    r"(\w+ )?(intent|label|category|class|tag|sentiment|topic|target)(s|es)?( name)?"
)
_BOOKKEEPING = re.compile(r"(\w+ )?(id|date|time|timestamp|split|fold)s?")


@dataclass(frozen=True)
class Column:
    number: int  # from 1
    heading: str
    cells: list[str]

    @property
    def name(self) -> str:
        return printable(self.heading)[:40] or str(self.number)

    @property
    def repeats(self) -> bool:
        """Whether few values fill it, as labels do."""
        filled = [cell for cell in self.cells if cell]
        return 1 < len(set(filled)) <= len(filled) / 2

    def is_headed(self, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.fullmatch(tables.heading_of(self.heading)))


def read_columns(
    path: Path, text_column: str | None = None, label_column: str | None = None
) -> tuple[Column, Column]:
    """The column of texts and that of labels. Either may be given, by heading or by number."""
    try:
        columns = _columns(_rows(path), path.name, {text_column, label_column})
    except UnreadableFile as error:
        raise TuteeError(str(error)) from error
    text, label = (_given(columns, each, path.name) for each in (text_column, label_column))
    if text and text is label:
        raise TuteeError("The texts and the labels must be in different columns.")
    free = [each for each in columns if each not in (text, label) and any(each.cells)]
    if len(free) < (text is None) + (label is None):
        raise TuteeError(f"{path.name} needs a column of texts and a column of labels.")
    text = text or _only(_may_be_texts(free), free, path.name, "text")
    free = [each for each in free if each is not text]
    return text, label or _only(_may_be_labels(free), free, path.name, "label")


def _rows(path: Path) -> list[list[str]]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise TuteeError(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > MAX_BYTES or data.count(b"\n") > MAX_ROWS:
        raise TuteeError(
            f"{path.name} is over {MAX_BYTES // 10**6} MB or {MAX_ROWS:,} lines. "
            "Save a sample of its rows."
        )
    named, lines = tables.named_delimiter(tables.lines_of(tables.decode(data, path.name)))
    if not (delimiter := tables.find_delimiter(lines, named or "\t;,|")):
        raise TuteeError(
            f"{path.name} is not a table of texts and labels. Start it with the line text,label "
            "and put quotation marks around any text that holds a comma."
        )
    return tables.read_rows(lines, delimiter, path.name, "Save it from a spreadsheet.")


def _columns(rows: list[list[str]], name: str, given: set[str | None]) -> list[Column]:
    at = tables.find_header(rows)
    if at is None:
        # Rows of one cell at the top are a title.
        rows = list(dropwhile(lambda row: sum(map(bool, row)) == 1, rows)) or rows
        headings = {each.casefold() for each in given if each and not each.isdecimal()}
        if headings & {cell.casefold() for cell in rows[0]} or tables.stands_out(rows):
            at = 0
    header, body = ([], rows) if at is None else (rows[at], rows[at + 1 :])
    body = [row for row in body if row != header]
    if not body:
        raise TuteeError(f"{name} has no rows below its headings.")
    width = len(header) or tables.usual_width(body)
    if width > tables.MAX_COLUMNS:
        raise TuteeError(f"{name} has over {tables.MAX_COLUMNS} columns. Keep only those needed.")
    if wide := next((row for row in body if any(row[width:])), None):
        raise TuteeError(
            f"The row “{printable(', '.join(wide))[:60]}” of {name} has more than {width} cells. "
            "Put quotation marks around its text."
        )
    return [
        Column(
            at + 1,
            header[at] if header else "",
            [" ".join(row[at].split()) if at < len(row) else "" for row in body],
        )
        for at in range(width)
    ]


def _given(columns: list[Column], wanted: str | None, name: str) -> Column | None:
    if wanted is None:
        return None
    headed = [each for each in columns if each.heading.casefold() == wanted.strip().casefold()]
    if len(headed) > 1:
        raise TuteeError(f"{name} has several columns “{wanted}”. Give its number, from 1.")
    if found := headed or [each for each in columns if str(each.number) == wanted]:
        return found[0]
    raise TuteeError(f"{name} has no column “{wanted}”. It has: {_listed(columns)}.")


def _may_be_texts(columns: list[Column]) -> list[Column]:
    worded = [each for each in columns if any(map(tables.LETTER.search, each.cells))]
    varied = [each for each in worded if not each.repeats and not each.is_headed(_LABEL)]
    for among in (worded, varied):
        headings, cells = [each.heading for each in among], [each.cells for each in among]
        at = tables.sentence_column(headings, cells, list(range(len(among))))
        # Labels with spaces in them look like sentences, until they repeat.
        if at is not None and (among[at] in varied or among[at].is_headed(tables.TEXT_HEADING)):
            return [among[at]]
    return varied or worded


def _may_be_labels(columns: list[Column]) -> list[Column]:
    named = [each for each in columns if each.is_headed(_LABEL)]
    others = [each for each in columns if not each.is_headed(_BOOKKEEPING)]
    return named or [each for each in others if each.repeats] or others


def _only(likeliest: list[Column], free: list[Column], name: str, role: str) -> Column:
    if len(likeliest) != 1:
        raise TuteeError(
            f"Which column of {name} holds the {role}s? "
            f"Pass --{role}-column with one of: {_listed(likeliest or free)}."
        )
    return likeliest[0]


def _listed(columns: list[Column]) -> str:
    samples = (printable(next(filter(None, each.cells), ""))[:30] for each in columns)
    return ", ".join(f"{each.name} (“{cell}”)" for each, cell in zip(columns, samples, strict=True))
