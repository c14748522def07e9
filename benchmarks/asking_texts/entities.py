"""Who, where and which organisation? A ridge tagger on frozen word vectors.

A sentence is labelled whole. Its words change the tagger by Woodbury's identity, so neither a
label nor the oracle's trial of one solves anything larger than the sentence.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from benchmarks.asking_texts.corpora import Sentence, sentences
from benchmarks.asking_texts.episode import STARTS, Episode, Episodes
from learner import Survey, View
from learner.lens import Lens

KINDS = ("", "PER", "LOC", "ORG")  # the first is outside any entity
POOL, PRACTICE_POOL, PRACTICE_HELD_OUT = 400, 200, 300
# These were chosen on English, which is never a target.
RIDGE = 0.3
CAPITAL = 0.5  # the weight of a capital letter inside a sentence
# Least squares shrinks the rare tags, so "outside" must win by this much.
HANDICAP = np.array([0.2, 0, 0, 0], np.float32)
SHARPNESS = 7.0  # from scores to log odds
TIE_BREAK = 1.0


class Words:
    """Sentences laid end to end, a row a word."""

    def __init__(self, text: Sequence[Sentence], lens: Lens) -> None:
        self.lengths = np.array([len(sentence.words) for sentence in text])
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.first = np.isin(np.arange(self.lengths.sum()), self.starts)
        tags = [tag for sentence in text for tag in sentence.tags]
        self.kinds = np.array([KINDS.index(tag[2:]) for tag in tags])
        self.targets = np.eye(len(KINDS), dtype=np.float32)[self.kinds]
        self.vectors = lens.focus(np.concatenate([sentence.vectors for sentence in text]))
        capital = np.array([word[0].isupper() for sentence in text for word in sentence.words])
        extras = np.stack([CAPITAL * (capital & ~self.first), np.ones(len(tags))], axis=1)
        self.features = np.hstack([self.vectors, extras.astype(np.float32)])
        begins = self.first | np.array([tag[0] == "B" for tag in tags])
        self._opens, self._closes = map(np.flatnonzero, _bounds(self.kinds, begins))

    def of(self, sentence: int) -> slice:
        return slice(self.starts[sentence], self.starts[sentence] + self.lengths[sentence])

    def f1(self, kinds: np.ndarray) -> float:
        """Of a kind for each word. An entity counts only with its kind and both ends right."""
        opens, closes = _bounds(kinds, self.first)
        number = np.cumsum(opens)
        right = (
            opens[self._opens]
            & closes[self._closes]
            & (number[self._opens] == number[self._closes])
            & (kinds[self._opens] == self.kinds[self._opens])
        )
        return float(2 * right.sum() / max(number[-1] + len(self._opens), 1))


def _bounds(kinds: np.ndarray, begins: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which words open an entity and which close one. `begins` cuts a run of one kind."""
    cuts = np.append(begins | (kinds != np.roll(kinds, 1)), True)
    return cuts[:-1] & (kinds > 0), cuts[1:] & (kinds > 0)


