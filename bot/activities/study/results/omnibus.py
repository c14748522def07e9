"""Whether several arms differ at all, before asking which pairs do."""

from collections.abc import Sequence

import numpy as np
from scipy import stats

from bot.activities.study.results import statistics, tables
from bot.activities.study.results.outcomes import Outcome
from bot.activities.study.results.records import Results
from bot.activities.study.results.statistics import DIGITS, Comparison, Values
from bot.activities.study.results.tables import Table


def compare_all(arms: Sequence[Values], paired: bool, ranked: bool = False) -> Comparison:
    """Friedman's test, or Welch's ANOVA, or Kruskal and Wallis's where that is undefined."""
    everywhere = [who for who in arms[0] if all(who in arm for arm in arms)]
    groups = [
        np.round([float(arm[who]) for who in (everywhere if paired else arm)], DIGITS)
        for arm in arms
    ]
    n = (len(everywhere),) if paired else tuple(map(len, groups))
    if min(n) < 2:
        return Comparison(n, "too few to test")
    if not np.any(np.ptp(groups, axis=0) if paired else np.ptp(np.concatenate(groups))):
        return Comparison(n, "all tied", p=1.0)
    if paired:
        value, p = stats.friedmanchisquare(*groups)
        test = f"Friedman Q({len(arms) - 1})"
    elif ranked or not all(np.ptp(group) for group in groups):
        value, p = stats.kruskal(*groups)
        test = f"Kruskal–Wallis H({len(arms) - 1})"
    else:
        value, freedom = _welch(groups)
        p = stats.f.sf(value, len(arms) - 1, freedom)
        test = f"Welch F({len(arms) - 1}, {round(freedom, 1):g})"
    return Comparison(n, f"{test} = {value:.2f}", p=float(p))


def _welch(groups: Sequence[np.ndarray]) -> tuple[float, float]:
    """F and its second degrees of freedom (Welch 1951).

    statsmodels has this too, in a module that our version of pandas keeps from loading.
    """
    k, sizes = len(groups), np.array([len(group) for group in groups])
    means = np.array([group.mean() for group in groups])
    weights = sizes / [group.var(ddof=1) for group in groups]
    between = weights @ (means - np.average(means, weights=weights)) ** 2 / (k - 1)
    slack = ((1 - weights / weights.sum()) ** 2 / (sizes - 1)).sum() / (k**2 - 1)
    return between / (1 + 2 * (k - 2) * slack), 1 / (3 * slack)


def table(results: Results, key: str, caption: str, outcomes: Sequence[Outcome]) -> Table:
    """It has no rows with fewer than three arms, where the pair's own test says it all."""
    paired, family = results.design.design == "within", outcomes if len(results.arms) > 2 else []
    found = [
        compare_all(list(o.values.values()), paired, o.compare is not statistics.compare_means)
        for o in family
    ]
    adjusted = statistics.holm([each.p for each in found])
    rows = [
        [outcome.title, each.test, str(sum(each.n)), tables.p_value(each.p), tables.p_value(holm)]
        for outcome, each, holm in zip(family, found, adjusted, strict=True)
    ]
    note = "Holm's correction runs over the rows." if len(rows) > 1 else ""
    return Table(key, caption, ["Outcome", "Test", "n", "p", "Holm p"], rows, note, stubs=2)
