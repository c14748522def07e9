"""A label for a cluster, from its words."""

from collections import Counter
from collections.abc import Sequence

import regex
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from nlu.annotation.embedding import spoken_in_full

_LETTERS = regex.compile(r"\p{L}[\p{L}\p{M}']*")
_TELLING = {"call", "show", "find", "name", "top", "bill", "move", "back", "amount", "interest"}
_FILLER = (ENGLISH_STOP_WORDS - _TELLING) | {"like", "want", "need", "know", "tell", "does", "did"}


def computed_label(texts: Sequence[str]) -> str:
    """The two words that most of the texts share, in their order: mostly a verb and its object."""
    sentences = [_words(text) for text in texts]
    telling = [[w for w in words if w not in _FILLER and "'" not in w] for words in sentences]
    if any(telling):
        sentences = telling
    counts = Counter(word for words in sentences for word in words).most_common(2)
    best = [word for word, count in counts if 3 * count >= counts[0][1]]
    both = next((words for words in sentences if set(best) <= set(words)), best)
    return "_".join(word.replace("'", "")[:20] for word in sorted(best, key=both.index)) or "other"


def _words(text: str) -> list[str]:
    return list(dict.fromkeys(_LETTERS.findall(spoken_in_full(text[:300]).lower())))
