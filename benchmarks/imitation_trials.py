"""What the experiments on the learned policy share: folds, piles, curves and a cache on disk."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TypeVar

import joblib
import numpy as np

from benchmarks import calibrate
from benchmarks.photo_sets import PhotoSet, photo_sets
from benchmarks.questions import BUDGET, CLASSES, GRID, PILE
from bot.files import new_file
from learner import PRESETS, Learner, models_folder
from learner.calibration import Calibration
from policies import Policy, make_policy, simulate
from policies.comparison import estimate
from policies.imitation import Imitation, Scorer
from policies.imitation.settings import Settings

PRESET = "default"
# The policy's features, settings and threshold were chosen on fold A alone.
FOLD_A = ("caltech101-objects", "eth80", "grocery-produce", "omniglot-korean")
FOLD_B = ("coil100", "flowers17", "trashnet")
SETS = FOLD_A + FOLD_B
GROUPS = {"Fold A": FOLD_A, "Fold B": FOLD_B, "All sets": SETS}
TESTED = 10  # photos a class

ROOT = Path(__file__).resolve().parents[1]
CALIBRATION_SOURCE = ("benchmarks/calibrate.py", "benchmarks/photo_sets.py", "learner/*.py")
POLICY_SOURCE = ("benchmarks/fit_imitation.py", "policies/**/*.py", "learner/fitted/*")
CURVE_SOURCE = (
    *CALIBRATION_SOURCE,
    "benchmarks/imitation_trials.py",
    "benchmarks/questions.py",
    "policies/*.py",
)

Result = TypeVar("Result")


def cached(key: object, sources: Iterable[str], compute: Callable[[], Result]) -> Result:
    """Compute once for this key and for the present contents of the files that match `sources`."""
    files = [path.read_bytes() for pattern in sources for path in sorted(ROOT.glob(pattern))]
    path = models_folder().parent / "benchmarks" / f"{joblib.hash([repr(key), files])}.pickle"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with new_file(path) as file:
            joblib.dump(compute(), file)
    return joblib.load(path)


@cache
def calibration_without(name: str) -> Calibration:
    """A lens, weights and thresholds fitted on all the other sets."""
    others = sorted(set(photo_sets()) - {name})
    return cached(others, CALIBRATION_SOURCE, lambda: calibrate.fit(PRESET, frozenset(others)))


def new_learner(name: str) -> Learner:
    return Learner(PRESET, calibration_without(name))


@cache
def trained(fold: tuple[str, ...], settings: Settings) -> Imitation:
    """The policy as training on just these sets leaves it."""

    def train() -> bytes:
        from benchmarks.fit_imitation import fit

        return fit(frozenset(fold), settings).to_bytes()

    weights = cached((fold, settings), CALIBRATION_SOURCE + POLICY_SOURCE, train)
    return Imitation(scorer=Scorer.from_bytes(weights))


def held_out_policy(policy: str, name: str) -> Policy:
    """A policy to try on the named set. `imitation` is trained on the fold without it."""
    if policy != "imitation":
        return make_policy(policy)
    return trained(FOLD_B if name in FOLD_A else FOLD_A, Settings())


@dataclass(frozen=True)
class Trial:
    """A pile to ask about and photos to test on, drawn as in `benchmarks.questions`."""

    photos: PhotoSet
    seed: int
    classes: int
    pile: np.ndarray  # rows of the set
    test: np.ndarray

    @classmethod
    def draw(cls, name: str, seed: int) -> "Trial":
        photos = photo_sets()[name]
        splits = photos.split(np.random.default_rng(seed), CLASSES)
        pile = np.concatenate([split.teach[:PILE] for split in splits])
        test = np.concatenate([split.test[:TESTED] for split in splits])
        return cls(photos, seed, len(splits), pile, test)

    @property
    def budget(self) -> int:
        return BUDGET * self.classes

    def names(self, mistakes: float = 0.0) -> np.ndarray:
        """What the teacher would call each photo of the pile, whichever policy asks."""
        classes, truth = np.unique(self.photos.labels[self.pile], return_inverse=True)
        random = np.random.default_rng([self.seed, 2])
        wrong = random.random(len(truth)) < mistakes
        other = truth + random.integers(1, len(classes), len(truth))
        return classes[np.where(wrong, other % len(classes), truth)]

    def order(self, policy: Policy, mistakes: float = 0.0) -> list[int]:
        """The places in the pile that the policy asks about, until the budget is spent."""
        learner, vectors = new_learner(self.photos.name), self.photos.vectors(PRESET)[self.pile]
        random = np.random.default_rng([self.seed, 1])
        lesson = simulate(policy, learner, vectors, self.names(mistakes).tolist(), random)
        return list(islice(lesson, self.budget))

    def curve(self, order: Iterable[int], mistakes: float = 0.0) -> np.ndarray:
        """Our head's accuracy (%) at each point of `GRID`, when taught in this order."""
        order, vectors = list(order), focused(self.photos.name)
        taught, names = vectors[self.pile[order]], self.names(mistakes)[order]
        test, truth = vectors[self.test], self.photos.labels[self.test]
        accuracy = [0.0]
        for count in range(1, self.budget + 1):
            concepts, labels = np.unique(names[:count], return_inverse=True)
            runs = np.argsort(labels, kind="stable")
            scores = PRESETS[PRESET].head(taught[runs], labels[runs]).weigh(test).scores
            accuracy.append(100 * np.mean(concepts[scores.argmax(axis=1)] == truth))
        return np.array(accuracy)[(GRID * self.classes + 1e-9).astype(int)]


@cache
def focused(name: str) -> np.ndarray:
    """A set's vectors as its learner compares them."""
    return calibration_without(name).lens.focus(photo_sets()[name].vectors(PRESET))


def curves(policy: Policy, name: str, seeds: Iterable[int], mistakes: float = 0.0) -> np.ndarray:
    """(seeds, grid): the policy's learning curves on a set."""
    trials = [Trial.draw(name, seed) for seed in seeds]

    def run() -> np.ndarray:
        return np.array([trial.curve(trial.order(policy, mistakes), mistakes) for trial in trials])

    key = [policy.name, name, float(mistakes), [trial.seed for trial in trials]]
    if isinstance(policy, Imitation):
        return cached([*key, policy.scorer.to_bytes()], CURVE_SOURCE + POLICY_SOURCE, run)
    return cached(key, CURVE_SOURCE, run)


def pooled(by_set: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Each set's figures, a row a seed, and then each seed's mean over each group of sets."""
    means = {group: np.mean([by_set[n] for n in names], axis=0) for group, names in GROUPS.items()}
    return {**by_set, **means}


def paired(ours: np.ndarray, theirs: np.ndarray) -> str:
    """The mean difference of one figure a seed, with its 95% interval."""
    return "{:+.2f} ({:+.2f} to {:+.2f})".format(*estimate(ours - theirs))
