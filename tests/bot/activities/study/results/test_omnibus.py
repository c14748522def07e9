from math import exp

import pytest

from bot.activities.study.results.omnibus import compare_all


def test_friedman_by_hand():
    # All three people rank the arms alike: Q = 12 / (3 * 3 * 4) * (9 + 36 + 81) - 36 = 6.
    arms = [{who: score + gain for score, who in enumerate("abc")} for gain in (0, 10, 20)]
    found = compare_all(arms, paired=True)
    assert (found.test, found.p) == ("Friedman Q(2) = 6.00", pytest.approx(exp(-6 / 2)))


def test_kruskal_wallis_by_hand():
    # Rank sums 3, 7 and 11: H = 12 / (6 * 7) * (9 + 49 + 121) / 2 - 21 = 32 / 7.
    arms = [{"a": 1, "b": 2}, {"c": 3, "d": 4}, {"e": 5, "f": 6}]
    found = compare_all(arms, paired=False, ranked=True)
    assert (found.test, found.p) == ("Kruskal–Wallis H(2) = 4.57", pytest.approx(exp(-16 / 7)))
