"""Fits each preset's lens and calibration. Run as a module, it rewrites learner/fitted/."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.optimize import minimize
from scipy.sparse.linalg import eigsh
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from benchmarks.photo_sets import Split, photo_sets
from learner import PRESETS, Learner, load_encoder
from learner.calibration import SITUATIONS, Calibration, Weights, features, ship, situation
from learner.lens import Lens
from media import BLOCKS, CREATURES, draw

LENS_RANK = 64
STYLE_VARIANCE = 0.07
SEEDS = range(100, 260)
QUESTIONS = 24  # about taught things in an episode, and as many about untaught ones
SCORES_KEPT = 8
# The share of untaught things that may be named, over all sets together.
NAMED_UNTAUGHT = 0.075
# With one concept, or one photo of each, a set of look-alikes cannot be told from a varied one.
# Holding it to that share would silence the rest, so there this share holds in the median set.
NAMED_UNTAUGHT_EARLY = 0.15
LEAST_NAMING = 0.25


@dataclass(frozen=True)
class Episode:
    """A simulated lesson and quiz."""

    features: np.ndarray
    scores: np.ndarray  # the highest few, falling
    truth: np.ndarray  # the column of the right score; SCORES_KEPT if lower, and -1 if untaught
    sets_threshold: bool
    photo_set: str


def held_out_learner(preset: str, name: str) -> Learner:
    """A learner whose lens, weights and thresholds have never seen the named set."""
    return Learner(preset, fit(preset, frozenset(photo_sets()) - {name}))


@cache
def fit(preset: str, names: frozenset[str]) -> Calibration:
    """Fit on these sets."""
    episodes = defaultdict(list)
    with threadpool_limits(1, "blas"):
        for name in sorted(names):
            for kind, episode in _episodes(preset, name, names - {name}):
                episodes[kind].append(episode)
        weights = {kind: _weights(episodes[kind], kind) for kind in SITUATIONS}
        return Calibration(_lens(preset, names), weights)


@cache
def _scatter(preset: str, name: str) -> np.ndarray:
    """A set's within-class covariance, scaled so that every set counts the same."""
    vectors, labels = photo_sets()[name].vectors(preset), photo_sets()[name].labels
    means = np.array([vectors[labels == label].mean(axis=0) for label in np.unique(labels)])
    residuals = vectors - means[labels]
    return residuals.T @ residuals / (residuals**2).sum()


@cache
def _drawing_styles(preset: str) -> list[np.ndarray]:
    """The mean toy block and the mean creature of the built-in gallery.

    One hand drew them all, so any two look alike to an encoder. That is no sign of being the
    same thing, so the lens damps it as it does pose and light.
    """
    encoder = load_encoder(PRESETS[preset].encoder)
    return [
        encoder.encode(draw(name, seed) for name in family for seed in SEEDS[:4]).mean(axis=0)
        for family in (BLOCKS, CREATURES)
    ]


@cache
def _lens(preset: str, names: frozenset[str]) -> Lens:
    means = [photo_sets()[name].vectors(preset).mean(axis=0) for name in sorted(names)]
    centre = np.mean(means, axis=0)
    if not PRESETS[preset].lens:
        return Lens(0 * centre, np.zeros((0, len(centre)), np.float32), np.zeros(0, np.float32))
    scatter = sum(_scatter(preset, name) for name in sorted(names))
    for mean in _drawing_styles(preset):
        style = (mean - centre) / np.linalg.norm(mean - centre)
        scatter = scatter + STYLE_VARIANCE * len(names) * np.outer(style, style)
    variances, axes = eigsh(scatter, LENS_RANK, v0=centre)
    return Lens(centre, np.ascontiguousarray(axes.T), 1 - np.sqrt(variances.min() / variances))


@cache
def _splits(name: str, seed: int) -> list[Split]:
    return photo_sets()[name].split(np.random.default_rng(seed))


