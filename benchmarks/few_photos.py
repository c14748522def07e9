"""Errors after one photo a class and after five, for each preset."""

import numpy as np

from benchmarks.photo_sets import REPORTED_SEEDS, PhotoSet, photo_sets
from benchmarks.quiz import percent, quiz, taught
from benchmarks.tables import print_table, with_mean

CLASSES = 10
COLUMNS = [(shots, preset) for shots in (1, 5) for preset in ("paper", "light", "default")]


def errors(preset: str, photos: PhotoSet, shots: int) -> float:
    wrong = []
    for seed in REPORTED_SEEDS:
        splits = photos.split(np.random.default_rng(seed), CLASSES)
        wrong.append(~quiz(taught(preset, photos, splits, shots), photos, splits).first)
    return percent(wrong)


def main() -> None:
    rows, mean = with_mean(
        {
            name: [errors(preset, photos, shots) for shots, preset in COLUMNS]
            for name, photos in photo_sets().items()
        }
    )
    rows.append(["Times fewer than `paper`", *(mean[0] / mean[:3]), *(mean[3] / mean[3:])])
    headings = ["Set", *(f"`{preset}`, {shots}" for shots, preset in COLUMNS)]
    print_table(f"Errors (%) among up to {CLASSES} classes, by photos a class", headings, rows)


if __name__ == "__main__":
    main()
