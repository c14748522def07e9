"""A simulated teacher names a pile of 100 photos of 5 things, through the real dialogue."""

import sys
from collections import Counter

import numpy as np

from benchmarks.chats import Chat, scratch_engine
from benchmarks.photo_sets import IMAGES, PhotoSet, photo_sets
from benchmarks.tables import print_table, with_mean
from bot.engine import Engine

EACH, TURNS = 20, 15
SEEDS = range(2)
# The teacher's own names, so that no class's name can be misread as a position.
NAMES = ["blicket", "toma", "wug", "dax", "fendle"]


def sort_pile(engine: Engine, photos: PhotoSet, seed: int, careful: bool) -> list[float]:
    """Teacher turns, the upload among them, and the share named rightly after at most 15."""
    random = np.random.default_rng(seed)
    rows = [
        (row, name)
        for label, name in zip(random.permutation(photos.classes), NAMES, strict=False)
        for row in random.permutation(np.flatnonzero(photos.labels == label))[:EACH]
    ]
    rows = [rows[at] for at in random.permutation(len(rows))]
    chat = Chat(engine)
    outcome = chat.send(photos=[IMAGES / photos.name / photos.columns["file"][r] for r, _ in rows])
    truth = dict(zip(outcome.photos, (name for _, name in rows), strict=True))
    turns = 1
    while turns < TURNS and (asked := outcome.replies[-1]).act.endswith("_query") and asked.photos:
        shown = [truth[photo] for photo in asked.photos]
        name = Counter(shown).most_common(1)[0][0]
        odd = [str(number) for number, its in enumerate(shown, 1) if its != name and careful]
        words = f"these are {name}s" if len(shown) > 1 else f"this is a {name}"
        outcome = chat.send(words + (f", except {' and '.join(odd)}" if odd else ""))
        turns += 1
    right = sum(is_one and name.startswith(truth[photo]) for photo, name, is_one in chat.labels())
    return [turns, 100 * right / len(truth)]


def main() -> None:
    results = {}
    with scratch_engine() as engine:
        for name, photos in photo_sets().items():
            print(name, file=sys.stderr)
            runs = [
                [*sort_pile(engine, photos, seed, True), sort_pile(engine, photos, seed, False)[1]]
                for seed in SEEDS
            ]
            results[name] = list(np.mean(runs, axis=0))
    headings = ["Set", "Teacher turns", "Named rightly (%)", "If the teacher never says except (%)"]
    print_table("A pile of 100", headings, with_mean(results)[0])


if __name__ == "__main__":
    main()
