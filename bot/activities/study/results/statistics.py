"""Estimates and two-sided tests. Each compares `second` with `first`, a value a participant."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import isfinite, sqrt

import numpy as np
from scipy import optimize, stats
from statsmodels.stats.multitest import multipletests

CONFIDENCE = 0.95
# A rank test is exact if it has no more arrangements than this, and samples this many otherwise.
PERMUTATIONS = 20_000
RESAMPLES = 2_000
SEED = 0
# Shares such as 5/6 - 4/6 and 1 - 5/6 differ in their last bits, and are ties all the same.
DIGITS = 10

Values = Mapping[str, float]


@dataclass(frozen=True)
class Estimate:
    value: float
    #: None where the data give no interval: a single value, or no variation.
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class Comparison:
    #: The number of pairs, or of participants on each side.
    n: tuple[int, ...]
    #: The test with its statistic, or why there is none.
    test: str
    difference: Estimate | None = None
    p: float | None = None
    effect_name: str = ""
    effect: Estimate | None = None


def mean(values: Sequence[float]) -> Estimate:
    """With Student's interval."""
    centre = float(np.mean(values))
    if not _varies(values):
        return Estimate(centre)
    return Estimate(
        centre, stats.t.interval(CONFIDENCE, len(values) - 1, centre, stats.sem(values))
    )


def mean_share(values: Sequence[float]) -> Estimate:
    """Its interval is cut off at 0 and 1."""
    found = mean(values)
    if found.interval is None:
        return found
    return Estimate(found.value, (max(found.interval[0], 0), min(found.interval[1], 1)))


def compare_means(first: Values, second: Values, paired: bool) -> Comparison:
    """The paired t test with Cohen's dz, or Welch's with Cohen's d."""
    a, b, n = _samples(first, second, paired)
    if min(n) < 2:
        return _too_few(a, b, n)
    if not (_varies(b - a) if paired else _varies(a) or _varies(b)):
        return compare_ranks(first, second, paired)  # t would divide by zero.
    difference, freedom = _difference(a, b, paired)
    if paired:
        t, p = stats.ttest_rel(b, a)
        name, effect = "dz", _standardised(t, freedom, sqrt(1 / len(a)))
    else:
        sides = [(side.mean(), side.std(ddof=1), len(side)) for side in (b, a)]
        t, p = stats.ttest_ind_from_stats(*sides[0], *sides[1], equal_var=False)
        pooled, _ = stats.ttest_ind_from_stats(*sides[0], *sides[1])
        name, effect = "d", _standardised(pooled, sum(n) - 2, sqrt(1 / n[0] + 1 / n[1]))
    test = f"{'paired' if paired else 'Welch'} t({round(freedom, 1):g}) = {t:.2f}"
    return Comparison(n, test.replace("-", "−"), difference, float(p), name, effect)


def compare_ranks(first: Values, second: Values, paired: bool) -> Comparison:
    """Wilcoxon's signed-rank test or Mann and Whitney's, with the rank-biserial correlation.

    The mid-ranks are permuted, since the usual tables and approximation are wrong with many ties.
    """
    a, b, n = _samples(first, second, paired)
    if min(n) < 2:
        return _too_few(a, b, n)
    difference, _ = _difference(a, b, paired)
    changes = np.round(b - a, DIGITS) if paired else np.zeros(0)
    if not (changes.any() if paired else _varies([*a, *b])):
        return Comparison(n, "all tied", difference, 1.0)
    if paired:
        moved = changes[changes != 0]
        signed = np.sign(moved) * stats.rankdata(abs(moved))
        p = _permuted((signed,), "samples") if len(moved) > 1 else 1.0
        test, effect = f"Wilcoxon W = {signed[signed > 0].sum():g}", _resampled(_signed_r, changes)
    else:
        ranks = stats.rankdata(np.round([*b, *a], DIGITS))
        high, low = ranks[: len(b)], ranks[len(b) :]
        p = _permuted((high, low), "independent")
        test = f"Mann–Whitney U = {high.sum() - len(b) * (len(b) + 1) / 2:g}"
        effect = _resampled(_dominance, low, high)
    return Comparison(n, test, difference, p, "r", effect)


def compare_shares(first: Values, second: Values, paired: bool) -> Comparison:
    """Of ones among zeros: McNemar's exact test with the interval of Agresti and Min (2005), or
    Fisher's with that of Agresti and Caffo (2000)."""
    a, b, n = _samples(first, second, paired)
    if min(n) < 2:
        return _too_few(a, b, n)
    if paired:
        up, down, size = int((b > a).sum()), int((b < a).sum()), len(a) + 2
        test, p = "exact McNemar", stats.binomtest(up, up + down).pvalue if up + down else 1.0
        centre = (up - down) / size
        error = sqrt(up + down + 1 - (up - down) ** 2 / size) / size
    else:
        counts = [[int(side.sum()), int((1 - side).sum())] for side in (a, b)]
        test, p = "Fisher's exact", stats.fisher_exact(counts)[1]
        low, high = ((side.sum() + 1) / (len(side) + 2) for side in (a, b))
        centre = high - low
        error = sqrt(low * (1 - low) / (n[0] + 2) + high * (1 - high) / (n[1] + 2))
    least, most = np.clip(stats.norm.interval(CONFIDENCE, centre, error), -1, 1)
    return Comparison(n, test, Estimate(b.mean() - a.mean(), (least, most)), float(p))


