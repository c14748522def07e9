import subprocess
import sys
from functools import partial
from io import BytesIO
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from learner import Learner, View
from learner.heads import KernelHead
from learner.view import MOST_REFERENCES
from policies import make_policy, simulate
from policies.imitation import Imitation, Scorer, state
from policies.imitation.oracle import Oracle
from policies.imitation.problems import Labelled, synthesise
from policies.imitation.scorer import SHAPES
from policies.imitation.settings import SCHEDULES, Settings
from policies.imitation.state import FEATURES


def clusters(classes, each, width=32, noise=0.4, seed=0):
    random = np.random.default_rng(seed)
    labels = np.repeat(np.arange(classes), each)
    centres = random.normal(size=(classes, width))
    vectors = centres[labels] + noise * random.normal(size=(len(labels), width))
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True), labels


def survey_of(vectors, labels, named):
    learner = Learner.centred_on(vectors)
    for row in named:
        learner.teach(row, vectors[row], labels[row])
    return learner.survey(vectors)


@given(st.integers(0, 999), st.lists(st.integers(0, 11), min_size=1, max_size=8, unique=True))
def test_the_oracle_s_updates_equal_solving_the_head_again(seed, named):
    vectors, labels = clusters(3, 8, noise=1.5, seed=seed)
    pool, held_out = slice(0, None, 2), slice(1, None, 2)
    oracle = Oracle(vectors[pool], labels[pool], vectors[held_out], labels[held_out])
    for row in named:
        oracle.label(row)
    rows = sorted(named)
    taught, codes = np.unique(labels[pool][rows], return_inverse=True)
    solved = KernelHead(vectors[pool][rows], codes).weigh(vectors[held_out]).scores
    assert oracle.scores[:, taught] == pytest.approx(solved, abs=1e-6)


@given(st.integers(0, 999), st.permutations(range(6)))
def test_the_oracle_s_gains_add_up_alike_in_any_order(seed, order):
    vectors, labels = clusters(3, 4, noise=1.5, seed=seed)

    def total(rows):
        oracle, gained = Oracle(vectors[::2], labels[::2], vectors[1::2], labels[1::2]), 0
        for row in rows:
            gained += oracle.gains(np.array([row]))[0]
            oracle.label(row)
        return gained

    assert total(order) == pytest.approx(total(range(6)))


def test_the_oracle_gains_most_of_a_class_s_share_from_its_first_name_and_little_from_its_second():
    vectors, labels = clusters(4, 10)
    oracle = Oracle(vectors[::2], labels[::2], vectors[1::2], labels[1::2])
    oracle.label(0)
    second, first = oracle.gains(np.array([1, 5]))
    assert 0 < second < 0.01 and 0.9 / 4 < first < 1 / 4


@given(st.integers(1, 9), st.integers(1, 4), st.integers(2, 300), st.integers(0, 36))
def test_the_state_has_one_width_for_any_classes_encoder_and_labels(classes, each, width, named):
    vectors, labels = clusters(classes, each, width)
    rows = np.random.default_rng(named).permutation(len(labels))[:named].tolist()
    survey = survey_of(vectors, labels, rows)
    assert state(survey).shape == (len(labels), FEATURES)
    assert np.isfinite(Imitation().rate(survey)).all()


def test_the_state_ignores_the_encoder_s_axes_and_the_classes_names():
    vectors, labels = clusters(4, 6)
    turned = vectors @ np.linalg.qr(np.random.default_rng(1).normal(size=(96, 32)))[0].T
    named = [0, 1, 7, 13]
    unnamed = np.delete(np.arange(24), named)
    before, after = survey_of(vectors, labels, named), survey_of(turned, 9 - labels, named)
    assert state(after)[unnamed] == pytest.approx(state(before)[unnamed], abs=0.01)


