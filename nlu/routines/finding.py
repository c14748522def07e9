"""Which of a chat's routines a message asks for."""

from collections.abc import Iterable
from dataclasses import dataclass

import regex
from rapidfuzz.distance import OSA

from nlu import names as spelling
from nlu.routines import wording
from nlu.routines.tree import LONGEST_NAME

#: From here up a match can be run at once. Below it, ask first.
SURE = 0.85


@dataclass(frozen=True)
class Match:
    name: str
    #: 1 for the name itself, 0.9 for its words in another form, 0.8 for a typo, 0.6 for a part.
    sure: float


def match(text: str, names: Iterable[str]) -> Match | None:
    """Every word must belong to the name or to asking, so "I hate the drill" is no match."""
    if len(text) > 3 * LONGEST_NAME:
        return None
    said = wording.trim(wording.one_line(text))
    asked = wording.before("asked", wording.after("asking", said))
    verb = wording.opening("running", asked)
    # A name may itself begin or end with a word of asking: "start the car", "hello time".
    forms = {said, asked, wording.after("asking", said), asked[verb.end() if verb else 0 :]}
    scores = {name: max(_score(form, name, bool(verb)) for form in forms) for name in names}
    best = max(scores.values(), default=0)
    winners = [name for name, score in scores.items() if score == best]
    return Match(winners[0], best) if best and len(winners) == 1 else None


def _score(said: str, name: str, told_to_run: bool) -> float:
    if spelling.key(wording.unquote(said)) == spelling.key(name):
        # "A mug" or "my orchid" alone describes a photo, whatever the routines are called.
        return 0 if not told_to_run and wording.opening("owner", said) else 1
    if not told_to_run and wording.opening("owner", said):
        return 0
    given, wanted = _solid(said), _solid(name)
    if not given or not wanted:
        return 0
    if spelling.same("".join(given), "".join(wanted)):
        return 0.9
    score, left = 0.9, list(wanted)
    for word in given:
        closeness, twin = max(((_alike(word, other), other) for other in left), default=(0, ""))
        if not closeness:
            return 0
        left.remove(twin)
        score = min(score, closeness)
    if left:
        return 0.6 if told_to_run and len(left) <= len(given) else 0
    # Without "run", one misspelt word is more likely another word.
    return score if told_to_run or len(given) > 1 or score > 0.8 or len(given[0]) > 6 else 0


def _solid(text: str) -> list[str]:
    return [w for w in regex.findall(r"\w+", text.casefold()) if not wording.whole("hollow", w)]


def _alike(word: str, other: str) -> float:
    if spelling.same(word, other) or (word.endswith("ing") and base_form(word) == other):
        return 0.9
    return 0.8 if max(len(word), len(other)) > 4 and OSA.distance(word, other) == 1 else 0


def plain_verb(clause: str) -> str:
    """A clause that opens with "opening" or "opens", with "open" in its place."""
    verb, space, rest = clause.partition(" ")
    lower = verb.lower()
    if rest and lower.endswith("s"):
        for stem in (lower[:-1], lower[:-2], lower[:-3] + "y", lower[:-3] * lower.endswith("zzes")):
            # "Plants" could be things, whereas "plants the seed" is a step.
            acts = wording.opening("sure_argument", rest) or stem in ("say", "ask", "run")
            if acts and wording.whole("verb", stem):
                return stem + space + rest
    return base_form(verb) + space + rest


def base_form(word: str) -> str:
    """The verb of "making" or "stirring". Any other word comes back as it is."""
    lower = word.lower()
    if not lower.endswith("ing") or wording.whole("not_a_gerund", lower):
        return word
    stem = lower[:-3]
    guesses = (stem + "e", stem, stem[:-1] if stem[-2:-1] == stem[-1:] else "", stem[:-1] + "ie")
    for guess in guesses:
        if wording.whole("verb", guess):
            return guess
    if not regex.search("[aeiouy]", stem):
        return word
    if regex.search(r"([bdgmnprt])\1$", stem):
        return stem[:-1]
    silent_e = r"^[^aeiou]*[aeiou][^aeiouwxy]$|(?:[vcu]|[^s]s|[^z]z|[^aeiou]at|[bcdfgkptz]l|[dr]g)$"
    return stem + "e" if regex.search(silent_e, stem) else stem
