"""Sentences from a text file or a table, as people and spreadsheets save them."""

import csv
import io
from collections import Counter
from contextlib import suppress
from itertools import dropwhile
from pathlib import PurePath

import chardet
import regex

from nlu.annotation.annotator import MAX_SENTENCES

MAX_BYTES = 20_000_000
MAX_CHARACTERS = 4096
WHOLE_LINES = "whole lines"
_MAX_COLUMNS, _TITLE_ROWS, _SAMPLE = 500, 8, 200

_TABLES = {".csv": "\t;,|", ".tsv": "\t;,", ".tab": "\t;,"}
# Headings that say "the sentences are here", and others that only say "this row is a header".
_TEXT = regex.compile(
    r"((user|customer|input|raw|example|message|training) )?"
    r"(text|sentence|utterance|message|query|queries|question|example|phrase|input|comment|body"
    r"|content|review)s?( text)?"
)
_OTHER = regex.compile(r"(\w+ )?(id|intent|label|category|class|tag|date|time|timestamp)s?")
_LETTER = regex.compile(r"[\p{L}\p{Extended_Pictographic}]")
# For a table of one column, whose cells may still be quoted.
_NO_DELIMITER = "\uffff"
_Row = list[str]


class UnreadableFile(ValueError):
    """The message says why, and what to do."""


class AmbiguousColumn(UnreadableFile):
    """Read the file again with one of `choices` as the column. `samples` has a cell of each."""

    def __init__(self, message: str, choices: list[str], samples: list[str]) -> None:
        super().__init__(f"{message} Choose one of: {', '.join(choices)}.")
        self.choices, self.samples = choices, samples


def read_sentences(data: bytes, name: str, column: str | None = None) -> list[str]:
    """The file's sentences in order, repeats included, each with its white space made plain.

    `column` is a heading, or a number from 1; "whole lines" reads a table as plain text.
    """
    if len(data) > MAX_BYTES:
        raise UnreadableFile(f"{name} is over {MAX_BYTES // 10**6} MB. Split it into parts.")
    try:
        text = data.decode(chardet.detect(data, max_bytes=MAX_BYTES)["encoding"] or "utf-8")
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise UnreadableFile(
            f"{name} is not text, or has damaged characters. Save it as CSV or text, in UTF-8."
        )
    cells = _cells(text, name, column)
    sentences = [sentence for cell in cells if (sentence := " ".join(cell.split()))]
    if not sentences:
        raise UnreadableFile(f"{name} has no sentences.")
    if len(sentences) > MAX_SENTENCES:
        raise UnreadableFile(f"{name} has over {MAX_SENTENCES:,} sentences. Split it into parts.")
    if long := next((each for each in sentences if len(each) > MAX_CHARACTERS), None):
        raise UnreadableFile(
            f"“{long[:40]}…” in {name} is over {MAX_CHARACTERS:,} characters. "
            "Put each sentence on a line of its own."
        )
    return sentences


def _cells(text: str, name: str, column: str | None) -> list[str]:
    lines = io.StringIO(text, newline=None).readlines()
    if len(lines) > 10 * MAX_SENTENCES:
        raise UnreadableFile(f"{name} has over {10 * MAX_SENTENCES:,} lines. Split it into parts.")
    if lines and lines[0].startswith("```"):
        lines = [line for line in lines if not line.startswith("```")]
    if column == WHOLE_LINES:
        return lines
    delimiters = _TABLES.get(PurePath(name).suffix.lower())
    # Excel's way of naming the delimiter.
    if lines and (named := regex.fullmatch(r"sep=(.)\s*", lines[0])):
        delimiters, lines = named[1], lines[1:]
    delimiter = _delimiter(lines, delimiters or "\t")
    if not delimiter and not delimiters:
        # Commas make no table of a text file, unless it starts with a header that says so.
        delimiter = _delimiter(lines, ";,", headed=True)
        if not delimiter:
            return lines
    rows = _rows(lines, delimiter or _NO_DELIMITER, name)
    if not delimiter:
        return _only_column(rows, column)
    # "yes, that is right" may be two cells or one sentence. Spreadsheets put no space there.
    spaced = delimiter != "\t" and text.count(delimiter) == text.count(delimiter + " ")
    return _column(rows, name, column, spaced)


