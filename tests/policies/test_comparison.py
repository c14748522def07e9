import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from learner import Learner
from policies import make_policy
from policies.comparison import (
    accuracy,
    areas,
    checkpoints,
    draw_trial,
    estimate,
    labels_needed,
    learning_curve,
    sample,
)

sizes = st.lists(st.integers(1, 30), min_size=2, max_size=12)


def labelled(counts):
    """Each item's vector is its own row number."""
    labels = np.repeat(np.arange(len(counts)), counts)
    return np.arange(len(labels)), labels


def clusters(classes, each, spread):
    random = np.random.default_rng(0)
    labels = np.repeat(np.arange(classes), each)
    noise = random.normal(0, spread, (len(labels), 16))
    return random.normal(size=(classes, 16))[labels] + noise, labels


@given(sizes, st.integers(0, 99), st.integers(12, 200), st.floats(0, 1))
def test_a_split_is_disjoint_bounded_and_leaves_no_class_out(counts, seed, most, mistakes):
    rows, labels = labelled(counts)
    trial = draw_trial(rows, labels, seed, most, most, mistakes)
    assert set(trial.pool).isdisjoint(trial.test)
    assert max(len(trial.pool), len(trial.test)) <= most
    assert set(labels[trial.pool]) == set(labels)
    assert set(trial.truth) == {label for label, count in enumerate(counts) if count > 1}
    assert (trial.truth == labels[trial.test]).all()
    truthful = draw_trial(rows, labels, seed, most, most)
    assert (truthful.pool == trial.pool).all()
    assert (truthful.answers == labels[trial.pool]).all()


def test_a_sample_keeps_proportions_and_rare_classes():
    _, labels = labelled([6000, 2000, 2])
    chosen = sample(labels, 402, np.random.default_rng(0), least=2)
    assert np.bincount(labels[chosen]) == pytest.approx([300, 100, 2], abs=1)


@pytest.mark.parametrize("rate", [0.2, 1])
def test_the_teacher_errs_at_the_given_rate_even_with_two_classes(rate):
    rows, labels = labelled([3000, 3000])
    trial = draw_trial(rows, labels, 0, 4000, 10, rate)
    assert np.mean(trial.answers != labels[trial.pool]) == pytest.approx(rate, abs=0.02)


@given(st.integers(1, 1000))
def test_checkpoints_rise_from_one_to_the_budget(budget):
    marks = checkpoints(budget)
    assert (marks[0], marks[-1]) == (1, budget)
    assert (np.diff(marks) > 0).all()


def test_a_curve_is_the_same_wherever_it_is_measured():
    trial = draw_trial(*clusters(4, 15, 0.2), seed=0)
    every, some = (
        learning_curve(make_policy("diversity"), Learner.centred_on(trial.pool), trial, marks)
        for marks in (checkpoints(9), [2, 9])
    )
    assert every[:4].tolist() == [0.25, 0.5, 0.75, 1]
    assert some.tolist() == every[[1, 8]].tolist()


@pytest.mark.parametrize("taught", [40, 270])
def test_accuracy_is_that_of_the_learners_own_answers(taught):
    trial = draw_trial(*clusters(6, 70, 1.5), seed=0, test=30)
    learner = Learner.centred_on(trial.pool)
    for row in np.random.default_rng(0).permutation(len(trial.pool))[:taught]:
        learner.teach(row, trial.pool[row], trial.answers[row])
    answers = [learner.predict(vector).ranking[0][0] for vector in trial.test]
    assert 0.5 < accuracy(learner, trial.test, trial.truth) == np.mean(answers == trial.truth) < 1


def test_area_weighs_every_number_of_labels_alike():
    assert areas([1, 2, 5], np.array([[0, 0.4, 1]])) == pytest.approx([2.8 / 5])


def test_the_interval_is_students():
    values = np.array([0.5, 0.7, 0.65, 0.4])
    assert estimate(values)[1:] == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval())
    assert np.isnan(estimate(values[:1]).low)


def test_labels_needed_are_infinite_where_the_target_is_not_reached():
    curves = np.array([[0.2, 0.9, 1.0], [0.2, 0.5, 0.6]])
    assert labels_needed([1, 2, 5], curves, 0.5) == (2, 2, 2)
    assert labels_needed([1, 2, 5], curves, 0.8) == (5, 2, np.inf)
    assert labels_needed([1, 2, 5], curves, 0.95).value == np.inf
