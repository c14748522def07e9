import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learner import models_folder
from nlu.annotation import MAX_SENTENCES, Annotator, Decision, Screen, embed
from nlu.annotation.naming import computed_label

CITIES = ["Oslo", "Lima", "Cairo", "Perth", "Quito", "Delhi", "Paris", "Accra", "Tokyo", "Rome"]
FORMS = {
    "flight": ["book a flight to {}", "can you book me a flight to {} on Monday"],
    "weather": ["what is the weather in {}", "is the weather rainy in {} today"],
}
INTENTS = {f.format(c): intent for intent, forms in FORMS.items() for f in forms for c in CITIES}
INTENTS["my dog swallowed a sock"] = "vet"
TEXTS = list(INTENTS)


@pytest.fixture(scope="module")
def vectors(models):
    return embed(TEXTS, models_folder())


def blobs(count, seed=0):
    random = np.random.default_rng(seed)
    points = random.normal(size=(5, 16))[np.arange(count) % 5] + random.normal(size=(count, 16)) / 3
    return (points / np.linalg.norm(points, axis=1, keepdims=True)).astype(np.float32)


def finish(annotator, intents):
    """Answers rightly until nothing is left, and returns the screens."""
    screens = []
    while screen := annotator.next_screen():
        label = screen.label if screen.kind == "neighbours" else intents[screen.ids[0]]
        annotator.record(screen.answer(label, [at for at in screen.ids if intents[at] != label]))
        screens.append(screen)
    return screens


def test_a_pool_is_labelled_mostly_by_yes_or_no_and_its_lone_sentence_is_found_early(vectors):
    annotator = Annotator(range(len(TEXTS)), TEXTS, vectors)
    screens = finish(annotator, list(INTENTS.values()))
    assert dict(annotator.examples()) == INTENTS
    assert [screen.kind for screen in screens[:2]] == ["cluster", "neighbours"]
    assert not screens[0].known and {"flight", "weather"} & set(screens[0].label.split("_"))
    visits = [screen for screen in screens if screen.kind != "neighbours"]
    assert len(visits) < len(TEXTS) / 4
    assert ("outlier", (len(TEXTS) - 1,)) in [(screen.kind, screen.ids) for screen in visits[:5]]
    assert annotator.progress().labels == {"flight": 20, "weather": 20, "vet": 1}


def test_a_label_that_plainly_fits_is_suggested(vectors):
    given = [Decision("neighbours", "trip", (0, 1, 10))]
    screen = Annotator(range(20), TEXTS[:20], vectors[:20], given).next_screen()
    assert (screen.kind, screen.label, screen.known) == ("cluster", "trip", True)


def test_skipping_a_cluster_moves_on_to_another(vectors):
    annotator = Annotator(range(40), TEXTS[:40], vectors[:40])
    first = annotator.next_screen()
    annotator.record(first.skip())
    assert INTENTS[TEXTS[annotator.next_screen().ids[0]]] != INTENTS[TEXTS[first.ids[0]]]
    assert annotator.progress().skipped == 3


@pytest.mark.parametrize("decide", [Screen.skip, lambda screen: screen.answer(refused=screen.ids)])
def test_refused_or_skipped_neighbours_return_to_the_pool(vectors, decide):
    annotator = Annotator(range(len(TEXTS)), TEXTS, vectors)
    annotator.record(annotator.next_screen().answer("first"))
    near = annotator.next_screen()
    annotator.record(decide(near))
    later = finish(annotator, list(INTENTS.values()))
    assert set(near.ids) <= set(annotator.labels())
    again = [s for s in later if s.kind == "neighbours" and s.label == "first"]
    assert not set(near.ids) & {at for screen in again for at in screen.ids}


def test_the_baseline_shows_each_sentence_once_with_no_hint():
    screens = finish(Annotator(range(9), ["a"] * 9, blobs(9), baseline=True), ["x"] * 9)
    assert {(screen.kind, screen.label) for screen in screens} == {("single", "")}
    assert sorted(screen.ids for screen in screens) == [(at,) for at in range(9)]


@pytest.mark.parametrize("texts", [[], ["hi"], ["hi"] * 30, ["👍", "👍🏽", "🐶", "?!", "", "猫"]])
def test_odd_pools_can_be_finished(models, texts):
    vectors = embed(texts, models_folder())
    annotator = Annotator(range(len(texts)), texts, vectors)
    assert all(screen.label for screen in finish(annotator, ["x"] * len(texts)))
    assert annotator.progress().labelled == len(texts)


@settings(max_examples=12)
@given(st.integers(1, 40), st.randoms(use_true_random=True))
def test_any_answers_end_though_sentences_come_and_go(count, random):
    vectors, pool, decisions = blobs(50), list(range(count)), []

    def make(ids):
        return Annotator(ids, [f"text {at}" for at in ids], vectors[ids], decisions)

    for step in range(300):
        if step < 10:
            pool = sorted(set(pool) ^ {random.randrange(50)})
        annotator = make(pool)
        screen = annotator.next_screen()
        assert screen == make(random.sample(pool, len(pool))).next_screen()
        if screen is None:
            break
        assert 0 < len(set(screen.ids)) == len(screen.ids)
        assert set(screen.ids) <= set(pool) - set(annotator.labels())
        label = None if screen.kind == "neighbours" else random.choice("abc")
        refused = [at for at in screen.ids if random.random() < 0.5]
        decisions.append(screen.skip() if random.random() < 0.2 else screen.answer(label, refused))
    progress = make(pool).progress()
    assert progress.labelled + progress.skipped == progress.total == len(pool)


def test_a_large_pool_takes_little_memory():
    done = [Decision("neighbours", str(n), tuple(range(n, 10_000, 5))) for n in range(4)]
    annotator = Annotator(range(20_000), ["a"] * 20_000, blobs(20_000), done)
    tracemalloc.start()
    screen = annotator.next_screen()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert {at % 5 for at in screen.ids} == {4}
    assert peak < 150e6


def test_too_large_a_pool_is_refused():
    with pytest.raises(ValueError, match="at most 50,000"):
        Annotator(range(MAX_SENTENCES + 1), [], blobs(1))


@pytest.mark.parametrize(
    ("texts", "label"),
    [
        (["Please book a flight", "book me a flight to Oslo", "a flight, now"], "book_flight"),
        (["👍", "👍👍"], "thumbs_sign"),
        (["who are you"], "who_are"),
        (["?!", "42"], "other"),
    ],
)
def test_computed_labels(texts, label):
    assert computed_label(texts) == label
