"""Simulated lessons, and the fitting of their students: `python -m benchmarks.classroom`."""

import csv
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.photo_sets import IMAGES, photo_sets
from benchmarks.tables import print_table
from policies.teaching import Answer, Subject, confusable, next_photo, students

REPORTED_SETS = ("flowers17", "omniglot-korean", "grocery-produce")
TEACHER_SEES, STUDENT_SEES = "default", "light"
CLASSES = 5
# Real people were tested after 20 photos.
MARKS = (15, 20, 30)
FITTING_SEEDS = range(1000, 1200)
# Fitted by `main`, with random teaching alone, and fixed since.
MEMORY_NOISE = {
    "caltech101-objects": {"exemplar": 3.1, "prototype": 4.3},
    "coil100": {"exemplar": 4.5, "prototype": 6.1},
    "eth80": {"exemplar": 3.5, "prototype": 4.9},
    "flowers17": {"exemplar": 3.9, "prototype": 5.5},
    "grocery-produce": {"exemplar": 2.1, "prototype": 2.9},
    "omniglot-korean": {"exemplar": 0.3, "prototype": 0.9},
    "trashnet": {"exemplar": 1.1, "prototype": 1.5},
}


@dataclass(frozen=True)
class Lesson:
    """The teacher's pool; and the student's view of that pool, followed by the test photos."""

    subject: Subject
    features: np.ndarray
    test_labels: np.ndarray


@cache
def lesson(name: str, seed: int) -> Lesson:
    """The classes that Tutee would suggest from a random half of a set's."""
    photos = photo_sets()[name]
    vectors = photos.vectors(TEACHER_SEES)
    splits = photos.split(np.random.default_rng(seed), max(CLASSES, photos.classes // 2))

    def stack(parts: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
        return np.concatenate(parts), np.repeat(range(len(parts)), [len(p) for p in parts])

    rows, labels = stack([part.teach for part in splits])
    chosen = [splits[label] for label in confusable(vectors[rows], labels, CLASSES)]
    rows, labels = stack([part.teach for part in chosen])
    each = min(len(part.test) for part in chosen)
    test, test_labels = stack([part.test[:each] for part in chosen])
    features = students.notice(photos.vectors(STUDENT_SEES)[np.concatenate([rows, test])])
    return Lesson(Subject(vectors[rows], labels), features, test_labels)


def teach(strategy: str, name: str, kind: str, seed: int, noise: float) -> list[float]:
    """One student's test scores (%) at the marks. The strategy sees only their answers."""
    plan = lesson(name, seed)
    student = students.KINDS[kind](plan.features, CLASSES, seed + 10**6, noise)
    test = np.arange(len(plan.subject), len(plan.features))
    answers: list[Answer] = []
    scores = []
    for mark in MARKS:
        while len(answers) < min(mark, len(plan.subject)):
            row = next_photo(strategy, plan.subject, answers, seed)
            answers.append((row, student.answer(row)))
            student.learn(row, int(plan.subject.labels[row]))
        scores.append(100 * float(np.mean(student.answer_all(test) == plan.test_labels)))
    return scores


def scores(strategy: str, name: str, seeds: Iterable[int]) -> np.ndarray:
    """Test scores of the fixed students (lessons, kinds of student, marks)."""
    kinds = MEMORY_NOISE[name].items()
    return np.array([[teach(strategy, name, k, seed, n) for k, n in kinds] for seed in seeds])


def human_scores() -> dict[str, float]:
    """Real people's mean test score (%) after 20 random photos, for each of their tasks."""
    correct = defaultdict(list)
    path = IMAGES.parent / "human-learners" / "responses.csv"
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            if (row["strategy"], row["phase"], row["repeat_of"]) == ("random", "test", ""):
                correct[row["dataset"]].append(int(row["correct"]))
    return {task: 100 * float(np.mean(marks)) for task, marks in correct.items()}


def fit(name: str, kind: str, goal: float) -> tuple[float, np.ndarray]:
    """By bisection, the memory noise at which 20 random photos give this score; and the scores."""
    low, high = 0.0, 6.4
    for _ in range(6):
        noise = round((low + high) / 2, 2)
        mean = np.mean([teach("random", name, kind, s, noise) for s in FITTING_SEEDS], axis=0)
        low, high = (noise, high) if mean[1] > goal else (low, noise)
    return noise, mean


def main() -> None:
    people = human_scores()
    print_table("Real people after 20 random photos", ["Task", "Score (%)"], list(people.items()))
    goal = float(np.mean(list(people.values())))
    with threadpool_limits(1):
        fits = {(n, kind): fit(n, kind, goal) for n in photo_sets() for kind in students.KINDS}
    rows = [[*who, noise, *mean, mean[2] - mean[0]] for who, (noise, mean) in fits.items()]
    headings = ["Set", "Student", "Memory noise", *map(str, MARKS), "Gain"]
    print_table("Simulated students under random teaching", headings, rows)


if __name__ == "__main__":
    main()
