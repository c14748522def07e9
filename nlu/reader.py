"""The model behind our Rasa component: from text to an intent and its names."""

import json
import os
import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np
from onnxruntime import InferenceSession

from nlu.encoder import LARGE, SMALL, TextEncoder, open_session
from nlu.grammar import Example
from nlu.kernel import KernelIntents
from nlu.reading import Reading
from nlu.spans import find_mentions, tag_names, tag_of
from nlu.words import Word, split_words

_CORES = min(os.cpu_count() or 1, 4)
NETWORK, KERNEL, LABELS = "network.onnx", "kernel.npz", "labels.json"
# Only retraining reads these: the networks' weights, and the label of each kernel sentence.
WEIGHTS, KERNEL_LABELS = "networks.pt", "kernel_labels.npy"
BARE_NAME = "description.bare"
# This share of the words in names is swapped for any word at all, so that the tagger learns
# where names stand instead of which ones we happened to write.
_SWAPPED = 0.4
# How much likelier a bare name is as a caption, or as the answer to "what is this?".
_NAME_WANTED = 4.0
# And how much likelier any description is as a caption.
_CAPTION = 2.0
# The large encoder is slow, so the kernel keeps only about this many sentences...
_KERNEL_SENTENCES = 2000
# ...and is consulted only where the networks are less sure than this, or have had few examples.
_SURE = 0.9
# A question or small talk changes nothing, so it need only be this sure, unless it may be a name.
_SURE_OF_TALK, _MAY_BE_A_NAME = 0.75, 0.02
# With this many examples an intent, the networks and the kernel count the same.
_EVEN_AT = 150


def train_reader(examples: Sequence[Example], folder: Path, cache: Path, epochs: int) -> None:
    """Fit a reader on the encoders in `cache`, and save it in `folder`."""
    from nlu.network import Sentence, save_graph, save_weights, train_networks

    encoder = TextEncoder(cache / SMALL, _CORES)
    sentences = varied_words(examples, encoder)
    frame = _frame_words(examples, sentences)
    encodings = encoder.encode([spoken(words) for words in sentences])
    counts = Counter(example.intent for example in examples)
    with_name = Counter(example.intent for example in examples if example.spans)
    intents = sorted(counts)
    roles = sorted({span.role for example in examples for span in example.spans})
    tags = tag_names(roles)
    data = []
    for example, words, encoding in zip(examples, sentences, encodings, strict=True):
        rows = features(words, encoding.words, frame)
        its_tags = [tags.index(tag_of(word, example.spans)) for word in words[: len(rows)]]
        data.append(Sentence(rows, intents.index(example.intent), its_tags))
    networks = train_networks(data, len(intents), len(tags), epochs)
    save_graph(networks, data[0], folder / NETWORK)
    save_weights(networks, folder / WEIGHTS)
    kept = _spread(examples)
    large = TextEncoder(cache / LARGE, _CORES).sentences([spoken(sentences[at]) for at in kept])
    vectors = join_vectors(np.array([encodings[at].sentence for at in kept]), large)
    truths = np.array([data[at].intent for at in kept])
    kernel = KernelIntents.fit(vectors, truths)
    np.save(folder / KERNEL_LABELS, truths)
    np.savez(folder / KERNEL, **vars(kernel))
    trust = 1 / (1 + _EVEN_AT * len(intents) / len(examples))
    named = {intent: with_name[intent] / counts[intent] for intent in intents}
    (folder / LABELS).write_text(
        json.dumps({"named": named, "roles": roles, "trust": trust, "frame": sorted(frame)})
    )


@dataclass(frozen=True)
class Head:
    """All that was trained, as against the frozen encoders."""

    network: InferenceSession
    kernel: KernelIntents
    #: For each label, the share of its training sentences that hold a name.
    named: dict[str, float]


@dataclass(frozen=True)
class Heard:
    #: One row of features a word.
    rows: np.ndarray
    #: Gives the sentence's vector for the kernel, which is slow the first time.
    vector: Callable[[], np.ndarray]
    #: The encoder's own part of `rows`.
    words: np.ndarray


class Reader:
    def __init__(self, folder: Path, cache: Path) -> None:
        self.encoder, self.large = shared_encoder(cache / SMALL), shared_encoder(cache / LARGE)
        with np.load(folder / KERNEL) as stored:
            kernel = KernelIntents(**stored)
        labels = json.loads((folder / LABELS).read_bytes())
        self.head = Head(open_session(folder / NETWORK), kernel, labels["named"])
        self.roles: list[str] = labels["roles"]
        self.frame = set(labels["frame"])
        #: The networks' weight against the kernel's.
        self._trust: float = labels["trust"]

    def read(self, text: str, expecting: str = "nothing") -> tuple[Reading, np.ndarray | None]:
        """The reading, and the encoder's vector for each word, which later components reuse."""
        words = split_words(text)
        if not words:
            return Reading("other", text), None
        heard = self.hear(words)
        head, chances, tags = self.judge(heard)
        for at, label in enumerate(head.named):
            if label == BARE_NAME and expecting in ("label", "caption"):
                chances[at] *= _NAME_WANTED
            elif label == "description" and expecting == "caption":
                chances[at] *= _CAPTION
        (intent, form, confidence), *rivals = rank(head, chances / chances.sum())
        share = head.named[f"{intent}.{form}" if form else intent]
        found = tuple(find_mentions(text, words, tags, self.roles, share > 0.8))
        mentions, spare = (found, ()) if share else ((), found)
        reading = Reading(intent, text, form, confidence, mentions, tuple(rivals[:3]), spare)
        return reading, heard.words

    def hear(self, words: list[Word]) -> Heard:
        [encoding] = self.encoder.encode([spoken(words)])

        @lru_cache
        def vector() -> np.ndarray:
            return join_vectors(encoding.sentence, self.large.sentences([spoken(words)])[0])

        return Heard(features(words, encoding.words, self.frame), vector, encoding.words)

    def judge(self, heard: Heard) -> tuple[Head, np.ndarray, np.ndarray]:
        """The head that decides, with its chance of each label, and of each word's tags."""
        return self.head, *self.opinion(self.head, heard)

    def opinion(self, head: Head, heard: Heard) -> tuple[np.ndarray, np.ndarray]:
        [chances], [tags] = head.network.run(None, {"words": heard.rows[None]})
        if self._wants_second_opinion(head, chances):
            scores = head.kernel.scores(heard.vector())
            both = self._trust * np.log(chances + 1e-9) + (1 - self._trust) * scores
            chances = np.exp(both - both.max())
        return chances / chances.sum(), tags

    def _wants_second_opinion(self, head: Head, chances: np.ndarray) -> bool:
        if self._trust < 0.5:
            return True
        intent, _, chance = rank(head, chances)[0]
        # A retrained head knows an admin's examples partly through its kernel.
        if head is self.head and (intent == "other" or intent.endswith("_query")):
            as_name = dict(zip(head.named, chances, strict=True)).get(BARE_NAME, 0)
            return chance < (_SURE_OF_TALK if as_name < _MAY_BE_A_NAME else _SURE)
        return chance < _SURE


