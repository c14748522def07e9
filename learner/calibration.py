"""From a head's scores to chances: that the photo is of a taught thing at all, and of which.

No single similarity threshold suits both flowers and handwriting, so a logistic model compares
the photo's distances with those among the taught examples. It has one set of weights for each
situation, because one concept has no rivals to measure and one photo has no spread.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from learner.heads import LEAST_DISTANCE, Evidence, KernelHead
from learner.lens import Lens

FITTED = Path(__file__).with_name("fitted")
SITUATIONS = (
    "one concept, one photo",
    "one concept, several photos",
    "several concepts, one photo",
    "several concepts, several photos",
)


@dataclass(frozen=True)
class Weights:
    """One situation's weights over `features`."""

    known: np.ndarray  # gives the log odds that the photo is of some taught concept
    sharpness: np.ndarray  # gives the logarithm of the softmax's inverse temperature
    naming: float  # the least confidence at which a name is given

    def chances(self, features: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The chance that each photo is of a taught thing, and the concepts' shares of that."""
        known = 1 / (1 + np.exp(-np.clip(features @ self.known, -30, 30)))
        sharpness = np.exp(np.clip(features @ self.sharpness, -5, 8))
        odds = np.exp((scores - scores.max(axis=1, keepdims=True)) * sharpness[:, None])
        return known, odds / odds.sum(axis=1, keepdims=True)


@dataclass(frozen=True)
class Calibration:
    """All that is fitted for a preset ahead of any teaching."""

    lens: Lens
    weights: dict[str, Weights]  # by situation


def situation(head: KernelHead) -> str:
    """Which weights apply to what this head was taught."""
    return SITUATIONS[2 * (len(head.counts) > 1) + int(head.counts.max() > 1)]


def features(head: KernelHead, evidence: Evidence) -> np.ndarray:
    """A row for each photo. What a situation cannot measure is 0."""
    rows = np.arange(len(evidence.scores))
    order = np.argsort(-evidence.scores, axis=1, kind="stable")
    top, second = order[:, 0], order[:, min(1, order.shape[1] - 1)]
    distance = np.log(np.maximum(1 - evidence.nearest, LEAST_DISTANCE))
    within, between = head.spacing
    usual_within = np.nanmean(within) if head.counts.max() > 1 else 0.0
    own_scores = head.held_out_scores[np.arange(len(head.labels)), head.labels]
    rivals = (evidence.scores**2).sum(axis=1) - evidence.scores[rows, top] ** 2
    columns = (
        1.0,
        evidence.scores[rows, top],
        evidence.scores[rows, second],
        np.log(np.maximum(evidence.variance, LEAST_DISTANCE)),
        distance[rows, top],
        distance[rows, second],
        usual_within,
        np.where(np.isnan(within), usual_within, within)[top],
        between.mean(),
        between[top],
        np.log(head.counts[top]),
        1 / len(head.counts),
        # What a true member usually scores, and how much the other concepts stir.
        own_scores.mean(),
        (np.add.reduceat(own_scores, head.starts) / head.counts)[top],
        np.log(np.maximum(rivals, LEAST_DISTANCE**2)),
    )
    table = np.empty((len(rows), len(columns)))
    for index, column in enumerate(columns):
        table[:, index] = column
    table[np.isnan(table)] = 0
    return table


@cache
def shipped(preset: str) -> Calibration:
    """What `python -m benchmarks.calibrate` fitted for a preset."""
    with np.load(FITTED / f"{preset}.npz") as stored:
        lens = Lens(*(stored[part].astype(np.float32) for part in ("centre", "axes", "damping")))
        rows = zip(SITUATIONS, stored["known"], stored["sharpness"], stored["naming"], strict=True)
    return Calibration(lens, {name: Weights(k, s, float(n)) for name, k, s, n in rows})


def ship(preset: str, calibration: Calibration) -> None:
    """Write a calibration where `shipped` reads it."""
    weights = [calibration.weights[name] for name in SITUATIONS]
    np.savez(
        FITTED / f"{preset}.npz",
        centre=calibration.lens.centre,
        axes=calibration.lens.axes.astype(np.float16),
        damping=calibration.lens.damping,
        known=[entry.known for entry in weights],
        sharpness=[entry.sharpness for entry in weights],
        naming=[entry.naming for entry in weights],
    )
    shipped.cache_clear()