@pytest.mark.parametrize("name", ["herding", "imitation"])
@pytest.mark.parametrize("each", [6, 200])
def test_from_no_labels_it_meets_every_class_before_repeating_one(name, each):
    vectors, labels = clusters(7, each, width=64)
    learner, random = Learner.centred_on(vectors), np.random.default_rng(0)
    first = islice(simulate(make_policy(name), learner, vectors, labels, random), 7)
    assert sorted(labels[list(first)]) == list(range(7))


def test_a_large_pile_is_compared_with_a_bounded_sample_of_itself():
    vectors, _ = clusters(4, 500)
    assert View(vectors).cosines.shape == (2000, MOST_REFERENCES)


def test_the_schedules_are_the_paper_s():
    betas = {name: [beta(0), beta(10), beta(10**6)] for name, beta in SCHEDULES.items()}
    assert betas == {
        "fixed": [0.5, 0.5, 0.5],
        "linear": [1, 0.9, 0.5],
        "exponential": pytest.approx([1, 0.3487, 0], abs=1e-4),
        "inverse-sigmoid": pytest.approx([5 / 6, 0.4036, 0], abs=1e-4),
    }


class Contrary:
    """A problem whose oracle wants the photo nearest to an example, as no heuristic does."""

    budget = 6

    def __init__(self, random):
        self.vectors, self.labels = clusters(2, 8, noise=1, seed=random.integers(10**6))
        self.named = [0]

    def survey(self):
        return survey_of(self.vectors, self.labels, self.named)

    def gains(self, rows):
        return np.where(np.isin(rows, self.named), -1, self.survey().nearest[rows])

    def label(self, row):
        self.named.append(row)


def test_dagger_learns_whatever_the_oracle_prefers():
    from policies.imitation.dagger import train

    def regret(policy):
        problems = [Contrary(np.random.default_rng([seed, 1])) for seed in range(20)]
        gains = [problem.gains(np.arange(1, 16)) for problem in problems]
        chosen = [policy.rate(problem.survey())[1:].argmax() for problem in problems]
        return np.mean([gain.max() - gain[row] for gain, row in zip(gains, chosen, strict=True)])

    learned = Imitation(scorer=train(Contrary, Settings(episodes=40)))
    assert regret(learned) < regret(Imitation()) / 5


@given(st.lists(st.integers(1, 12), min_size=2, max_size=25), st.integers(0, 999))
def test_any_data_with_two_pairs_gives_problems_that_can_be_played_out(sizes, seed):
    vectors, labels = clusters(len(sizes), sizes)
    data = [Labelled(vectors, labels, partial(Learner.centred_on, vectors))]
    if sum(size > 1 for size in sizes) < 2:
        with pytest.raises(ValueError, match="two classes with two examples"):
            synthesise(data)
        return
    problem = synthesise(data)(np.random.default_rng(seed))
    assert 2 <= problem.budget <= len(problem.survey().view)
    assert (problem.gains(np.arange(problem.budget)) > 0).all()


def stored(*layers, **more):
    file = BytesIO()
    np.savez(file, *layers, **more)
    return file.getvalue()


@pytest.mark.parametrize(
    ("contents", "reason"),
    [
        (b"", "not a policy"),
        (Imitation().scorer.to_bytes()[:-900], "not a policy"),
        (stored(np.zeros(3)), "not a policy"),
        (stored(*(np.zeros(shape) for shape in SHAPES), format=99), "another version"),
        (stored(*(np.full(shape, np.nan) for shape in SHAPES), format=1), "not numbers"),
    ],
    ids=["empty", "cut short", "other arrays", "other version", "not numbers"],
)
def test_a_bad_file_is_refused_with_the_reason(contents, reason):
    with pytest.raises(ValueError, match=reason):
        Scorer.from_bytes(contents)


def test_the_shipped_policy_runs_without_torch():
    script = (
        "import sys, numpy, learner, policies\n"
        "pool = policies.Pool([1], numpy.ones((1, 384)))\n"
        "print(policies.make_policy('imitation').choose(learner.Learner('light'), pool).kind)\n"
        "print('torch' in sys.modules)"
    )
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert output.stdout.split() == ["label", "False"]
