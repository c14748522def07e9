"""How well each strategy teaches simulated students, and what choosing a photo costs."""

import statistics
import timeit
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from scipy import stats
from threadpoolctl import threadpool_limits

from benchmarks.classroom import REPORTED_SETS, TEACHER_SEES, scores
from benchmarks.photo_sets import IMAGES, phone_jpeg, photo_sets
from benchmarks.tables import print_table
from learner import PRESETS, load_encoder
from media import read_photo
from policies.teaching import DEFAULT, STRATEGIES, Answer, Subject, next_photo, students

# Strategies were tuned on seeds from 100, and students on seeds from 1000.
LESSONS = range(100)
POOL, ANSWERS, STUDENTS = 2000, 30, 50


def interval(values: np.ndarray, sign: str = "") -> str:
    """The mean, with half the width of its 95% confidence interval."""
    half = stats.sem(values) * stats.t.ppf(0.975, len(values) - 1)
    return f"{values.mean():{sign}.1f} ± {half:.1f}"


def learning() -> None:
    results = {s: np.array([scores(s, n, LESSONS) for n in REPORTED_SETS]) for s in STRATEGIES}
    # The two kinds of student share a lesson, so the lesson is the unit of an interval.
    early = {s: result[..., 0].mean(axis=2) for s, result in results.items()}
    middle = {s: result[..., 1].mean(axis=2) for s, result in results.items()}
    late = {s: result[..., -1].mean(axis=2) for s, result in results.items()}

    def row(title: str, by_set: np.ndarray, sign: str = "") -> list[str]:
        return [title, *(interval(values, sign) for values in (*by_set, by_set.mean(axis=0)))]

    headings = [*REPORTED_SETS, "Mean"]
    for photos, table in ((15, early), (30, late)):
        rows = [row(f"`{strategy}`", by_set) for strategy, by_set in table.items()]
        print_table(f"Test score (%) after {photos} photos", ["Strategy", *headings], rows)
    print_table("And after 20", ["Strategy", *headings], [row("`random`", middle["random"])])
    differences = {
        "`random` at 30 − `random` at 15": late["random"] - early["random"],
        f"`{DEFAULT}` at 15 − `random` at 15": early[DEFAULT] - early["random"],
        f"`{DEFAULT}` at 15 − `eer` at 15": early[DEFAULT] - early["eer"],
        f"`{DEFAULT}` at 30 − `eer` at 30": late[DEFAULT] - late["eer"],
        f"`{DEFAULT}` at 20 − `random` at 30": middle[DEFAULT] - late["random"],
        f"`{DEFAULT}` at 15 − `random` at 30": early[DEFAULT] - late["random"],
    }
    for index, kind in enumerate(students.KINDS):
        gap = results[DEFAULT][:, :, index, 0] - results["random"][:, :, index, -1]
        differences[f"The same, {kind} students only"] = gap
    rows = [row(title, by_set, "+") for title, by_set in differences.items()]
    print_table("Paired differences (points)", ["Difference", *headings], rows)


def milliseconds(work: Callable[[], object], repeat: int = 21) -> float:
    return 1000 * statistics.median(timeit.repeat(work, number=1, repeat=repeat))


def large_subject() -> Subject:
    first, second = photo_sets()["flowers17"], photo_sets()["grocery-produce"]
    vectors = np.vstack([first.vectors(TEACHER_SEES), second.vectors(TEACHER_SEES)])
    labels = np.concatenate([first.labels, first.classes + second.labels])
    return Subject(vectors[:POOL], labels[:POOL])


def guesses(strategy: str, subject: Subject, seed: int) -> list[Answer]:
    """The answers of a student who guesses through a whole lesson."""
    answers: list[Answer] = []
    for guess in np.random.default_rng(seed).integers(subject.classes, size=ANSWERS):
        answers.append((next_photo(strategy, subject, answers, seed), int(guess)))
    return answers


def solving_again(subject: Subject, answers: list[Answer]) -> float:
    """Milliseconds to solve the field for every candidate, from the time that one takes."""
    laplacian, known = subject.laplacian(), [row for row, _ in answers]
    candidate, *rest = np.delete(np.arange(len(subject)), known)
    known.append(candidate)
    system, pull = laplacian[np.ix_(rest, rest)], -laplacian[np.ix_(rest, known)]
    solve = partial(np.linalg.solve, system, pull @ subject.truth[known])
    return milliseconds(solve, 3) * (1 + len(rest))


def megabytes(strategy: str) -> float:
    """The peak of allocated memory while a class takes a lesson at once on a new subject."""
    tracemalloc.start()
    with ThreadPoolExecutor(STUDENTS) as threads:
        list(threads.map(partial(guesses, strategy, large_subject()), range(STUDENTS)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def cost() -> None:
    encoder = load_encoder(PRESETS[TEACHER_SEES].encoder)
    jpeg = phone_jpeg(IMAGES / "flowers17" / photo_sets()["flowers17"].columns["file"][0])
    # Every photo turn does this and more, so the ratio errs against the strategies.
    encoding = milliseconds(lambda: encoder.encode([read_photo(jpeg).image]))
    subject = large_subject()
    answers = guesses("random", subject, 0)
    direct = solving_again(subject, answers)
    rows = []
    for strategy in ("eer", "contrast"):
        choose = partial(next_photo, strategy, large_subject(), answers, 0)
        first, later = milliseconds(choose, 1), milliseconds(choose)
        saving = f"{direct / later:,.0f}" if strategy == "eer" else ""
        ratio = f"{later / encoding:.2f}"
        rows.append([f"`{strategy}`", first, later, ratio, saving, megabytes(strategy)])
    headings = [
        "Strategy",
        "First choice, ms",
        "Later choice, ms",
        f"Ratio to encoding a photo ({encoding:.0f} ms)",
        f"Times less than solving again ({direct / 1000:.0f} s)",
        f"{STUDENTS} students, MB",
    ]
    print_table(f"{POOL:,} photos of {subject.classes} classes, {ANSWERS} answers", headings, rows)


def main() -> None:
    # The bot, too, keeps BLAS to one thread.
    with threadpool_limits(1, "blas"):
        learning()
        cost()


if __name__ == "__main__":
    main()
