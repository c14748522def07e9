"""The model behind our Rasa component: from text to intents and tagged names."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from nlu.encoder import TextEncoder, open_session
from nlu.grammar import Example
from nlu.reading import Mention, Reading
from nlu.words import Word, split_words

_NETWORK, _LABELS = "network.onnx", "labels.json"
_OUTSIDE = "O"
_ARTICLES = {"a": "a", "an": "an", "the": "the", "my": "your", "our": "your"}


def train_reader(examples: Sequence[Example], folder: Path, epochs: int) -> None:
    """Fit a reader and save it in `folder`, which already holds the encoder."""
    from nlu.network import Sentence, train_networks

    sentences = [split_words(example.text) for example in examples]
    encoder = TextEncoder(folder, threads=os.cpu_count() or 1)
    encodings = encoder.encode([[word.spoken for word in words] for words in sentences])
    intents = sorted({example.intent for example in examples})
    roles = sorted({span.role for example in examples for span in example.spans})
    tags = [_OUTSIDE, *(f"{edge}-{role}" for role in roles for edge in "BI")]
    data = []
    for example, words, encoding in zip(examples, sentences, encodings, strict=True):
        rows = _features(words, encoding.words)
        its_tags = [tags.index(_tag(word, example)) for word in words[: len(rows)]]
        data.append(Sentence(rows, intents.index(example.intent), its_tags))
    train_networks(data, len(intents), len(tags), epochs, folder / _NETWORK)
    (folder / _LABELS).write_text(json.dumps({"intents": intents, "tags": tags}))


class Reader:
    def __init__(self, folder: Path) -> None:
        self._encoder = TextEncoder(folder)
        self._network = open_session(folder / _NETWORK)
        labels = json.loads((folder / _LABELS).read_bytes())
        self._intents: list[str] = labels["intents"]
        self._tags: list[str] = labels["tags"]

    def read(self, text: str) -> Reading:
        words = split_words(text)
        if not words:
            return Reading("other", text)
        [encoding] = self._encoder.encode([[word.spoken for word in words]])
        intents, tags = self._network.run(None, {"words": _features(words, encoding.words)[None]})
        best, *rivals = self._rank(intents[0])
        mentions = self._mentions(text, words, tags[0])
        return Reading(best[0], text, best[1], best[2], tuple(mentions), tuple(rivals[:3]))

    def _rank(self, chances: np.ndarray) -> list[tuple[str, str, float]]:
        """Each intent with its likeliest form. Its forms' chances add up."""
        ranked: dict[str, tuple[str, str, float]] = {}
        for index in np.argsort(-chances):
            intent, _, form = self._intents[index].partition(".")
            _, form, so_far = ranked.get(intent, (intent, form, 0.0))
            ranked[intent] = intent, form, so_far + float(chances[index])
        return sorted(ranked.values(), key=lambda entry: -entry[2])

    def _mentions(self, text: str, words: list[Word], chances: np.ndarray) -> list[Mention]:
        outside = chances[:, 0]
        runs: list[list[int]] = []
        for at in np.flatnonzero(outside < 0.5):
            if words[at].is_emoji:
                continue
            continues = chances[at, 2::2].sum() > chances[at, 1::2].sum()
            if runs and runs[-1][-1] == at - 1 and continues:
                runs[-1].append(at)
            else:
                runs.append([at])
        mentions = []
        for run in runs:
            role = int(chances[run, 1:].sum(axis=0).reshape(-1, 2).sum(axis=1).argmax())
            start, end = words[run[0]].start, words[run[-1]].end
            ahead = run[0] - 1 - words[run[0]].quoted
            before = words[ahead].text.lower() if ahead >= 0 else ""
            mentions.append(
                Mention(
                    " ".join(text[start:end].split()),
                    self._tags[1 + 2 * role][2:],
                    _ARTICLES.get(before, ""),
                    start,
                    end,
                    float(1 - outside[run].min()),
                )
            )
        return mentions


def _tag(word: Word, example: Example) -> str:
    for span in example.spans:
        if span.start <= word.start < span.end:
            return f"{'B' if word.start == span.start else 'I'}-{span.role}"
    return _OUTSIDE


def _features(words: list[Word], vectors: np.ndarray) -> np.ndarray:
    """The encoder's vectors, and what it cannot see in a word."""
    shapes = [
        (
            word.text.istitle(),
            word.is_emoji,
            word.text.isalpha() and not word.text.isascii(),
            word.text.isdigit(),
            any(map(str.isalnum, word.text)) and not word.text.replace("'", "").isalpha(),
        )
        for word in words[: len(vectors)]
    ]
    return np.hstack([vectors, 3 * np.array(shapes, np.float32)])
