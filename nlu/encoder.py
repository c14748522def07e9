"""A frozen sentence encoder that also gives a vector for each word."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

SMALL, LARGE = "all-MiniLM-L6-v2", "all-mpnet-base-v2"
MODEL, TOKENIZER = "encoder.onnx", "tokenizer.json"

_MAX_PIECES = 510
_MAX_PIECES_A_WORD = 8
_BATCH = 128


@dataclass(frozen=True)
class Encoding:
    sentence: np.ndarray
    #: One row a word.
    words: np.ndarray


def open_session(model: Path, threads: int = 1) -> onnxruntime.InferenceSession:
    """One thread by default: a sentence is too small to share, and photos need the cores."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(os.fspath(model), options, ["CPUExecutionProvider"])


class TextEncoder:
    def __init__(self, folder: Path, threads: int = 1) -> None:
        self._session = open_session(folder / MODEL, threads)
        self._tokenizer = Tokenizer.from_file(os.fspath(folder / TOKENIZER))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._start, self._end = self._tokenizer.encode("").ids
        self._unknown = self._tokenizer.token_to_id("[UNK]")
        self._inputs = [given.name for given in self._session.get_inputs()]

    def sentences(self, sentences: Sequence[Sequence[str]]) -> np.ndarray:
        return np.array([encoding.sentence for encoding in self.encode(sentences)])

    def encode(self, sentences: Sequence[Sequence[str]]) -> list[Encoding]:
        """Encode sentences given as words. Words past the model's length get no row."""
        split = [self._pieces(words) for words in sentences]
        by_length: dict[int, list[int]] = {}
        for index, (pieces, _) in enumerate(split):
            by_length.setdefault(len(pieces), []).append(index)
        encodings: dict[int, Encoding] = {}
        for indices in by_length.values():
            for at in range(0, len(indices), _BATCH):
                batch = indices[at : at + _BATCH]
                ids = np.array([split[index][0] for index in batch], np.int64)
                given = {"input_ids": ids, "attention_mask": np.ones_like(ids)}
                feed = {name: given.get(name, np.zeros_like(ids)) for name in self._inputs}
                layers = self._session.run(None, feed)
                means = layers[0].mean(axis=1)
                means /= np.linalg.norm(means, axis=1, keepdims=True)
                for index, mean, tokens in zip(batch, means, np.dstack(layers), strict=True):
                    encodings[index] = Encoding(mean, _pool(tokens, split[index][1]))
        return [encodings[index] for index in range(len(sentences))]

    def vocabulary(self) -> list[str]:
        """The whole English words that it knows, less the thousand commonest."""
        ranked = sorted(self._tokenizer.get_vocab().items(), key=lambda entry: entry[1])
        return [word for word, _ in ranked if word.isascii() and word.isalpha()][1000:]

    def endings(self) -> list[str]:
        """The pieces that it reads the rest of an unknown word in."""
        pieces = sorted(piece[2:] for piece in self._tokenizer.get_vocab() if piece[:2] == "##")
        return [piece for piece in pieces if piece.isascii() and piece.isalpha() and len(piece) < 5]

    def _pieces(self, words: Sequence[str]) -> tuple[list[int], list[int]]:
        """Word pieces, and the bounds of each word among them."""
        pieces, bounds = [self._start], [1]
        for word in words:
            ids = self._tokenizer.encode(word, add_special_tokens=False).ids[:_MAX_PIECES_A_WORD]
            if len(pieces) + len(ids) > _MAX_PIECES:
                break
            pieces += ids or [self._unknown]
            bounds.append(len(pieces))
        return [*pieces, self._end], bounds


def _pool(tokens: np.ndarray, bounds: list[int]) -> np.ndarray:
    sums = np.add.reduceat(tokens, bounds)[:-1]
    return sums / np.diff(bounds).astype(np.float32)[:, None]
