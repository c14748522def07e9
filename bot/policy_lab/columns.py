"""Texts and their labels, from a table as people and spreadsheets save it."""

from pathlib import Path

import regex

from bot.errors import TuteeError
from bot.files import read_start
from bot.messages import printable
from nlu.annotation import MAX_BYTES, UnreadableFile, tables
from nlu.annotation.tables import Column

MAX_ROWS = 500_000
_LABEL = regex.compile(
    r"(\w+ )?(intent|label|category|class|tag|sentiment|topic|target)(s|es)?( name)?"
)
_BOOKKEEPING = regex.compile(r"(\w+ )?(id|date|time|timestamp|split|fold)s?")


def read_columns(
    path: Path, text_column: str | None = None, label_column: str | None = None
) -> tuple[Column, Column]:
    """The column of texts and that of labels. Either may be given, by heading or by number."""
    try:
        columns = tables.columns_of(_rows(path), path.name, [text_column, label_column])
    except UnreadableFile as error:
        raise TuteeError(printable(str(error))) from error
    if not any(each.cells for each in columns):
        raise TuteeError(f"{path.name} has no rows below its headings.")
    text, label = (_given(columns, each, path.name) for each in (text_column, label_column))
    if text and text is label:
        raise TuteeError("The texts and the labels must be in different columns.")
    free = [each for each in columns if each not in (text, label) and any(each.cells)]
    if len(free) < (text is None) + (label is None):
        raise TuteeError(f"{path.name} needs a column of texts and a column of labels.")
    text = text or _only(_may_be_texts(free), free, path.name, "text")
    free = [each for each in free if each is not text]
    if not label and not _may_be_labels(free):
        raise TuteeError(
            f"{path.name} has no column of labels beside its texts. Add one, or pass"
            f" --label-column with one of: {_listed(free)}."
        )
    return text, label or _only(_may_be_labels(free), free, path.name, "label")


def name_of(column: Column) -> str:
    return printable(column.heading)[:40] or str(column.number)


def _rows(path: Path) -> list[list[str]]:
    data = read_start(path, MAX_BYTES)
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


def _given(columns: list[Column], wanted: str | None, name: str) -> Column | None:
    if wanted is None:
        return None
    found = tables.called(columns, wanted)
    if len(found) > 1:
        raise TuteeError(f"{name} has several columns “{wanted}”. Give its number, from 1.")
    if found:
        return found[0]
    raise TuteeError(f"{name} has no column “{wanted}”. It has: {_listed(columns)}.")


def _may_be_texts(columns: list[Column]) -> list[Column]:
    worded = [each for each in columns if each.has_words]
    varied = [each for each in worded if not _repeats(each) and not each.is_headed(_LABEL)]
    for found in map(tables.sentence_column, (worded, varied)):
        # Labels with spaces in them look like sentences, until they repeat.
        if found and (found in varied or found.is_headed(tables.TEXT_HEADING)):
            return [found]
    return varied or worded


def _may_be_labels(columns: list[Column]) -> list[Column]:
    named = [each for each in columns if each.is_headed(_LABEL)]
    others = [each for each in columns if not each.is_headed(_BOOKKEEPING)]
    return named or [each for each in others if _repeats(each)] or others


def _repeats(column: Column) -> bool:
    """Whether few values fill it, as labels do."""
    return 1 < len(set(column.filled)) <= len(column.filled) / 2


def _only(likeliest: list[Column], free: list[Column], name: str, role: str) -> Column:
    if len(likeliest) != 1:
        raise TuteeError(
            f"Which column of {name} holds the {role}s? "
            f"Pass --{role}-column with one of: {_listed(likeliest or free)}."
        )
    return likeliest[0]


def _listed(columns: list[Column]) -> str:
    return ", ".join(
        f"{name_of(each)} (“{printable(next(iter(each.filled), ''))[:30]}”)" for each in columns
    )
