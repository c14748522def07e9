"""Finding the cells, the header and the column of text in a table as people save it."""

import csv
import io
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import dropwhile

import chardet
import regex

MAX_BYTES = 20_000_000
MAX_CHARACTERS = 4096
_MAX_COLUMNS, _TITLE_ROWS, _SAMPLE = 500, 8, 200

# Headings that say "the sentences are here", and others that only say "this row is a header".
TEXT_HEADING = regex.compile(
    r"((user|customer|input|raw|example|message|training) )?"
    r"(text|sentence|utterance|message|query|queries|question|example|phrase|input|comment|body"
    r"|content|review)s?( text)?"
)
_OTHER = regex.compile(r"(\w+ )?(id|intent|label|category|class|tag|date|time|timestamp)s?")
_LETTER = regex.compile(r"[\p{L}\p{Extended_Pictographic}]")
# For a table of one column, whose cells may still be quoted.
NO_DELIMITER = "\uffff"
Row = list[str]


class UnreadableFile(ValueError):
    """The message says why, and what to do."""


@dataclass(frozen=True)
class Column:
    number: int  # from 1
    #: Empty if it has none.
    heading: str
    #: One a row, each with its white space made plain.
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @property
    def has_words(self) -> bool:
        return any(map(_LETTER.search, self.cells))

    def is_headed(self, pattern: regex.Pattern[str]) -> bool:
        return bool(pattern.fullmatch(heading_of(self.heading)))


def decode(data: bytes, name: str) -> str:
    try:
        text = data.decode(chardet.detect(data, max_bytes=MAX_BYTES)["encoding"] or "utf-8")
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise UnreadableFile(
            f"{name} is not text, or has damaged characters. Save it as CSV or text, in UTF-8."
        )
    # macOS may spell "é" as two characters, and the same sentence must not pass for another.
    return unicodedata.normalize("NFC", text)


def lines_of(text: str) -> list[str]:
    """Without the fence that a table pasted from a chat has around it."""
    lines = io.StringIO(text, newline=None).readlines()
    if lines and lines[0].startswith("```"):
        return [line for line in lines if not line.startswith("```")]
    return lines


def named_delimiter(lines: list[str]) -> tuple[str | None, list[str]]:
    """The delimiter that Excel names in a first line, if any, and the other lines."""
    named = regex.fullmatch(r"sep=(.)\s*", lines[0]) if lines else None
    return (named[1], lines[1:]) if named else (None, lines)


