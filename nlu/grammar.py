"""Draw training sentences from the patterns in `nlu/data`.

Each line of a rule or an intent is a pattern:

    (a|b|)        one of the alternatives, which may be empty; a whole line may be a|b too
    <rule>        a draw from that rule
    [words]       a name
    {role:words}  gives the names inside another role, such as `denied`
    word+s        the plural

Sentences are then roughened as people type them: fillers, capitals, punctuation and typos.
"""

import random
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from nlu.names import plural

DATA = Path(__file__).with_name("data")

# Smileys are words, though they hold a bracket.
_TOKEN = re.compile(r":\)(?=[|)]|$)|(?<=\|):\((?=\|)|<\w+>|\{\w+:|[()\[\]}|]|[^()\[\]{}|<:]+|.")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_SHORTHAND = {
    "and": "n & an",
    "are": "r",
    "from": "frm form",
    "is": "iz si",
    "not": "nt",
    "please": "pls plz",
    "that": "dat tht",
    "the": "teh da",
    "this": "dis ths",
    "to": "2 too",
    "what": "wat wht",
    "with": "w w/ wit",
    "you": "u ya",
    "your": "ur",
}
_QUESTIONS = ("query", "clarification", "why", "help")


@dataclass(frozen=True)
class Span:
    role: str
    start: int
    end: int


@dataclass(frozen=True)
class Example:
    text: str
    intent: str
    spans: tuple[Span, ...] = ()


@dataclass(frozen=True)
class _Group:
    opener: str
    choices: list[list["_Group | str"]]


#: A stretch of a sentence, and its role if it is a name.
_Piece = tuple[str, str | None]


class Grammar:
    def __init__(self, files: Iterable[Path] = ()) -> None:
        self._rules: dict[str, _Group] = {}
        self._intents: dict[str, tuple[_Group, int]] = {}
        for file in sorted(files or DATA.glob("*.yml")):
            content = yaml.safe_load(file.read_bytes())
            for name, lines in content.get("rules", {}).items():
                self._rules[f"<{name}>"] = _parse(lines)
            for name, intent in content.get("intents", {}).items():
                self._intents[name] = _parse(intent["says"]), intent["samples"]

    def examples(self, seed: int = 0) -> list[Example]:
        rng = random.Random(seed)
        return [
            _join(self._roughen(self._draw(patterns, rng), intent, rng), intent, rng)
            for intent, (patterns, samples) in self._intents.items()
            for _ in range(samples)
        ]

    def vary(self, example: Example, rng: random.Random) -> Example:
        """A given sentence as it might be typed another time, often about something else."""
        pieces: list[_Piece] = []
        done = 0
        for span in example.spans:
            name = example.text[span.start : span.end]
            if span.role != "note" and name != example.text and rng.random() < 0.7:
                name = "".join(text for text, _ in self._draw("<noun>", rng))
            pieces += [(example.text[done : span.start], None), (name, span.role)]
            done = span.end
        pieces.append((example.text[done:].rstrip(" .!?"), None))
        pieces = [piece for piece in pieces if piece[0]] or [(example.text, None)]
        return _join(self._roughen(pieces, example.intent, rng), example.intent, rng)

    def _draw(self, node: _Group | str, rng: random.Random, role: str = "name") -> list[_Piece]:
        if isinstance(node, str):
            is_rule = node.startswith("<") and node.endswith(">")
            return self._draw(self._rules[node], rng, role) if is_rule else [(node, None)]
        if node.opener.startswith("{"):
            role = node.opener[1:-1]
        pieces = [p for part in rng.choice(node.choices) for p in self._draw(part, rng, role)]
        return [("".join(text for text, _ in pieces), role)] if node.opener == "[" else pieces

    def _roughen(self, pieces: list[_Piece], intent: str, rng: random.Random) -> list[_Piece]:
        # A filler would turn "ok" into "thanks ok", and a bare name into a sentence.
        plain = intent.startswith("other.") and intent not in ("other.remark", "other.offtopic")
        if not plain and rng.random() < 0.12:
            gap = rng.choice([" ", " ", ", ", "! "])
            pieces = [*self._draw("<filler>", rng), (gap, None), *pieces]
        if not plain and rng.random() < 0.08:
            pieces = [*pieces, (" ", None), *self._draw("<trailer>", rng)]
        if not pieces[-1][0].endswith("?") and rng.random() < 0.4:
            asks = any(word in intent for word in _QUESTIONS) and "meant" not in intent
            marks = ["?", "?", "?", "??", "."] if asks else [".", ".", "!", "!!", "..."]
            pieces = [*pieces, (rng.choice(marks + ["?"] * 3 * ("other" in intent)), None)]
        return pieces


def _parse(lines: str) -> _Group:
    choices = [
        choice
        for line in lines.strip().splitlines()
        for choice in _group(iter(_TOKEN.findall(line)), "", line).choices
    ]
    return _Group("", choices)


def _group(tokens: Iterator[str], opener: str, line: str) -> _Group:
    choices: list[list[_Group | str]] = [[]]
    closer = _CLOSERS.get(opener[:1])
    for token in tokens:
        if token == closer:
            return _Group(opener, choices)
        if token in _CLOSERS.values():
            break
        if token == "|":
            choices.append([])
        else:
            choices[-1].append(_group(tokens, token, line) if token[0] in _CLOSERS else token)
    else:
        if closer is None:
            return _Group(opener, choices)
    raise ValueError(f"Unbalanced brackets in the pattern: {line}")


def _join(pieces: list[_Piece], intent: str, rng: random.Random) -> Example:
    merged: list[_Piece] = []
    for words, role in pieces:
        if merged and role is None and merged[-1][1] is None:
            words = merged.pop()[0] + words
        merged.append((words, role))
    cases: list[Callable[[str], str]] = [str, str.lower, str.upper]
    [case] = rng.choices(cases, [80, 17, 3])
    text, spans = "", []
    for words, role in merged:
        words = re.sub(r"(\w+)\+s", lambda m: _plural(m[1]), re.sub(" +", " ", words))
        words = case(re.sub(r"[a-z']{2,}", lambda m: _mistype(m[0], rng), words))
        if role or not text or text.endswith(" "):
            words = words.strip() if role else words.lstrip()
        if role and words[0] in "aeiou" and re.search(r"\ba $", text) and rng.random() < 0.9:
            text = text[:-1] + "n "
        if role:
            spans.append(Span(role, len(text), len(text) + len(words)))
        text += words
    if text[0].isascii() and rng.random() < 0.35:
        text = text[0].upper() + text[1:]
    return Example(text.rstrip(), intent, tuple(spans))


_plural = cache(plural)


def _mistype(word: str, rng: random.Random) -> str:
    if word in _SHORTHAND and rng.random() < 0.06:
        return rng.choice(_SHORTHAND[word].split())
    if len(word) < 4 or rng.random() > 0.04:
        return word
    at = rng.randrange(1, len(word) - 1)
    before, letter, after = word[:at], word[at], word[at + 1 :]
    return before + rng.choice(
        [
            after,
            letter * 2 + after,
            after[0] + letter + after[1:],
            rng.choice("aeiosrtn") + after,
        ]
    )
