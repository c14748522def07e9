"""Gallery numbers in a sentence: "112 is a mug", "what is photo 130?"."""

import re

from bot.store.studies import FIRST_NUMBER

MAX_PICKS = 12

_ONE = r"(?:\b(?:photos?|pictures?|pics?|images?|numbers?|no\.?)\s*)?#?(?<![\w.-])\d{3,5}(?![\w-])"
_RUN = re.compile(rf"{_ONE}(?:(?:[\s,&+]|\band\b|\bor\b)+{_ONE})*", re.IGNORECASE)
_HAS_SUBJECT = re.compile(r"\b(this|these|that|those|it|its|they|here|another)\b", re.IGNORECASE)
_NEEDS_SUBJECT = re.compile(r"\b(is|are|was|isn['’]?t|aren['’]?t|what|whats|which)\b|['’]s\b", re.I)
_ASKS_WHICH = re.compile(r"\b(which|find|pick|show|choose|select)\b", re.IGNORECASE)


def find_picks(text: str) -> tuple[list[int], str]:
    """The numbers, and the sentence as it would be said with those photos in hand."""
    runs = [run for run in _RUN.finditer(text) if min(_numbers(run)) >= FIRST_NUMBER]
    picks = list(dict.fromkeys(number for run in runs for number in _numbers(run)))
    if not picks:
        return [], text
    rest = _RUN.sub(" ", text)

    def in_words(run: re.Match[str]) -> str:
        numbers = _numbers(run)
        if min(numbers) < FIRST_NUMBER:
            return run[0]
        if len(runs) > 1 and len(picks) > 1:
            return " and ".join(f"number {picks.index(number) + 1}" for number in numbers)
        stands_apart = not text[: run.start()].strip() and _ASKS_WHICH.match(rest.strip(" :,.-"))
        if stands_apart or _HAS_SUBJECT.search(rest):
            return ""
        if _NEEDS_SUBJECT.search(rest) or _ASKS_WHICH.search(rest):
            return "this" if len(numbers) == 1 else "these"
        return ""

    return picks, " ".join(_RUN.sub(in_words, text).split()).strip(" :,=-")


def _numbers(run: re.Match[str]) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", run[0])]
