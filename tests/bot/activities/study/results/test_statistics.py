from math import erf, exp, isfinite, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.activities.study.results import statistics


def keyed(values):
    return {str(who): value for who, value in enumerate(values)}


def test_holm_steps_down_and_passes_over_missing_tests():
    # .01 x 3, .03 x 2, and .04 x 1, which may not fall below the one before it.
    assert statistics.holm([0.04, None, 0.01, 0.03]) == pytest.approx([0.06, None, 0.03, 0.06])


def test_an_effects_interval_puts_the_observed_t_at_each_tail():
    found = statistics.compare_means(keyed([0, 0, 0]), keyed([1, 2, 3]), paired=True)

    def below(effect):
        """P(T < 2 sqrt 3) on two degrees of freedom, where S has the density 2 s exp(-s²)."""
        steps = [(step + 0.5) / 1000 for step in range(6000)]
        normal = [(1 + erf(sqrt(3) * (2 * s - effect) / sqrt(2))) / 2 for s in steps]
        return sum(p * 2 * s * exp(-s * s) for p, s in zip(normal, steps, strict=True)) / 1000

    assert found.effect.value == pytest.approx(2)
    assert [below(end) for end in found.effect.interval] == pytest.approx([0.975, 0.025], abs=1e-4)


def test_rounding_errors_are_not_variance():
    found = statistics.compare_means(keyed([1 / 6, 4 / 6, 5 / 6]), keyed([2 / 6, 5 / 6, 1]), True)
    assert (found.test, found.p, found.difference.interval) == ("Wilcoxon W = 6", 0.25, None)


def test_a_skipped_answer_drops_its_pair():
    found = statistics.compare_means({"a": 1, "b": 2, "c": 9}, {"a": 2, "b": 5, "d": 0}, True)
    assert (found.n, found.difference.value) == ((2,), 2)


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), max_size=6), st.booleans())
def test_swapping_the_arms_turns_the_difference_and_keeps_p(pairs, paired):
    a, b = (keyed(pair[side] / 3 for pair in pairs) for side in (0, 1))
    one, other = statistics.compare_means(a, b, paired), statistics.compare_means(b, a, paired)
    assert one.p == pytest.approx(other.p)
    assert (one.p is None) == (len(pairs) < 2)
    for found, turned in ((one.difference, other.difference), (one.effect, other.effect)):
        if found:
            assert found.value == pytest.approx(-turned.value)
            assert all(map(isfinite, found.interval or ()))