def read_rows(lines: list[str], delimiter: str, name: str, advice: str) -> list[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        rows = list(reader)
    except csv.Error:
        # A quotation mark that opens a sentence, not a field, would swallow the lines after it.
        if delimiter not in ("\t", NO_DELIMITER):
            raise UnreadableFile(
                f"{name} has a stray quotation mark at or before line {reader.line_num}. {advice}"
            ) from None
        rows = [line.split(delimiter) for line in lines]
    return [[cell.strip() for cell in row] for row in rows if "".join(row).strip()]


def find_delimiter(lines: list[str], candidates: str, headed: bool = False) -> str | None:
    """The first that gives a header, or else nearly every row the same several cells."""
    start = [line[: 4 * MAX_CHARACTERS] for line in lines[:_SAMPLE]]
    tables = {}
    for each in candidates:
        with suppress(csv.Error):
            rows = csv.reader(start, delimiter=each, skipinitialspace=True)
            tables[each] = [row for row in rows if "".join(row).strip()]
    for each, table in tables.items():
        at = find_header(table)
        if at is not None and len(table[at]) > 1 and not (headed and _usual_width(table) < 2):
            return each
    for each, table in tables.items():
        if headed or not table or find_header(table) is not None:
            continue
        width = _usual_width(table)
        body = list(dropwhile(lambda row: len(row) == 1, table))
        regular = sum(len(row) == width for row in body) >= max(0.8 * len(body), len(table) / 2)
        if width > 1 and regular:
            return each
    return None


def _usual_width(rows: list[Row]) -> int:
    counts = Counter(map(len, rows))
    return max(counts, key=lambda width: (counts[width], width), default=0)


def heading_of(cell: str) -> str:
    return " ".join(regex.findall(r"\p{L}+", cell.lower()))


def find_header(rows: list[Row]) -> int | None:
    """The first row near the top that reads as headings. Above it may stand a title."""
    for at, row in enumerate(rows[:_TITLE_ROWS]):
        cells = [cell for cell in row if cell.strip()]
        known = [
            cell
            for cell in cells
            if (TEXT_HEADING.fullmatch(heading_of(cell)) or _OTHER.fullmatch(heading_of(cell)))
            and not regex.search(r"[\d?!]", cell)
            # A label such as "question" comes again below; a heading seldom does.
            and not any(cell in other for other in rows[:_SAMPLE] if other != row)
        ]
        wordy = any(len(cell.split()) > 3 for cell in cells)
        title = len(cells) == 1 and find_header(rows[at + 1 : at + 3]) is not None
        if known and (len(known) > 1 or not wordy) and not title:
            return at
    return None


def _stands_out(rows: list[Row]) -> bool:
    """Whether the first row is headings that we do not know: words over numbers, or over labels."""
    if len(rows) < 2 or any(len(cell.split()) > 2 for cell in rows[0]):
        return False
    for first, *rest in zip(*rows[:_SAMPLE], strict=False):
        numbers = not any(map(_LETTER.search, rest)) and all(rest)
        labels = first not in rest and min(Counter(rest).values()) > 1 and len(rest) > 3
        if _LETTER.search(first) and (numbers or labels):
            return True
    return False


def columns_of(rows: list[Row], name: str, given: Collection[str | None] = ()) -> list[Column]:
    """Without the title and the header. A row that holds a `given` heading is the header."""
    header, body = _split(rows, {each.strip().casefold() for each in given if each})
    body = [row for row in body if row != header]
    width = len(header) or _usual_width(body)
    if width > _MAX_COLUMNS:
        raise UnreadableFile(f"{name} has over {_MAX_COLUMNS} columns. Keep only those needed.")
    if wide := next((row for row in body if any(row[width:])), None):
        raise UnreadableFile(
            f"The row “{', '.join(wide)[:60]}” of {name} has more than {width} cells. "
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


def _split(rows: list[Row], headings: set[str]) -> tuple[Row, list[Row]]:
    """The header, which may be empty, and the rows below it."""
    at = find_header(rows)
    if at is None:
        worded = {each for each in headings if not each.isdecimal()}
        top = enumerate(rows[:_TITLE_ROWS])
        at = next((at for at, row in top if worded & set(map(str.casefold, row))), None)
    if at is not None:
        return rows[at], rows[at + 1 :]
    below = list(dropwhile(lambda row: sum(map(bool, row)) == 1, rows))
    is_title = len(rows) - len(below) < 4
    if is_title and _stands_out(below):
        return below[0], below[1:]
    # Rows of one cell at the top are no title if others like them come later.
    if is_title and all(sum(map(bool, row)) > 1 for row in below):
        return [], below or rows
    return (rows[0], rows[1:]) if _stands_out(rows) else ([], rows)


def called(columns: Sequence[Column], wanted: str) -> list[Column]:
    """Those with this heading, or else with it in another case, or else with this number."""
    wanted = wanted.strip()
    return (
        [each for each in columns if each.heading == wanted]
        or [each for each in columns if each.heading.casefold() == wanted.casefold()]
        or [each for each in columns if str(each.number) == wanted]
    )


def sentence_column(columns: Sequence[Column]) -> Column | None:
    """The one with a heading such as "text", or the only one that is not labels or ids."""
    named = [each for each in columns if each.is_headed(TEXT_HEADING)]
    others = [each for each in columns if each.has_words and not each.is_headed(_OTHER)]
    spoken = [each for each in others if any(" " in cell for cell in each.cells)]
    likeliest = named or spoken or others
    return likeliest[0] if len(likeliest) == 1 else None
