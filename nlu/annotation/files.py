"""Sentences from a text file or a table, as people and spreadsheets save them."""

from itertools import dropwhile
from pathlib import PurePath

from nlu.annotation import tables
from nlu.annotation.annotator import MAX_SENTENCES
from nlu.annotation.tables import MAX_BYTES, MAX_CHARACTERS, Row, UnreadableFile

WHOLE_LINES = "whole lines"
_STRAY_QUOTE = "Save it from a spreadsheet, or as .txt with a sentence a line."

_TABLES = {".csv": "\t;,|", ".tsv": "\t;,", ".tab": "\t;,"}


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
    cells = _cells(tables.decode(data, name), name, column)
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
    lines = tables.lines_of(text)
    if len(lines) > 10 * MAX_SENTENCES:
        raise UnreadableFile(f"{name} has over {10 * MAX_SENTENCES:,} lines. Split it into parts.")
    if column == WHOLE_LINES:
        return lines
    named, lines = tables.named_delimiter(lines)
    delimiters = named or _TABLES.get(PurePath(name).suffix.lower())
    delimiter = tables.find_delimiter(lines, delimiters or "\t")
    if not delimiter and not delimiters:
        # Commas make no table of a text file, unless it starts with a header that says so.
        delimiter = tables.find_delimiter(lines, ";,", headed=True)
        if not delimiter:
            return lines
    rows = tables.read_rows(lines, delimiter or tables.NO_DELIMITER, name, _STRAY_QUOTE)
    if not delimiter:
        return _only_column(rows, column)
    # "yes, that is right" may be two cells or one sentence. Spreadsheets put no space there.
    spaced = delimiter != "\t" and text.count(delimiter) == text.count(delimiter + " ")
    return _column(rows, name, column, spaced)


def _only_column(rows: list[Row], column: str | None) -> list[str]:
    cells = [row[0] for row in rows]
    at = tables.find_header(rows)
    # Only the first line can be told from a sentence such as "help", or the one after a title.
    if at is not None and at < 3 and tables.TEXT_HEADING.fullmatch(tables.heading_of(cells[at])):
        return cells[at + 1 :]
    return cells[1:] if cells[:1] == [column] else cells


def _column(rows: list[Row], name: str, column: str | None, spaced: bool) -> list[str]:
    at = tables.find_header(rows)
    prose = spaced and at is None
    if at is None and column:
        at = next((at for at, row in enumerate(rows[: tables.TITLE_ROWS]) if column in row), None)
        at = None if column.isdecimal() else at
    if at is None:
        # Rows of one cell at the top are a title, unless others like them come later.
        below = list(dropwhile(lambda row: sum(map(bool, row)) == 1, rows))
        if len(rows) - len(below) < 4 and all(sum(map(bool, row)) > 1 for row in below):
            rows = below or rows
        at = 0 if tables.stands_out(rows) else None
    header, body = ([], rows) if at is None else (rows[at], rows[at + 1 :])
    body = [row for row in body if row != header]
    width = len(header) or tables.usual_width(body)
    if width > tables.MAX_COLUMNS:
        raise UnreadableFile(
            f"{name} has over {tables.MAX_COLUMNS} columns. Save only the sentences."
        )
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
    worded = [at for at in range(width) if any(map(tables.LETTER.search, columns[at]))]
    found = tables.sentence_column(header, columns, worded)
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
