"""Gallery numbers in a sentence: "112 is a mug", "what is photo 130?"."""

import re
from functools import partial

MAX_PICKS = 12

_pattern = partial(re.compile, flags=re.IGNORECASE)
# From 101 up, and not a part of a word such as "B-205".
_NUMBER = r"(?<![\w])(?<![^\W\d]-)(?!100\b|0)\d{3,5}(?!\w)"
_ONE = rf"(?:\b(?:photos?|pictures?|pics?|images?|numbers?|no\.?)\s*)?#?{_NUMBER}"
_RUN = _pattern(rf"{_ONE}(?:(?:[ ,&+/.]|\band\b|\bor\b)+{_ONE})*")
_RANGE = _pattern(rf"({_NUMBER}) ?(?:[-–]|to) ?({_NUMBER})")
_LIKEWISE = _pattern(
    rf"[ ,]*(?:and )?(?:so (?:is|are) ({_RUN.pattern})|({_RUN.pattern}) (?:is |are )?(?:too|also))"
    r"\W*$"
)
_HAS_SUBJECT = _pattern(r"\b(this|these|that|those|it|its|they|here|another)\b")
_HAS_VERB = _pattern(r"\b(is|are|was|isn['’]?t|aren['’]?t|what|whats)\b|['’]s\b")
_ASKS_WHICH = _pattern(r"\b(which|find|pick|show|choose|select)\b")
_FILLING = " \n:,;=-–."


def find_picks(text: str) -> tuple[list[int], str]:
    """The numbers, and the sentence as it would be said with those photos in hand."""
    text = _spell_out(text)
    runs = [[int(number) for number in re.findall(r"\d+", run[0])] for run in _RUN.finditer(text)]
    picks = list(dict.fromkeys(number for run in runs for number in run))
    if not picks:
        return [], text
    between = _RUN.split(text)
    if len(runs) == 1 or len(picks) == 1:
        return picks, _about_all(between, "this" if len(picks) == 1 else "these")
    places = [" and ".join(f"number {picks.index(n) + 1}" for n in run) for run in runs]
    names = [name for part in between if (name := re.sub(r" and$", "", part.strip(_FILLING)))]
    if len(names) == len(runs) and not _HAS_VERB.search(text):
        # A list, such as "apples: 134 135, cows: 139" or "122 apple 124 cow".
        verbs = ["is" if len(run) == 1 else "are" for run in runs]
        return picks, ", ".join(map(" ".join, zip(places, verbs, names, strict=True)))
    return picks, "".join(map("".join, zip(between, [*places, ""], strict=True)))


def _spell_out(text: str) -> str:
    """Ranges, and "115 is a cup and so is 118"."""

    def listed(found: re.Match[str]) -> str:
        first, last = sorted(map(int, found.groups()))
        # One past the limit is enough to be refused.
        return " ".join(map(str, range(first, min(last, first + MAX_PICKS) + 1)))

    text = _RANGE.sub(listed, text)
    if (more := _LIKEWISE.search(text)) and len(_RUN.findall(rest := text[: more.start()])) == 1:
        return _RUN.sub(lambda run: f"{run[0]} {more[1] or more[2]}", rest)
    return text


def _about_all(between: list[str], subject: str) -> str:
    rest = " ".join(" ".join(between).split()).strip(_FILLING)
    if _HAS_SUBJECT.search(rest) or (not between[0].strip() and _ASKS_WHICH.match(rest)):
        return rest
    if _HAS_VERB.search(rest) or _ASKS_WHICH.search(rest):
        said = " ".join(subject.join(between).split()).strip(_FILLING)
        return said.replace("these is", "these are") if said.startswith("these is") else said
    verb = "is" if subject == "this" else "are"
    if rest.endswith("?"):
        return f"{verb} {subject} {rest}" if rest.strip("? ") else f"what {verb} {subject}?"
    return rest
