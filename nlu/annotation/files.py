"""Sentences from a text file or a table, as people and spreadsheets save them."""

import csv
import io
from collections import Counter
from pathlib import PurePath

import charset_normalizer
import regex

from nlu.annotation.annotator import MAX_SENTENCES

MAX_BYTES = 20_000_000
MAX_CHARACTERS = 4096
_MAX_COLUMNS = 500

_TABLES = {".csv": "\t;,|", ".tsv": "\t", ".tab": "\t"}
# Headings that say "the sentences are here", and others that only say "this row is a header".
_TEXT = regex.compile(
    r"((user|customer|input|raw|example|message|training) )?"
    r"(text|sentence|utterance|message|query|queries|question|example|phrase|input|comment|body"
    r"|content|review)s?( text)?"
)
_OTHER = regex.compile(r"(\w+ )?(id|intent|label|category|class|tag|date|time|timestamp)s?")
_LETTER = regex.compile(r"[\p{L}\p{Extended_Pictographic}]")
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
    decoded = charset_normalizer.from_bytes(data).best()
    if decoded is None or "\0" in (text := str(decoded).lstrip("\ufeff")):
        raise UnreadableFile(f"{name} is not text. Save it as CSV or plain text, in UTF-8.")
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
    return text.splitlines()
