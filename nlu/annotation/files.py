"""Sentences from a text file or a table, as people and spreadsheets save them."""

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
    columns = tables.columns_of(rows, name, [column])
    worded = [each for each in columns if each.has_words]
    if column:
        if len(found := tables.called(columns, column)) == 1:
            return found[0].cells
        problem = f"{name} has {'several columns' if found else 'no column'} “{column}”."
    elif not worded:
        return []
    else:
        is_prose = spaced and tables.find_header(rows) is None
        if not is_prose and (likeliest := tables.sentence_column(columns)):
            return likeliest.cells
        problem = f"Which column of {name} holds the sentences?"
    headings = [each.heading for each in columns]
    choices = [
        each.heading if each.heading and headings.count(each.heading) == 1 else str(each.number)
        for each in worded
    ]
    samples = [each.filled[0] for each in worded]
    if not any(headings):
        choices.append(WHOLE_LINES)
        samples.append(", ".join(cell for each in columns for cell in each.cells[:1]))
    raise AmbiguousColumn(problem, choices, samples)