class Tagging(Episode):
    def __init__(
        self, pool: Sequence[Sentence], held_out: Sequence[Sentence], start: Sequence[Sentence] = ()
    ) -> None:
        super().__init__(len(pool))
        lens = Lens.centred_on(np.concatenate([sentence.vectors for sentence in pool]))
        self.pool, self.held_out = Words(pool, lens), Words(held_out, lens)
        sums = np.add.reduceat(self.pool.vectors, self.pool.starts)
        self._view = View(sums / np.linalg.norm(sums, axis=1, keepdims=True))
        features = self.pool.features
        self._inverse = np.eye(features.shape[1], dtype=np.float32) / RIDGE
        self.weights = np.zeros((features.shape[1], len(KINDS)), np.float32)
        self._prior = (features**2).sum(axis=1) / RIDGE
        self._leverage = self._prior.copy()
        # What labels have taken from the inverse since the leverage was last needed.
        self._factors: list[np.ndarray] = []
        self._nearest = np.full(len(pool), -1.0)
        self._counts = np.zeros(len(KINDS))
        if start:
            given = Words(start, lens)
            for sentence in range(len(start)):
                self._fit(given, sentence)

    def survey(self) -> Survey:
        """A sentence has the shares of its most doubtful word. It is right if every word is."""
        pool = self.pool
        if self._factors:
            self._leverage -= ((pool.features @ np.hstack(self._factors)) ** 2).sum(axis=1)
            self._factors.clear()
        odds = np.exp(SHARPNESS * (pool.features @ self.weights - HANDICAP).astype(float).T.copy())
        chances = odds / odds.sum(axis=0)
        best = chances.max(axis=0)
        least = np.repeat(np.minimum.reduceat(best, pool.starts), pool.lengths)
        doubtful = np.maximum.reduceat(np.arange(len(best)) * (best == least), pool.starts)
        confidence = np.where(self.labelled, 1, np.multiply.reduceat(best, pool.starts))
        variance = np.add.reduceat(self._leverage / self._prior, pool.starts) / pool.lengths
        nearest = np.where(self.labelled, 1, self._nearest)
        shares = chances[:, doubtful].T
        return Survey(self._view, shares, confidence, nearest, variance, self._counts.copy())

    def score(self) -> float:
        return self._f1(self.held_out.features @ self.weights)

    def gains(self, rows: np.ndarray) -> np.ndarray:
        """The change in F1. Squared error breaks ties, as when nothing is tagged yet."""
        trials = [self.weights + self._update(self.pool, row)[0] for row in rows]
        scores = self.held_out.features @ np.hstack([self.weights, *trials])
        merits = [
            self._f1(one) - TIE_BREAK * np.mean((one - self.held_out.targets) ** 2)
            for one in np.hsplit(scores, len(rows) + 1)
        ]
        return np.array(merits[1:]) - merits[0]

    def _f1(self, scores: np.ndarray) -> float:
        return self.held_out.f1((scores - HANDICAP).argmax(axis=1))

    def _update(self, words: Words, sentence: int) -> tuple[np.ndarray, np.ndarray]:
        """The change to the weights, and the factor whose square leaves the inverse."""
        features, targets = words.features[words.of(sentence)], words.targets[words.of(sentence)]
        pulled = features @ self._inverse
        noise = pulled @ features.T + np.eye(len(features), dtype=np.float32)
        whiten = np.linalg.inv(np.linalg.cholesky(noise))
        factor = (whiten @ pulled).T
        return factor @ (whiten @ (targets - features @ self.weights)), factor

    def _learn(self, row: int) -> None:
        self._fit(self.pool, row)

    def _fit(self, words: Words, sentence: int) -> None:
        change, factor = self._update(words, sentence)
        self.weights += change
        self._inverse -= factor @ factor.T.copy()
        self._factors.append(factor)
        total = words.vectors[words.of(sentence)].sum(axis=0)
        cosines = self._view.vectors @ total / np.linalg.norm(total)
        self._nearest = np.maximum(self._nearest, cosines)
        # A sentence counts as one example, shared among its kinds of word.
        present = words.targets[words.of(sentence)].max(axis=0)
        self._counts += present / present.sum()


def longest(episode: Episode, random: np.random.Generator) -> Iterator[int]:
    """A control: a sentence costs one label however many words it has."""
    assert isinstance(episode, Tagging)
    yield from np.argsort(-episode.pool.lengths, kind="stable").tolist()


def practice(languages: Sequence[str]) -> Episodes:
    """Episodes to train a policy on, each in one of these languages. No test sentence is used."""

    def episode(random: np.random.Generator) -> Episode:
        text = _shuffled(sentences(random.choice(languages))[0], random)
        start, rest = text[: (count := random.choice(STARTS))], text[count:]
        return Tagging(rest[:PRACTICE_POOL], rest[PRACTICE_POOL:][:PRACTICE_HELD_OUT], start)

    return episode


def trial(language: str) -> Episodes:
    pool, test = sentences(language)
    return lambda random: Tagging(_shuffled(pool, random)[:POOL], test)


def _shuffled(text: Sequence[Sentence], random: np.random.Generator) -> list[Sentence]:
    return [text[row] for row in random.permutation(len(text))]