def _episodes(preset: str, name: str, others: frozenset[str]) -> Iterator[tuple[str, Episode]]:
    """Lessons on one set, seen through a lens fitted on the others, as a user's photos will be."""
    lens = _lens(preset, others)
    vectors = {n: lens.focus(photo_sets()[n].vectors(preset)) for n in (name, *others)}
    for seed in SEEDS:
        random = np.random.default_rng([seed, 1])
        classes = [(vectors[name], split) for split in _splits(name, seed)]
        half = len(classes) // 2
        # Five seeds in turn: the four situations, then half the classes with five photos each.
        kind = seed % 5
        concepts = 1 if kind < 2 else int(np.exp(random.uniform(np.log(2), np.log(half + 1))))
        most = 1 if kind in (0, 2) else int(random.choice([2, 3, 5, 10]))
        shots = random.integers(1, 2 * most, concepts).clip(max=most)
        shots[0] = most
        mixed = kind < 4 and random.random() < 0.3
        if kind == 4:
            shots = np.full(half, 5)
        elif mixed:
            # People also teach unrelated things side by side.
            for index in np.flatnonzero(random.random(len(classes)) < 0.7):
                other = sorted(others)[index % len(others)]
                splits = _splits(other, seed % 10 + SEEDS[0])
                classes[index] = (vectors[other], splits[index // len(others) % len(splits)])
        taught = [rows[split.teach[:n]] for (rows, split), n in zip(classes, shots, strict=False)]
        labels = np.repeat(np.arange(len(taught)), [len(rows) for rows in taught])
        head = PRESETS[preset].head(np.concatenate(taught), labels)
        asked = np.concatenate(
            [random.integers(*span, QUESTIONS) for span in ((0, len(taught)), (half, len(classes)))]
        )
        quiz = np.array([classes[c][0][random.choice(classes[c][1].test)] for c in asked])
        evidence = head.weigh(quiz, rough=True)
        order = np.argsort(-evidence.scores, axis=1, kind="stable")[:, :SCORES_KEPT]
        scores = np.full((len(quiz), SCORES_KEPT), -1e3)
        scores[:, : order.shape[1]] = np.take_along_axis(evidence.scores, order, axis=1)
        hit = order == asked[:, None]
        truth = np.where(hit.any(axis=1), hit.argmax(axis=1), SCORES_KEPT)
        truth[asked >= half] = -1
        sets_threshold = not mixed and kind != 3
        episode = Episode(features(head, evidence), scores, truth, sets_threshold, name)
        yield situation(head), episode


def _weights(episodes: list[Episode], kind: str) -> Weights:
    table = np.concatenate([episode.features for episode in episodes])
    scores = np.concatenate([episode.scores for episode in episodes])
    truth = np.concatenate([episode.truth for episode in episodes])
    # Fit on standard scores, so that one penalty suits every feature. Column 0 is the constant.
    mean, spread = table.mean(axis=0), np.maximum(table.std(axis=0), 1e-6)
    standardise = np.diag(1 / spread)
    standardise[0] = -mean / spread
    standardise[:, table.std(axis=0) < 1e-6] = 0
    standardise[0, 0] = 1
    standard = table @ standardise
    regression = LogisticRegression(C=0.1, fit_intercept=False, max_iter=1000)
    known = standardise @ regression.fit(standard, truth >= 0).coef_[0]
    ranked = (truth >= 0) & (truth < SCORES_KEPT)
    sharpness = standardise @ _sharpness(standard[ranked], scores[ranked], truth[ranked])
    taught, shares = Weights(known, sharpness, 0).chances(table, scores)
    counted = np.repeat([episode.sets_threshold for episode in episodes], 2 * QUESTIONS)
    counted &= truth < 0
    confidence = (taught * shares[:, 0])[counted]
    if kind == SITUATIONS[-1]:
        naming = np.quantile(confidence, 1 - NAMED_UNTAUGHT)
    else:
        sets = np.repeat([episode.photo_set for episode in episodes], 2 * QUESTIONS)[counted]
        each = [np.quantile(confidence[sets == s], 1 - NAMED_UNTAUGHT_EARLY) for s in set(sets)]
        naming = np.median(each)
    return Weights(known, sharpness, max(float(naming), LEAST_NAMING))


def _sharpness(table: np.ndarray, scores: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """The weights whose temperature makes the right names likeliest."""
    rows = np.arange(len(truth))
    penalty = np.r_[0, np.full(table.shape[1] - 1, 20.0)]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = scores * np.exp(np.clip(table @ weights, -5, 8))[:, None]
        shares = softmax(logits, axis=1)
        slope = (shares * logits).sum(axis=1) - logits[rows, truth]
        surprise = -np.log(np.maximum(shares[rows, truth], 1e-300)).sum()
        return surprise + penalty @ weights**2, slope @ table + 2 * penalty * weights

    return minimize(loss, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B").x


def main() -> None:
    print("| Preset | Situation | Least confidence to name |\n|---|---|---|")
    for preset in PRESETS:
        calibration = fit(preset, frozenset(photo_sets()))
        ship(preset, calibration)
        for name, weights in calibration.weights.items():
            print(f"| `{preset}` | {name} | {weights.naming:.2f} |")


if __name__ == "__main__":
    main()
