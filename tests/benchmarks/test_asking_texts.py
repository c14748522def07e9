"""The text experiments' own mathematics, on made-up vectors."""

from itertools import groupby, islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.asking_texts import entities, pal, sentiment
from benchmarks.asking_texts.corpora import Sentence
from benchmarks.asking_texts.entities import KINDS, Tagging, Words
from benchmarks.asking_texts.episode import Episode
from learner.lens import Lens


def sentence(kinds, random):
    """Runs of one kind are single entities."""
    tags = [
        f"{'I' if at else 'B'}-{KINDS[kind]}" if kind else "O"
        for kind, run in groupby(kinds)
        for at, _ in enumerate(run)
    ]
    vectors = np.eye(8)[list(kinds)] + 0.4 * random.normal(size=(len(kinds), 8))
    return Sentence(["word"] * len(kinds), tags, vectors)


def text(count, random):
    return [sentence(random.integers(4, size=random.integers(1, 7)), random) for _ in range(count)]


def words(sentences):
    return Words(sentences, Lens.centred_on(np.eye(8)))


def spans(sentences):
    found = set()
    for number, kinds in enumerate(sentences):
        for kind, run in groupby(enumerate(kinds), lambda word: word[1]):
            if kind:
                found.add((number, *run))
    return found


KIND = st.integers(0, 3)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.tuples(KIND, KIND), min_size=1, max_size=5), min_size=1, max_size=4))
def test_f1_is_that_of_the_sets_of_spans(tagged):
    truth, guess = ([[word[side] for word in one] for one in tagged] for side in (0, 1))
    gold = words([sentence(kinds, np.random.default_rng(0)) for kinds in truth])
    right, all_spans = spans(truth) & spans(guess), len(spans(truth)) + len(spans(guess))
    assert gold.f1(np.concatenate(guess)) == pytest.approx(2 * len(right) / max(all_spans, 1))


def test_two_entities_side_by_side_are_not_found_as_one():
    gold = words([Sentence(["Oslo", "Rome"], ["B-LOC", "B-LOC"], np.eye(8)[:2])])
    assert gold.f1(np.array([2, 2])) == 0


def test_the_tagger_after_updates_is_the_ridge_solution():
    random = np.random.default_rng(0)
    episode = Tagging(text(20, random), text(20, random))
    for row in range(10):
        episode.label(row)
    features, targets = (
        rows[: episode.pool.starts[10]] for rows in (episode.pool.features, episode.pool.targets)
    )
    gram = features.T @ features + entities.RIDGE * np.eye(features.shape[1])
    assert episode.weights == pytest.approx(np.linalg.solve(gram, features.T @ targets), abs=1e-4)
    assert np.isfinite(episode.states()).all()


def test_the_oracle_foretells_the_change_in_f1(monkeypatch):
    monkeypatch.setattr(entities, "TIE_BREAK", 0)
    random = np.random.default_rng(1)
    episode = Tagging(text(20, random), text(40, random))
    for row in range(8):
        expected = episode.score() + episode.gains(np.array([19, row]))[1]
        episode.label(row)
        assert episode.score() == pytest.approx(expected)
    assert episode.score() > 0.2


def test_a_warm_start_begins_as_its_prior_and_without_one_is_a_cold_start():
    random = np.random.default_rng(2)
    labels = np.arange(1000) % 2
    vectors = np.eye(8)[labels] + random.normal(size=(1000, 8))

    def warm(margins):
        prior = sentiment.Prior(margins, 1.0)
        return sentiment.WarmReviews(vectors, labels, np.random.default_rng(0), prior)

    assert warm(2.0 * labels - 1).score() == 1
    episodes = warm(0.0 * labels), sentiment.Reviews(vectors, labels, np.random.default_rng(0))
    for episode in episodes:
        for row in range(20):
            episode.label(row)
    assert episodes[0].score() == episodes[1].score()


class Marked(Episode):
    """A third of the rows help and the rest harm, and the state says which."""

    budget = 5
    survey = gains = None

    def __init__(self, random):
        super().__init__(90)
        self.good = random.permutation(90) < 30

    def states(self):
        return self.good[:, None].astype(np.float32)

    def score(self):
        return 0.05 * (2 * self.good - 1)[self.labelled].sum()

    def _learn(self, row):
        pass


def test_pal_learns_to_skip_what_harms_and_still_spends_any_budget():
    asker, random = pal.train(Marked, 60, seed=0), np.random.default_rng(1)
    rows = asker(episode := Marked(random), random)
    for row in islice(rows, 15):
        episode.label(row)
    assert episode.good[episode.labelled].all()
    for row in rows:
        assert not episode.labelled[row]
        episode.label(row)
    assert episode.labelled.all()
