"""Simulated students: noisy, forgetful learners that share nothing with the teacher's model.

Give them vectors from another encoder than the teacher's. They notice only the main ways in
which a lesson's photos differ, see each photo a little differently every time, remember it less
exactly still, and let older photos fade. The exemplar learner sums its similarity to each
remembered photo (after Nosofsky 1986); the prototype learner keeps a mean for each class
(after Reed 1972).
"""

from abc import ABC, abstractmethod

import numpy as np

FEATURES = 16
# The weight that a memory keeps with each further photo.
RETENTION = 0.98
# The share of answers that are blind guesses.
LAPSES = 0.05
# How steeply an exemplar's pull falls with its cosine.
SPECIFICITY = 4.0
# Noise, as a multiple of a typical photo's distance from the mean of the lesson.
SEEING_NOISE, MEMORY_NOISE = 0.25, 2.5


def notice(vectors: np.ndarray) -> np.ndarray:
    """The photos' first principal components, scaled to a mean squared length of 1."""
    centred = np.asarray(vectors, dtype=float) - np.mean(vectors, axis=0)
    directions, spreads, _ = np.linalg.svd(centred, full_matrices=False)
    features = directions[:, :FEATURES] * spreads[:FEATURES]
    return features / (np.sqrt((features**2).sum(axis=1).mean()) or 1)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-12)


class Student(ABC):
    """Answers about rows of `features`, as made by `notice`, and learns from the truth."""

    def __init__(
        self, features: np.ndarray, classes: int, seed: int, memory_noise: float = MEMORY_NOISE
    ) -> None:
        self._features, self._classes, self._memory_noise = features, classes, memory_noise
        self._random = np.random.default_rng(abs(seed))
        self._memories = np.empty((0, features.shape[1]))
        self._weights = np.empty((0, classes))

    def answer(self, row: int) -> int:
        return int(self.answer_all(np.array([row]))[0])

    def answer_all(self, rows: np.ndarray) -> np.ndarray:
        """Answers without feedback, which teach the student nothing."""
        guesses = self._random.integers(self._classes, size=len(rows))
        if not len(self._memories):
            return guesses
        evidence = self._evidence(_unit(self._blur(self._features[rows], SEEING_NOISE)))
        evidence[:, ~self._weights.any(axis=0)] = -np.inf
        return np.where(self._random.random(len(rows)) < LAPSES, guesses, evidence.argmax(axis=1))

    def learn(self, row: int, truth: int) -> None:
        memory = self._blur(self._features[row], self._memory_noise)
        self._memories = np.vstack([self._memories, memory])
        self._weights = np.vstack([RETENTION * self._weights, np.arange(self._classes) == truth])

    def _blur(self, features: np.ndarray, noise: float) -> np.ndarray:
        return self._random.normal(features, noise / np.sqrt(features.shape[-1]))

    @abstractmethod
    def _evidence(self, seen: np.ndarray) -> np.ndarray:
        """How much each photo looks like each class (photos, classes)."""


class ExemplarStudent(Student):
    def _evidence(self, seen: np.ndarray) -> np.ndarray:
        return np.exp(SPECIFICITY * seen @ _unit(self._memories).T) @ self._weights


class PrototypeStudent(Student):
    def _evidence(self, seen: np.ndarray) -> np.ndarray:
        return seen @ _unit(self._weights.T @ self._memories).T


KINDS: dict[str, type[Student]] = {"exemplar": ExemplarStudent, "prototype": PrototypeStudent}


def make_student(kind: str, vectors: np.ndarray, classes: int, seed: int) -> Student:
    """A student who will be asked about rows of `vectors`, for teaching and test alike."""
    if kind not in KINDS:
        raise ValueError(f"There is no student {kind!r}. Choose from {', '.join(KINDS)}.")
    return KINDS[kind](notice(vectors), classes, seed)