def compare_votes(first: int, second: int) -> Comparison:
    """The exact binomial test. The effect is the share of `second`, with its exact interval."""
    if not (votes := first + second):
        return Comparison((0,), "nobody chose either")
    result = stats.binomtest(second, votes)
    low, high = result.proportion_ci(CONFIDENCE)
    lead = Estimate((second - first) / votes, (2 * low - 1, 2 * high - 1))
    share = Estimate(second / votes, (low, high))
    return Comparison((votes,), "exact binomial", lead, float(result.pvalue), "share", share)


def holm(family: Sequence[float | None]) -> list[float | None]:
    """Adjusted p values. A test that could not be made is no part of the family."""
    made = [p for p in family if p is not None]
    adjusted = iter(multipletests(made, method="holm")[1].tolist() if made else [])
    return [None if p is None else next(adjusted) for p in family]


def _samples(
    first: Values, second: Values, paired: bool
) -> tuple[np.ndarray, np.ndarray, tuple[int, ...]]:
    if not paired:
        # Sorted, so that sampled permutations do not depend on the random pseudonyms.
        a, b = (np.array(sorted(side.values()), float) for side in (first, second))
        return a, b, (len(a), len(b))
    pairs = sorted((first[who], second[who]) for who in first if who in second)
    a, b = np.array(pairs, float).reshape(-1, 2).T
    return a, b, (len(pairs),)


def _varies(values: Sequence[float] | np.ndarray) -> bool:
    return bool(np.ptp(values) > 10**-DIGITS)


def _too_few(a: np.ndarray, b: np.ndarray, n: tuple[int, ...]) -> Comparison:
    return Comparison(n, "too few to test", Estimate(b.mean() - a.mean()) if min(n) else None)


def _difference(a: np.ndarray, b: np.ndarray, paired: bool) -> tuple[Estimate, float]:
    """Between the means, with its degrees of freedom."""
    if paired:
        return mean((b - a).tolist()), len(a) - 1
    centre = b.mean() - a.mean()
    if not (_varies(a) or _varies(b)):
        return Estimate(centre), 0
    u, v = a.var(ddof=1) / len(a), b.var(ddof=1) / len(b)
    freedom = (u + v) ** 2 / (u**2 / (len(a) - 1) + v**2 / (len(b) - 1))
    return Estimate(centre, stats.t.interval(CONFIDENCE, freedom, centre, sqrt(u + v))), freedom


def _standardised(t: float, freedom: float, scale: float) -> Estimate:
    """Its interval holds the noncentralities under which this t is not in either tail."""

    def beyond(centre: float, tail: float) -> float:
        # Far out in a tail, scipy warns of its own intermediate steps, and may give NaN.
        with np.errstate(all="ignore"):
            below = stats.nct.cdf(t, freedom, centre)
        return (below if isfinite(below) else float(centre < t)) - tail

    reach, tails = 6 + 2 * abs(t), ((1 + CONFIDENCE) / 2, (1 - CONFIDENCE) / 2)
    low, high = (optimize.brentq(beyond, t - reach, t + reach, (tail,)) for tail in tails)
    return Estimate(t * scale, (low * scale, high * scale))


def _permuted(samples: tuple[np.ndarray, ...], kind: str) -> float:
    result = stats.permutation_test(
        samples,
        lambda ranks, *_, axis: ranks.sum(axis=axis),
        permutation_type=kind,
        vectorized=True,
        n_resamples=PERMUTATIONS,
        random_state=SEED,
    )
    return float(result.pvalue)


def _signed_r(changes: np.ndarray) -> float:
    moved = changes[changes != 0]
    ranks = stats.rankdata(abs(moved))
    return float(np.sign(moved) @ ranks / ranks.sum()) if len(moved) else 0.0


def _dominance(a: np.ndarray, b: np.ndarray) -> float:
    return float(np.sign(b[:, None] - a).mean())


def _resampled(effect: Callable[..., float], *samples: np.ndarray) -> Estimate:
    """With a bootstrap interval, unless the effect is at its limit and no resample can differ."""
    value = effect(*samples)
    if abs(value) == 1:
        return Estimate(value)
    result = stats.bootstrap(
        samples,
        effect,
        vectorized=False,
        n_resamples=RESAMPLES,
        confidence_level=CONFIDENCE,
        method="percentile",
        random_state=SEED,
    )
    return Estimate(value, tuple(result.confidence_interval))
