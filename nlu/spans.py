"""Between names in a sentence and a tag for each word: outside, beginning or inside."""

import re
from collections.abc import Sequence
from itertools import zip_longest

import numpy as np

from nlu.grammar import Span
from nlu.reading import Mention
from nlu.vocabulary import describes
from nlu.words import Word

_ARTICLES = {"a": "a", "an": "an", "the": "the", "my": "your", "our": "your"}
# These may stand inside a name ("lily of the valley"), but at neither end of one.
_JOINING = frozenset(
    "and or but with without of in on at from to for by is are it its it's that which "  # noqa: SIM905
    'this these the an my , . ! ? : ; - ( ) "'.split()
)
_AFTERTHOUGHTS = frozenset(
    "lying laying sitting standing resting leaning placed shaped object thing vegetable".split()  # noqa: SIM905
)
# A name that is cut short is a wrong name, so one that has begun goes on at this chance.
_GOES_ON = 0.2


def tag_names(roles: Sequence[str]) -> list[str]:
    return ["O", *(f"{edge}-{role}" for role in roles for edge in "BI")]


def tag_of(word: Word, spans: Sequence[Span]) -> str:
    for span in spans:
        if span.start <= word.start < span.end:
            return f"{'B' if word.start == span.start else 'I'}-{span.role}"
    return "O"


def find_mentions(
    text: str, words: list[Word], chances: np.ndarray, roles: Sequence[str], expected: bool
) -> list[Mention]:
    """The names, given each word's chance of each tag.

    If the intent `expected` a name and none is likely, the likeliest is given with its
    low confidence.
    """
    inside = (1 - chances[:, 0]) * [not word.is_emoji for word in words[: len(chances)]]
    floor = max(inside.max() / 2, 0.05) if expected and inside.max() < 0.5 else 0.5
    runs: list[list[int]] = []
    for at in map(int, np.flatnonzero(inside > min(floor, _GOES_ON))):
        # Two names side by side are rare, so it takes a clear beginning to part them.
        begins = chances[at, 1::2].sum() > 4 * chances[at, 2::2].sum()
        follows = bool(runs) and runs[-1][-1] == at - 1
        if follows and not begins and (inside[at] > floor or _is_solid(words[at])):
            runs[-1].append(at)
        elif inside[at] > floor:
            runs.append([at])
    mentions = []
    for run in runs:
        role = roles[chances[run, 1:].sum(axis=0).reshape(-1, 2).sum(axis=1).argmax()]
        if run := run if role == "note" else _trim(run, words):
            start, end = words[run[0]].start, words[run[-1]].end
            ahead = run[0] - 1 - words[run[0]].quoted
            article = _ARTICLES.get(words[ahead].text.lower(), "") if ahead >= 0 else ""
            name = " ".join(text[start:end].split())
            mentions.append(Mention(name, role, article, start, end, float(inside[run].max())))
    return [
        m for m, after in zip_longest(mentions, mentions[1:]) if not _leads_up_to(m, after, text)
    ]


def _is_solid(word: Word) -> bool:
    return word.quoted or word.text.lower() not in _JOINING


def _trim(run: list[int], words: list[Word]) -> list[int]:
    solid = [at for at in run if _is_solid(words[at])]
    if not solid:
        return []
    # What comes after a noun to say how it lies, or that it is a thing, is not its name.
    for at in solid[1:]:
        if words[at].text == "a" and at < solid[-1]:
            return _trim(list(range(solid[0], at)), words)
        before, word = (words[place].text.lower() for place in (at - 1, at))
        if word in _AFTERTHOUGHTS and not describes(before) and _is_solid(words[at - 1]):
            return list(range(solid[0], at))
    return list(range(solid[0], solid[-1] + 1))


def _leads_up_to(mention: Mention, after: Mention | None, text: str) -> bool:
    """Whether it is only the "peeled" of "a peeled head of garlic"."""
    if after is None or after.role != mention.role:
        return False
    is_listed = re.search(r"[,;]|\b(and|or|to|into|is)\b", text[mention.end : after.start])
    return not is_listed and all(map(describes, mention.text.lower().split()))
