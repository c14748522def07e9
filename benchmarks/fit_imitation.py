"""Trains the `imitation` policy on photo sets. Run as a module, it rewrites the shipped one."""

import time
from functools import partial

from benchmarks.photo_sets import photo_sets
from learner import Learner
from policies.imitation import Scorer
from policies.imitation.dagger import train
from policies.imitation.policy import SHIPPED
from policies.imitation.problems import Labelled, synthesise
from policies.imitation.settings import Settings

# The weaker encoder makes harder problems, which is where a policy matters.
PRESETS = ("default", "light")


def fit(names: frozenset[str], settings: Settings = Settings()) -> Scorer:  # noqa: B008
    """Train on just these sets."""
    sets = [
        Labelled(photos.vectors(preset), photos.labels, partial(Learner, preset))
        for photos in (photo_sets()[name] for name in sorted(names))
        for preset in PRESETS
    ]
    return train(synthesise(sets), settings)


def main() -> None:
    start = time.perf_counter()
    fit(frozenset(photo_sets())).save(SHIPPED)
    print(f"Trained in {time.perf_counter() - start:.0f} s.")


if __name__ == "__main__":
    main()