def rank(head: Head, chances: np.ndarray) -> list[tuple[str, str, float]]:
    """Each intent with its likeliest form. Its forms' chances add up."""
    ranked: dict[str, tuple[str, str, float]] = {}
    for chance, label in sorted(zip(chances.tolist(), head.named, strict=True), reverse=True):
        intent, _, form = label.partition(".")
        _, form, so_far = ranked.get(intent, (intent, form, 0.0))
        ranked[intent] = intent, form, so_far + chance
    return sorted(ranked.values(), key=lambda entry: -entry[2])


@lru_cache(maxsize=2)
def shared_encoder(folder: Path) -> TextEncoder:
    """A server may hold several models, and they share the two encoders."""
    return TextEncoder(folder)


def spoken(words: list[Word]) -> list[str]:
    return [word.spoken for word in words]


def join_vectors(small: np.ndarray, large: np.ndarray) -> np.ndarray:
    """Unit vectors still, with the large encoder's part counting for more."""
    return np.concatenate([0.6 * small, 0.8 * large], axis=-1)


def _spread(examples: Sequence[Example]) -> list[int]:
    """The places of the kernel's sentences. An intent with more wordings gets somewhat more."""
    by_intent: dict[str, dict[str, int]] = {}
    for at, example in enumerate(examples):
        by_intent.setdefault(example.intent, {}).setdefault(example.text.lower(), at)
    rng = random.Random(0)
    places = [list(texts.values()) for texts in by_intent.values()]
    scale = _KERNEL_SENTENCES / sum(len(its) ** 0.5 for its in places)
    shares = (min(len(its), max(10, round(scale * len(its) ** 0.5))) for its in places)
    return [at for its, share in zip(places, shares, strict=True) for at in rng.sample(its, share)]


def varied_words(examples: Sequence[Example], encoder: TextEncoder) -> list[list[Word]]:
    rng = random.Random(0)
    sentences = [split_words(example.text) for example in examples]
    ours = {word.text.lower() for words in sentences for word in words}
    spare = [
        word
        for word in encoder.vocabulary()
        if word not in ours and not word.endswith(("ly", "ed", "ing"))
    ]
    # Most names are too rare for the encoder to know whole, and reach it in pieces, as typos do.
    endings = encoder.endings()
    spare += [
        word[: rng.randint(2, 4)] + "".join(rng.sample(endings, rng.randint(1, 2)))
        for word in spare
    ]
    for example, words in zip(examples, sentences, strict=True):
        # With no sentence around it, only the word itself says that it is a name.
        spans = [s for s in example.spans if s.role != "note" and example.intent != BARE_NAME]
        for at, word in enumerate(words):
            inside = any(span.start <= word.start < span.end for span in spans)
            if inside and len(word.text) > 3 and word.text.isalpha() and rng.random() < _SWAPPED:
                other = rng.choice(spare)
                other += "s" if word.text.endswith("s") and not other.endswith("s") else ""
                titled = word.text.istitle() or rng.random() < 0.1
                words[at] = replace(word, text=other.title() if titled else other)
    return sentences


def _frame_words(examples: Sequence[Example], sentences: list[list[Word]]) -> set[str]:
    """The words that sentences are built of, as against those that fill in their names."""
    outside: Counter[str] = Counter()
    inside: Counter[str] = Counter()
    for example, words in zip(examples, sentences, strict=True):
        for word in words if example.spans else ():
            (outside if tag_of(word, example.spans) == "O" else inside)[word.text.lower()] += 1
    return {word for word, count in outside.items() if count >= 4 + 2 * inside[word]}


def features(words: list[Word], vectors: np.ndarray, frame: set[str]) -> np.ndarray:
    """The encoder's vectors, and what it cannot see in a word."""
    shapes = [
        (
            2 * (word.text.lower() in frame and not word.quoted),
            word.text.istitle(),
            word.is_emoji,
            word.text.isalpha() and not word.text.isascii(),
            word.text.isdigit(),
            any(map(str.isalnum, word.text)) and not word.text.replace("'", "").isalpha(),
        )
        for word in words[: len(vectors)]
    ]
    return np.hstack([vectors, 3 * np.array(shapes, np.float32)])
