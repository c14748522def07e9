"""The two levels: what kind of effort a message is, and which part each word belongs to.

They are two outputs of the same BiLSTMs, where the paper trains a network for each.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from nlu.encoder import TextEncoder, open_session
from nlu.reader import spoken
from nlu.words import Word

WEIGHTS = Path(__file__).with_name("weights.onnx")
EFFORTS = ("none", "commands", "teaching")
TAGS = ("MISC", "DECL", "SPEC")

#: No routine is shorter than "nap means say goodnight".
FEWEST_WORDS = 4
# Between these chances of teaching the tagger may overrule. The paper's are 0.01 and 0.1, but
# every message of its corpus is an instruction, and few of ours are.
_DOUBTFUL, _LIKELY = 0.1, 0.5
# A wrong `commands` takes a message from an intent that would have answered it.
_PLAINLY_COMMANDS = 0.7

#: Where a word starts in the text, and its tag.
Tagged = tuple[int, str]


@dataclass(frozen=True)
class Chances:
    #: Of each of `EFFORTS`.
    efforts: np.ndarray
    #: Of each of `TAGS`, a row a word.
    tags: np.ndarray

    def of(self, effort: str) -> float:
        return float(self.efforts[EFFORTS.index(effort)])


class Levels:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._session = open_session(weights)

    def chances(self, vectors: np.ndarray) -> Chances:
        [efforts], [tags] = self._session.run(None, {"words": vectors[None]})
        return Chances(efforts, tags)


def word_vectors(
    words: Sequence[Word], encoder: TextEncoder, known: np.ndarray | None = None
) -> np.ndarray:
    """A row for every word. The encoder reads a long text in stretches, after the `known` rows."""
    rows = [] if known is None else [known]
    while (done := sum(map(len, rows))) < len(words):
        rows.append(encoder.encode([spoken(list(words[done:]))])[0].words)
    return np.vstack(rows)


def first_level(chances: Chances) -> str:
    if chances.of("teaching") >= _LIKELY:
        return "teaching"
    return "commands" if chances.of("commands") >= _PLAINLY_COMMANDS else "none"


def overruled(effort: str, chances: Chances, tags: Sequence[str]) -> str:
    """A doubtful message teaches after all if two of its words declare, and one specifies."""
    declares = tags.count("DECL") >= 2 and "SPEC" in tags
    return "teaching" if declares and chances.of("teaching") >= _DOUBTFUL else effort


def token_tags(text: str, tagged: Sequence[Tagged]) -> tuple[str, ...]:
    """A tag for each whitespace-separated token: that of its first word, or of the word before."""
    tags, at = [], 0
    for token in re.finditer(r"\S+", text):
        inside = [tag for start, tag in tagged[at:] if start < token.end()]
        tags.append(inside[0] if inside else tagged[at - 1][1] if at else "MISC")
        at += len(inside)
    return tuple(tags)
