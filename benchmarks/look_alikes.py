"""All 30 classes of grocery-produce at once: five kinds of apple, three of melon, and so on."""

import numpy as np

from benchmarks.photo_sets import REPORTED_SEEDS, photo_sets
from benchmarks.quiz import Quiz, percent, quiz, taught
from benchmarks.tables import print_table, with_mean

SHOTS = (1, 2, 3, 5, 10)
HEADINGS = [
    "Photos a class",
    "`paper` errors",
    "`default` errors",
    '`paper` "I don\'t know"',
    '`default` "I don\'t know"',
    "`default` misnamed",
]


def quizzes(preset: str, shots: int) -> list[Quiz]:
    photos = photo_sets()["grocery-produce"]
    lessons = [photos.split(np.random.default_rng(seed)) for seed in REPORTED_SEEDS[:5]]
    return [quiz(taught(preset, photos, splits, shots), photos, splits, 16) for splits in lessons]


def main() -> None:
    results = {}
    for shots in SHOTS:
        both = [quizzes(preset, shots) for preset in ("paper", "default")]
        results[str(shots)] = [
            *(percent([~q.first for q in each]) for each in both),
            *(percent([~q.named for q in each]) for each in both),
            percent([q.named & ~q.first for q in both[1]]),
        ]
    rows, mean = with_mean(results)
    rows.append(["Times fewer than `paper`", "", mean[0] / mean[1], "", "", ""])
    print_table("Thirty look-alike classes (%)", HEADINGS, rows)


if __name__ == "__main__":
    main()
