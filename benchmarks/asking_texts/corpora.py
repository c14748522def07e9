"""The reviews and the tagged sentences in ../shared/data/text, and their cached vectors."""

import csv
import hashlib
import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.photo_sets import IMAGES
from bot.policy_lab.shelf import Shelf
from learner import models_folder
from nlu.annotation import embed
from nlu.fetching import fetch_encoders

TEXTS = IMAGES.with_name("text")
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# Of twelve. It tagged English best; the last layers drift towards the sentence's meaning.
LAYER = 8
# The files of a language's pool and of its test sentences. German has only one.
FILES = {
    "English": ("en_dev", "en_test"),
    "German": ("de_test", "de_test"),
    "Danish": ("da_train", "da_test"),
    "Portuguese": ("pt_train", "pt_test"),
}
MOST_SENTENCES = 1000
_BATCH, _BLOCK = 32, 50


@dataclass(frozen=True)
class Sentence:
    words: list[str]
    tags: list[str]  # BIO
    vectors: np.ndarray  # a row a word


@cache
def reviews(domain: str) -> tuple[np.ndarray, np.ndarray]:
    """The vector of each review of these products, and its label: 1 is positive."""
    with _needed("amazon-sentiment/reviews.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["domain"] == domain]
    texts = [row["text"] for row in rows]

    def encode() -> np.ndarray:
        fetch_encoders(models_folder())
        return embed(texts, models_folder())

    labels = np.array([int(row["label"] == "positive") for row in rows])
    return _cached(f"reviews-{domain}", texts, encode), labels


def sentences(language: str) -> tuple[list[Sentence], list[Sentence]]:
    """The sentences that may be labelled, and those to test on."""
    pool, test = (_read(name) for name in FILES[language])
    if pool is not test:
        return pool, test
    # Neighbouring sentences share a document and its names, so they are split in blocks.
    tested = [at // _BLOCK % 2 == 1 for at in range(len(pool))]
    return (
        [sentence for sentence, held in zip(pool, tested, strict=True) if not held],
        [sentence for sentence, held in zip(pool, tested, strict=True) if held],
    )


@cache
def _read(name: str) -> list[Sentence]:
    with _needed(f"uner/{name}.jsonl").open(encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    kept = np.sort(np.random.default_rng(0).permutation(len(rows))[:MOST_SENTENCES])
    words = [rows[at]["tokens"] for at in kept]
    vectors = _cached(f"uner-{name}", [MULTILINGUAL, LAYER, words], lambda: _encode_words(words))
    parts = np.split(vectors, np.cumsum([len(sentence) for sentence in words])[:-1])
    tags = [rows[at]["tags"] for at in kept]
    return [Sentence(*given) for given in zip(words, tags, parts, strict=True)]


def _encode_words(sentences: Sequence[list[str]]) -> np.ndarray:
    """A row for every word: the mean of its pieces."""
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    tokenizer = transformers.AutoTokenizer.from_pretrained(MULTILINGUAL)
    network = transformers.AutoModel.from_pretrained(MULTILINGUAL, num_hidden_layers=LAYER).eval()
    by_length = sorted(range(len(sentences)), key=lambda at: len(sentences[at]))
    vectors = {}
    for start in range(0, len(by_length), _BATCH):
        batch = by_length[start : start + _BATCH]
        words = [sentences[at] for at in batch]
        given = tokenizer(words, is_split_into_words=True, padding=True, return_tensors="pt")
        with torch.inference_mode():
            pieces = network(**given).last_hidden_state.numpy()
        for row, at in enumerate(batch):
            owns = np.arange(len(sentences[at]))[:, None] == np.array(given.word_ids(row))
            vectors[at] = owns @ pieces[row] / np.maximum(owns.sum(axis=1, keepdims=True), 1)
    return np.concatenate([vectors[at] for at in range(len(sentences))]).astype(np.float16)


def _needed(name: str) -> Path:
    if not (TEXTS / name).exists():
        sys.exit(f"This benchmark needs {TEXTS / name}.")
    return TEXTS / name


def _cached(name: str, contents: object, encode: Callable[[], np.ndarray]) -> np.ndarray:
    digest = hashlib.sha256(json.dumps(contents).encode()).hexdigest()[:8]

    def announced() -> np.ndarray:
        print(f"Encoding {name} (once)...", file=sys.stderr, flush=True)
        return encode()

    return Shelf(models_folder().parent / "vectors").kept(f"{name}-{digest}", announced)
