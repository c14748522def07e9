"""How well Tutee names what it was taught while saying "I don't know" to the rest."""

import numpy as np

from benchmarks.photo_sets import REPORTED_SEEDS, PhotoSet, photo_sets
from benchmarks.quiz import Quiz, percent, quiz, taught
from benchmarks.tables import print_table, with_mean

HEADINGS = ["Taught: named correctly", "Taught: misnamed", "Untaught: named", "Untaught: sure"]
CONFIDENCE_BANDS = (0, 0.25, 0.5, 0.7, 0.85, 0.95, 1)


def quizzes(
    preset: str, photos: PhotoSet, concepts: int | None, shots: int
) -> tuple[list[Quiz], list[Quiz]]:
    """For each seed, a quiz on the classes taught (by default half) and one on the other half."""
    known, unknown = [], []
    for seed in REPORTED_SEEDS:
        splits = photos.split(np.random.default_rng(seed))
        half = len(splits) // 2
        learner = taught(preset, photos, splits[: concepts or half], shots)
        known.append(quiz(learner, photos, splits[: concepts or half]))
        unknown.append(quiz(learner, photos, splits[half:]))
    return known, unknown


def rates(known: list[Quiz], unknown: list[Quiz]) -> list[float]:
    return [
        percent([q.named & q.first for q in known]),
        percent([q.named & ~q.first for q in known]),
        percent([q.named for q in unknown]),
        percent([q.sure for q in unknown]),
    ]


def print_reliability(results: list[Quiz]) -> None:
    confidence = np.concatenate([result.confidence for result in results])
    right = np.concatenate([result.first for result in results])
    band = np.digitize(confidence, CONFIDENCE_BANDS[1:-1])
    rows = [
        [
            f"{CONFIDENCE_BANDS[index]:.0%} to {CONFIDENCE_BANDS[index + 1]:.0%}",
            int((band == index).sum()),
            percent([confidence[band == index]]),
            percent([right[band == index]]),
        ]
        for index in np.unique(band)
    ]
    headings = ["Confidence", "Answers", "Mean confidence (%)", "First name right (%)"]
    print_table("Confidence in those same answers", headings, rows)


def main() -> None:
    results = {name: quizzes("default", photos, None, 5) for name, photos in photo_sets().items()}
    rows, _ = with_mean({name: rates(*result) for name, result in results.items()})
    print_table("Half the classes taught, 5 photos each (%)", ["Set", *HEADINGS], rows)
    print_reliability([q for known, unknown in results.values() for q in known + unknown])
    rows = []
    for preset, concepts, shots in (
        ("default", 1, 1),
        ("default", 1, 5),
        ("default", 3, 1),
        ("light", 1, 1),
        ("light", None, 5),
    ):
        each = [rates(*quizzes(preset, p, concepts, shots)) for p in photo_sets().values()]
        rows.append([f"`{preset}`", concepts or "half", shots, *np.mean(each, axis=0)])
    headings = ["Preset", "Concepts", "Photos each", *HEADINGS]
    print_table("With less to go on, mean over the sets (%)", headings, rows)


if __name__ == "__main__":
    main()