def _rows(lines: list[str], delimiter: str, name: str) -> list[_Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        rows = list(reader)
    except csv.Error:
        # A quotation mark that opens a sentence, not a field, would swallow the lines after it.
        if delimiter not in ("\t", _NO_DELIMITER):
            raise UnreadableFile(
                f"{name} has a stray quotation mark at or before line {reader.line_num}. "
                "Save it from a spreadsheet, or as .txt with a sentence a line."
            ) from None
        rows = [line.split(delimiter) for line in lines]
    return [[cell.strip() for cell in row] for row in rows if "".join(row).strip()]


def _delimiter(lines: list[str], candidates: str, headed: bool = False) -> str | None:
    """The first that gives a header, or else nearly every row the same several cells."""
    start = [line[: 4 * MAX_CHARACTERS] for line in lines[:_SAMPLE]]
    tables = {}
    for each in candidates:
        with suppress(csv.Error):
            rows = csv.reader(start, delimiter=each, skipinitialspace=True)
            tables[each] = [row for row in rows if "".join(row).strip()]
    for each, table in tables.items():
        at = _header(table)
        if at is not None and len(table[at]) > 1 and not (headed and _width(table) < 2):
            return each
    for each, table in tables.items():
        if headed or not table or _header(table) is not None:
            continue
        width = _width(table)
        body = list(dropwhile(lambda row: len(row) == 1, table))
        regular = sum(len(row) == width for row in body) >= max(0.8 * len(body), len(table) / 2)
        if width > 1 and regular:
            return each
    return None


def _width(rows: list[_Row]) -> int:
    counts = Counter(map(len, rows))
    return max(counts, key=lambda width: (counts[width], width), default=0)


def _heading(cell: str) -> str:
    return " ".join(regex.findall(r"\p{L}+", cell.lower()))


def _header(rows: list[_Row]) -> int | None:
    """The first row near the top that reads as headings. Above it may stand a title."""
    for at, row in enumerate(rows[:_TITLE_ROWS]):
        cells = [cell for cell in row if cell.strip()]
        known = [
            cell
            for cell in cells
            if (_TEXT.fullmatch(_heading(cell)) or _OTHER.fullmatch(_heading(cell)))
            and not regex.search(r"[\d?!]", cell)
            # A label such as "question" comes again below; a heading seldom does.
            and not any(cell in other for other in rows[:_SAMPLE] if other != row)
        ]
        wordy = any(len(cell.split()) > 3 for cell in cells)
        title = len(cells) == 1 and _header(rows[at + 1 : at + 3]) is not None
        if known and (len(known) > 1 or not wordy) and not title:
            return at
    return None


def _stands_out(rows: list[_Row]) -> bool:
    """Whether the first row is headings that we do not know: words over numbers, or over labels."""
    if len(rows) < 2 or any(len(cell.split()) > 2 for cell in rows[0]):
        return False
    for first, *rest in zip(*rows[:_SAMPLE], strict=False):
        numbers = not any(map(_LETTER.search, rest)) and all(rest)
        labels = first not in rest and min(Counter(rest).values()) > 1 and len(rest) > 3
        if _LETTER.search(first) and (numbers or labels):
            return True
    return False


def _only_column(rows: list[_Row], column: str | None) -> list[str]:
    cells = [row[0] for row in rows]
    at = _header(rows)
    # Only the first line can be told from a sentence such as "help", or the one after a title.
    if at is not None and at < 3 and _TEXT.fullmatch(_heading(cells[at])):
        return cells[at + 1 :]
    return cells[1:] if cells[:1] == [column] else cells


def _column(rows: list[_Row], name: str, column: str | None, spaced: bool) -> list[str]:
    at = _header(rows)
    prose = spaced and at is None
    if at is None and column:
        at = next((at for at, row in enumerate(rows[:_TITLE_ROWS]) if column in row), None)
        at = None if column.isdecimal() else at
    if at is None:
        # Rows of one cell at the top are a title, unless others like them come later.
        below = list(dropwhile(lambda row: sum(map(bool, row)) == 1, rows))
        if len(rows) - len(below) < 4 and all(sum(map(bool, row)) > 1 for row in below):
            rows = below or rows
        at = 0 if _stands_out(rows) else None
    header, body = ([], rows) if at is None else (rows[at], rows[at + 1 :])
    body = [row for row in body if row != header]
    width = len(header) or _width(body)
    if width > _MAX_COLUMNS:
        raise UnreadableFile(f"{name} has over {_MAX_COLUMNS} columns. Save only the sentences.")
    if wide := next((row for row in body if any(row[width:])), None):
        raise UnreadableFile(
            f"The row “{', '.join(wide)[:60]}” of {name} has more than {width} cells. "
            "Put quotation marks around its sentence, or save the file as .txt."
        )
    columns = [[row[at] for row in body if at < len(row) and row[at]] for at in range(width)]
    names = [
        header[at] if header and header[at] and header.count(header[at]) == 1 else str(at + 1)
        for at in range(width)
    ]
    worded = [at for at in range(width) if any(map(_LETTER.search, columns[at]))]
    found = _sentence_column(header, columns, worded)
    if column:
        for spellings in (names, [each.lower() for each in names], map(str, range(1, width + 1))):
            if column in (listed := list(spellings)):
                return columns[listed.index(column)]
        problem = f"{name} has no column “{column}”."
    elif not worded:
        return []
    elif found is not None and not prose:
        return columns[found]
    else:
        problem = f"Which column of {name} holds the sentences?"
    choices, samples = [names[at] for at in worded], [columns[at][0] for at in worded]
    if not header:
        choices.append(WHOLE_LINES)
        samples.append(", ".join(body[0]))
    raise AmbiguousColumn(problem, choices, samples)


def _sentence_column(header: _Row, columns: list[list[str]], worded: list[int]) -> int | None:
    """The one with a heading such as "text", or the only one that is not labels or ids."""
    headings = [_heading(cell) for cell in header] or [""] * len(columns)
    named = [at for at, heading in enumerate(headings) if _TEXT.fullmatch(heading)]
    others = [at for at in worded if not _OTHER.fullmatch(headings[at])]
    spoken = [at for at in others if any(" " in cell for cell in columns[at])]
    likeliest = named or spoken or others
    return likeliest[0] if len(likeliest) == 1 else None
