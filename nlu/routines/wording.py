"""The patterns in `words/`. Each line of an entry is one wording, and @name stands for an entry."""

from functools import cache
from pathlib import Path
from typing import TypeAlias

import regex
import yaml

from nlu.routines.tree import is_plain

Found: TypeAlias = regex.Match
_MARKS = " ,.;:!?-–—…"
_QUOTES = {'"': '"', "“": "”", "'": "'", "‘": "’", "«": "»", "`": "`"}
#: By their source, so that none kept from an older version can be taken for another.
compiled: dict[str, regex.Pattern] = {}


@cache
def _entries() -> dict[str, str]:
    files = sorted(Path(__file__).with_name("words").glob("*.yml"))
    return {k: v for file in files for k, v in yaml.safe_load(file.read_text("utf-8")).items()}


@cache
def _source(name: str) -> str:
    either = "|".join(_entries()[name].splitlines())
    # Phones curl apostrophes. One that ends a class, as in [\w'-], is already in brackets.
    either = regex.sub(r"'(?!-\])", "['’]", either).replace("'-]", "'’-]")
    return "(?:" + regex.sub(r"@(\w+)", lambda found: _source(found[1]), either) + ")"


@cache
def pattern(name: str, before: str = "", after: str = "") -> regex.Pattern:
    source = before + _source(name) + after
    if source not in compiled:
        compiled[source] = regex.compile(source, regex.IGNORECASE)
    return compiled[source]


@cache
def words(name: str) -> tuple[str, ...]:
    """An entry that is a plain list of words."""
    return tuple(regex.split(r"[|\n]", _entries()[name].strip()))


def whole(name: str, text: str) -> Found | None:
    return pattern(name).fullmatch(text)


def opening(name: str, text: str, start: int = 0) -> Found | None:
    """The wording as whole words at the start, with the spaces and commas that follow."""
    return pattern(name, "", r"(?:(?<!\w)|(?![\w'’-]))[ ,:]*").match(text, start)


def within(name: str, text: str) -> Found | None:
    return pattern(name, r"(?<![\w'’-])", r"(?![\w'’-])").search(text)


def after(name: str, text: str) -> str:
    """`text` without any number of such openings."""
    start = 0
    while (found := opening(name, text, start)) and found.end() > start:
        start = found.end()
    return text[start:]


def closing(name: str, text: str) -> Found | None:
    return pattern(name, r"(?r)[ ,]+", "$").match(text)


def before(name: str, text: str) -> str:
    """`text` without any number of such endings."""
    while found := closing(name, text):
        text = text[: found.start()]
    return text


def one_line(text: str) -> str:
    return " ".join("".join(c if is_plain(c) else " " for c in text).split())


def trim(text: str) -> str:
    return text.strip(_MARKS)


def unquote(text: str) -> str:
    text = trim(text)
    if len(text) > 1 and _QUOTES.get(text[0]) == text[-1] and text[-1] not in text[1:-1]:
        return text[1:-1].strip()
    return text


def number(text: str) -> int | None:
    """The number in "3", "three times", "twice" or "twenty five"."""
    if digits := regex.search(r"[0-9]{1,9}", text):
        return int(digits[0])
    values = [_numbers().get(word, 0) for word in regex.findall(r"\w+", text.lower())]
    return sum(values) or None


@cache
def _numbers() -> dict[str, int]:
    found = {"couple": 2, "few": 3, "several": 3, "dozen": 12, "hundred": 100, "thousand": 1000}
    for name, step in (("small", 1), ("ordinal", 1), ("so_often", 1), ("tens", 10)):
        found |= {word: place * step for place, word in enumerate(words(name), 1)}
    return found | {"million": 10**6}


def end_of(name: str, text: str) -> int:
    """Where the text goes on after such an opening, or 0 if it has none."""
    found = opening(name, text)
    return found.end() if found else 0
