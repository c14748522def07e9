"""Between names in a sentence and a tag for each word: outside, beginning or inside."""

from collections.abc import Sequence

import numpy as np

from nlu.grammar import Span
from nlu.reading import Mention
from nlu.words import Word

_ARTICLES = {"a": "a", "an": "an", "the": "the", "my": "your", "our": "your"}
# These may stand inside a name ("lily of the valley"), but at neither end of one.
_JOINING = frozenset(
    "and or but with without of in on at from to for by is are it its it's that which "  # noqa: SIM905
    'this these the an my , . ! ? : ; - ( ) "'.split()
)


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
    floor = min(0.5, inside.max() / 2) if expected and inside.max() < 0.5 else 0.5
    runs: list[list[int]] = []
    for at in map(int, np.flatnonzero(inside > max(floor, 0.05))):
        # Two names side by side are rare, so it takes a clear beginning to part them.
        begins = chances[at, 1::2].sum() > 4 * chances[at, 2::2].sum()
        if runs and runs[-1][-1] == at - 1 and not begins:
            runs[-1].append(at)
        else:
            runs.append([at])
    mentions = []
    for run in runs:
        role = roles[chances[run, 1:].sum(axis=0).reshape(-1, 2).sum(axis=1).argmax()]
        solid = [at for at in run if words[at].quoted or words[at].text.lower() not in _JOINING]
        if role != "note":
            run = list(range(solid[0], solid[-1] + 1)) if solid else []
        if not run:
            continue
        start, end = words[run[0]].start, words[run[-1]].end
        ahead = run[0] - 1 - words[run[0]].quoted
        article = _ARTICLES.get(words[ahead].text.lower(), "") if ahead >= 0 else ""
        name = " ".join(text[start:end].split())
        mentions.append(Mention(name, role, article, start, end, float(inside[run].max())))
    return mentions
