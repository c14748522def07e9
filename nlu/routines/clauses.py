"""Cutting a specification into clauses, with or without the help of punctuation."""

from dataclasses import dataclass, field
from enum import IntEnum

import regex

from nlu.routines import wording
from nlu.routines.finding import plain_verb
from nlu.routines.skills import Known

#: How far ahead a pattern may look. It keeps the time linear in the length of the message.
SIGHT = 120
QUOTED = r"""(?<!\w)(?:"[^"\n]{1,500}"|“[^”\n]{1,500}”|['‘](?:[^'’\n]|['’]\w){1,500}?['’](?!\w))"""
_TOKEN = regex.compile(
    rf"{QUOTED}|\n|[,.;:!?…]{{1,9}}(?=\s|$)|,"
    r"|(?:[^\s,.;:!?…]|[.:;!?…]{1,9}(?=\w)|,(?=\d))+"
)
_KEYWORDS = ("else", "meanwhile", "if", "until", "while", "each", "repeat", "before", "after")
_TESTS = ("if", "until")


class Gap(IntEnum):
    """How firmly a clause is set off from the one before it."""

    NONE = 0
    AND = 1
    COMMA = 2
    THEN = 3
    LINE = 4
    STOP = 5


@dataclass
class Clause:
    gap: Gap
    #: "act", or the entry of the keyword that opens it.
    kind: str = "act"
    keyword: wording.Found | None = None
    text: str = ""
    words: list[str] = field(default_factory=list)
    #: Whether it follows a bare "and then", which binds closer than ", then".
    close: bool = False


def start_strength(ahead: str) -> int:
    """How surely a step starts here: 3 for a skill, 2 for a verb and its object, 1 for a verb."""
    ahead = ahead[:SIGHT]
    led = wording.after("lead", ahead)
    led = plain_verb(led[wording.end_of("manner", led) :])
    if wording.opening("skill_opening", led):
        return 3
    word, _, rest = led.partition(" ")
    taking = bool(wording.opening("argument", rest))
    if wording.opening("auxiliary", rest):
        return 0
    if wording.opening("verb", word):
        # "Heat soup" is a step, and the end of "add salt and water" is not.
        noun = rest[:1].isalpha() and word.isalpha() and not wording.opening("function_word", rest)
        acts = noun and not wording.whole("also_a_quality", word)
        return 2 if taking else int(acts or not wording.opening("also_a_thing", word))
    taking = bool(wording.opening("sure_argument", rest))
    return int(taking and word.isalpha() and not wording.whole("not_a_verb", word))


def may_end(word: str) -> bool:
    return not wording.whole("unfinished", word)


def split(text: str, known: Known) -> list[Clause]:
    clauses = [Clause(Gap.STOP)]
    # The gap since the last word, and where the words of the last clause began and ended.
    gap, start, end, skip = Gap.STOP, 0, 0, 0
    for token in _TOKEN.finditer(text):
        if token.start() < skip:
            continue
        word, ahead, last = token[0], text[token.start() : token.start() + SIGHT], clauses[-1]
        mark = _gap(word, ahead, last)
        if mark is not None:
            gap = max(gap, mark)
            if mark == Gap.THEN:
                skip = token.start() + wording.end_of("then", ahead)
            continue
        keyword = _keyword(ahead, gap, last)
        between = text[end : token.start()].lower().split() if gap else []
        listed = gap == Gap.COMMA and last.kind == "act" and "and" in between
        if keyword or _cuts(ahead, Gap.AND if listed else gap, last, known):
            last = Clause(gap, *(keyword or ("act", None)))
            last.close = between == ["and", "then"]
            clauses.append(last)
        gap = Gap.NONE
        if keyword:
            skip = token.start() + len(keyword[1][0].rstrip(" ,:"))
            continue
        if not last.words:
            start = token.start()
        end = token.end()
        last.words.append(word)
        last.text = text[start : min(end, start + 2000)].replace("\n", " ")
    return [clause for clause in clauses if clause.text or clause.keyword]


def _gap(word: str, ahead: str, last: Clause) -> Gap | None:
    if word == "\n":
        return Gap.LINE
    if word in (",", ":", "-", "–", "—"):
        return Gap.COMMA
    if not word.strip(",.;:!?…"):
        return Gap.STOP
    if word.lower() in ("and", "n", "&", "+", "plus"):
        return Gap.AND
    return Gap.THEN if wording.opening("then", ahead) and not _only_says(last) else None


def _speaks(clause: Clause) -> bool:
    return clause.kind == "act" and bool(wording.opening("speaking", _gist(clause)))


def _only_says(clause: Clause) -> bool:
    """Whether the words to be said are still to come."""
    return clause.kind == "act" and bool(wording.whole("about_to_speak", _gist(clause)))


def _gist(clause: Clause) -> str:
    return wording.after("lead", clause.text[:SIGHT])


def _keyword(ahead: str, gap: Gap, last: Clause) -> tuple[str, wording.Found] | None:
    if gap < Gap.THEN and _only_says(last):
        return None
    inside = gap == Gap.NONE and bool(_gist(last))
    for kind in _KEYWORDS:
        if not (found := wording.opening(kind, ahead)):
            continue
        if inside and wording.whole("holds_keyword", f"{last.words[-1]} {found[0].split()[0]}"):
            return None
        if inside and kind == "repeat" and not wording.opening("again", ahead):
            return None
        if inside and kind in ("before", "after") and _speaks(last):
            return None
        return kind, found
    return None


def _cuts(ahead: str, gap: Gap, last: Clause, known: Known) -> bool:
    """Whether a new step starts here."""
    if gap >= Gap.THEN or last.kind in ("else", "meanwhile", "each", "repeat"):
        return True
    if not _gist(last) or _only_says(last):
        return False
    strength = 3 if wording.opening("going_back", ahead) else start_strength(ahead)
    if last.kind != "act" and gap == Gap.COMMA:
        return True
    if gap == Gap.NONE:
        if last.kind in _TESTS and len(last.words) > 1:
            # "If it's on turn it off": the test may end in a particle, but not in "is".
            open_ended = may_end(last.words[-1]) or wording.whole("particle", last.words[-1])
            sure = strength > 1 or (strength and last.kind == "if" and _has_predicate(last, ahead))
            return bool(open_ended and sure and not wording.opening("joining", ahead))
        if len(_gist(last).split()) < 2 or not may_end(last.words[-1]):
            return False
        if wording.opening("joining", ahead) or wording.whole("causing", last.text[-SIGHT:]):
            return False
        plain = wording.opening("plain_command", ahead)
        return strength == 3 or (strength == 2 and bool(plain) and not _speaks(last))
    if known.routines and known.routine(regex.split(r"[,.;\n]| and | then ", ahead)[0]):
        return True
    if wording.opening("elided", ahead) and wording.within("studying", last.text[:SIGHT]):
        return True
    if _speaks(last) and gap == Gap.COMMA and not last.text.endswith(('"', "”")):
        return strength > 1
    return strength > 0


def _has_predicate(test: Clause, ahead: str) -> bool:
    """Whether a lone verb can be the step: in "if the lights turn red" it cannot."""
    return bool(wording.within("predicate", test.text[:SIGHT]) and wording.opening("verb", ahead))
