"""The second level's tags, smoothed by majority over phrases.

The paper takes its phrases from a semantic role labeller. Ours come from punctuation and English
function words, which need no model.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from nlu.efforts.levels import TAGS
from nlu.words import Word

_OPENS = re.compile(r"and|then|but|or|so|first|next|finally|if|when|whenever|while|i|we|you|to")
_CLOSES = re.compile(r"\W+|means?|must|should|by|is")
# People leave punctuation out, so a change of tag that is this sure ends a phrase too.
_SURE = 0.7


def second_level(words: Sequence[Word], chances: np.ndarray, smooth: bool) -> list[str]:
    if smooth:
        chances = chances.copy()
        for phrase in list(_phrases(words, chances)):
            chances[phrase] = chances[phrase].mean(axis=0)
    return [TAGS[best] for best in chances.argmax(axis=1)]


def _phrases(words: Sequence[Word], chances: np.ndarray) -> Iterator[slice]:
    texts = [word.text.lower() for word in words]
    best, sure = chances.argmax(axis=1), chances.max(axis=1) >= _SURE

    def starts(at: int) -> bool:
        turns = best[at - 1] != best[at] and sure[at - 1] and sure[at]
        # "You have to" ends a declaration, but "to" elsewhere begins something.
        obliged = at > 1 and texts[at - 1] == "to" and texts[at - 2] in ("have", "need", "you")
        marked = _OPENS.fullmatch(texts[at]) or _CLOSES.fullmatch(texts[at - 1])
        return bool(turns or obliged or marked)

    bounds = [0, *filter(starts, range(1, len(words))), len(words)]
    return (slice(start, end) for start, end in pairwise(bounds))
