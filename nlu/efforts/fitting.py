"""Refit the shipped weights from our patterns: `python -m nlu.efforts.fitting FOLDER`.

FOLDER holds the frozen encoders. Only this module needs torch, and no server imports it.
"""

import hashlib
import random
import re
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import onnx

from nlu.efforts.levels import EFFORTS, FEWEST_WORDS, TAGS, WEIGHTS, word_vectors
from nlu.encoder import SMALL, TextEncoder
from nlu.grammar import DATA, Example, Grammar
from nlu.spans import tag_of
from nlu.words import Word, split_words

PATTERNS = sorted(Path(__file__).with_name("patterns").glob("*.yml"))
#: The scenario that the model is tested on, and so never trained on.
HELD_OUT = re.compile(
    r"\b(coffee|tea|teapot|espresso|latte|cappuccino|cocoa|kettle|mug|cup|dispenser)s?\b|☕", re.I
)
# The reader takes these for notes, but they teach routines that a recognition starts.
_TRIGGER = re.compile(r"\bwhen\w* (you|u|ya)\b", re.I)
_OTHER_INTENTS = 7000
_UNPUNCTUATED, _ARTICLES_DROPPED = 0.45, 0.1
_EPOCHS = 4


@dataclass(frozen=True)
class Lesson:
    words: Sequence[Word]
    effort: str
    tags: Sequence[str]


def fingerprint() -> str:
    return hashlib.sha256(repr([file.read_text("utf-8") for file in PATTERNS]).encode()).hexdigest()


def fitted_on(weights: Path = WEIGHTS) -> str:
    """The fingerprint of the patterns that these weights were fitted on."""
    return onnx.load(weights).doc_string


def lessons() -> list[Lesson]:
    """Our patterns' messages, and as `none` a sample of the sentences of every other intent."""
    rng = random.Random(0)
    ours, others = [], []
    for example in Grammar([*DATA.glob("*.yml"), *PATTERNS]).examples():
        if HELD_OUT.search(example.text) or len(split_words(example.text)) < FEWEST_WORDS:
            continue
        if example.intent.partition(".")[0] in EFFORTS:
            ours.append(example)
        elif not _TRIGGER.search(example.text):
            others.append(Example(example.text, "none"))
    drawn = (_lesson(example, rng) for example in ours + rng.sample(others, _OTHER_INTENTS))
    return [lesson for lesson in drawn if lesson.words]


def _lesson(example: Example, rng: random.Random) -> Lesson:
    """As it might be dictated, without punctuation, or typed by someone who omits articles."""
    bare, terse = rng.random() < _UNPUNCTUATED, rng.random() < _ARTICLES_DROPPED
    words: list[Word] = []
    tags: list[str] = []
    for word in split_words(example.text):
        is_mark = not any(map(str.isalnum, word.text)) and not word.is_emoji
        if (bare and word.text in ",.;!?") or (terse and word.text in ("a", "an", "the")):
            continue
        role = tag_of(word, example.spans).rpartition("-")[2].upper()
        tags.append(role if role in TAGS else tags[-1] if is_mark and tags else "MISC")
        words.append(replace(word, text=word.text.replace("'", "")) if bare else word)
    return Lesson(words, example.intent.partition(".")[0], tags)


def fit(taught: Sequence[Lesson], encoder: TextEncoder, file: Path, epochs: int = _EPOCHS) -> None:
    from onnxruntime.quantization import quantize_dynamic

    from nlu.network import Sentence, save_graph, train_networks

    sentences = [
        Sentence(
            word_vectors(lesson.words, encoder),
            EFFORTS.index(lesson.effort),
            [TAGS.index(tag) for tag in lesson.tags],
        )
        for lesson in taught
    ]
    networks = train_networks(sentences, len(EFFORTS), len(TAGS), epochs)
    with tempfile.TemporaryDirectory() as folder:
        save_graph(networks, sentences[0], Path(folder, "float.onnx"))
        # Seven bits, since some processors saturate with eight.
        quantize_dynamic(Path(folder, "float.onnx"), file, per_channel=True, reduce_range=True)


def main(cache: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        stamp, file = fingerprint(), Path(folder, WEIGHTS.name)
        fit(lessons(), TextEncoder(cache / SMALL, 2), file)
        model = onnx.load(file)
    model.doc_string = stamp
    onnx.save(model, WEIGHTS)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
