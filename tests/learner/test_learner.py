"""What every preset promises, on vectors made up around random centres."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learner import PRESETS, Learner, Prediction
from learner.calibration import shipped
from learner.heads import RIDGE, KernelHead, kernel
from learner.knowledge import EXACT_PHOTOS

every_preset = pytest.mark.parametrize("preset", PRESETS)


def photo_of(kind, number, preset="light", spread=0.4):
    size = len(shipped(preset).lens.centre)
    centre = np.random.default_rng(kind).normal(size=size)
    vector = centre + spread * np.random.default_rng([kind, number, 1]).normal(size=size)
    return (vector / np.linalg.norm(vector)).astype(np.float32)


def taught(kinds, each, preset="light", **options):
    learner = Learner(preset, **options)
    for kind in range(kinds):
        for number in range(each):
            learner.teach(kind * 1000 + number, photo_of(kind, number, preset), kind)
    return learner


@every_preset
def test_an_empty_learner_knows_nothing(preset):
    learner, vector = Learner(preset), photo_of(0, 0, preset)
    assert learner.predict(vector) == Prediction()
    assert learner.verify(vector, ["mug"]).answer == "unsure"
    assert learner.report() == learner.counts == {}


@every_preset
@pytest.mark.parametrize(("kinds", "each"), [(1, 1), (1, 4), (3, 1), (3, 4)])
def test_taught_things_are_named_and_others_are_not(preset, kinds, each):
    learner = taught(kinds, each, preset)
    answer = learner.predict(photo_of(0, 99, preset))
    assert answer.concept == 0
    assert set(answer.nearest) <= set(range(each))
    assert learner.predict(photo_of(50, 0, preset)).concept is None


@every_preset
def test_a_taught_photo_is_recognised_even_among_look_alikes_of_another_name(preset):
    learner, vector = taught(2, 6, preset), photo_of(0, 99, preset, spread=0.05)
    learner.teach(7, vector, 1)
    answer = learner.predict(vector)
    assert (answer.concept, answer.sure, answer.nearest[0]) == (1, True, 7)


@every_preset
def test_a_denial_moves_look_alikes_but_implies_no_other_name(preset):
    learner = taught(2, 3, preset)
    denied, alike = photo_of(0, 99, preset), photo_of(0, 99, preset, spread=0.45)
    assert learner.predict(alike).concept == 0
    learner.deny(99, denied, 0)
    assert learner.predict(denied).ranking[-1] == (0, 0.0)
    assert learner.predict(denied).concept is learner.predict(alike).concept is None
    assert learner.verify(denied, [0]).answer == "no"
    assert learner.predict(photo_of(0, 1, preset, spread=0.45)).concept == 0
    learner.teach(99, denied, 0)
    assert learner.predict(denied).concept == learner.predict(alike).concept == 0


def test_a_denial_of_an_untaught_name_is_remembered():
    learner = Learner("light")
    learner.deny(1, photo_of(0, 0), "cup")
    assert learner.verify(photo_of(0, 0), ["cup"]).answer == "no"


def test_a_photo_between_two_concepts_that_both_count_is_verified():
    learner = taught(2, 3)
    for number in range(3, 6):
        learner.teach(number, photo_of(0, number), "twin")
    vector = photo_of(0, 99)
    both = learner.verify(vector, [0, "twin"])
    assert both.answer == "yes"
    assert both.chance >= sum(learner.verify(vector, [c]).chance for c in (0, "twin"))
    assert learner.verify(photo_of(1, 99), [0, "twin"]).answer == "no"
    assert learner.verify(photo_of(7, 0), [0, "twin"]).answer == "no"
    assert learner.verify(vector, [1]).answer == "no"


@every_preset
@pytest.mark.parametrize("exact_photos", [EXACT_PHOTOS, 4])
def test_the_report_finds_the_confused_concept(preset, exact_photos):
    learner = taught(2, 6, preset, exact_photos=exact_photos)
    learner.teach(50, photo_of(0, 50, preset), "muddle")
    learner.teach(51, photo_of(9, 0, preset), "muddle")
    learner.teach(52, photo_of(8, 0, preset), "lone")
    learner.teach(53, photo_of(0, 51, preset), "muddle")
    report = learner.report()
    assert (report[1].photos, report[1].recall, report[1].confused_with) == (6, 1.0, None)
    assert report["muddle"].recall < 0.5
    assert report["muddle"].confused_with == 0
    assert report["muddle"].checked == 3
    assert report["muddle"].mistaken[50] == report["muddle"].mistaken[53] == 0
    assert report[1].mistaken == {}
    assert [report[c].grade for c in (1, "muddle", "lone")] == ["well", "poorly", "barely"]
    assert report["lone"].recall is None
    assert list(learner.report([1, "never taught"])) == [1]


def test_a_large_knowledge_ranks_every_concept_and_finds_a_rare_one():
    learner = taught(150, 2)
    for number in range(2, 300):
        learner.teach(number, photo_of(0, number), 0)
    answer = learner.predict(photo_of(77, 99))
    assert not learner.exact
    assert (answer.concept, len(answer.ranking)) == (77, 150)
    assert learner.predict(photo_of(0, 999)).concept == 0
    assert learner.predict(photo_of(500, 0)).concept is None
    assert learner.nbytes >= 598 * photo_of(0, 0).nbytes


@pytest.mark.parametrize(
    "bad", [np.zeros(384), np.full(384, np.nan), np.ones(5), np.ones((1, 384))]
)
def test_a_bad_vector_is_refused_and_changes_nothing(bad):
    learner = taught(1, 1)
    with pytest.raises(ValueError, match="vector"):
        learner.teach(0, bad, "other")
    assert learner.counts == {0: 1}


def test_held_out_scores_match_solving_without_the_example():
    vectors = np.array([photo_of(kind, n) for kind in range(2) for n in range(3)])
    head = KernelHead(vectors, np.repeat([0, 1], 3))
    weights = np.linalg.solve(kernel(head.gram[1:, 1:]) + RIDGE * np.eye(5), head.targets[1:])
    np.testing.assert_allclose(head.held_out_scores[0], kernel(head.gram[0, 1:]) @ weights)


steps = st.tuples(
    st.sampled_from(["teach", "teach", "deny", "drop"]),
    st.integers(0, 9),
    st.sampled_from(["mug", "7", 7]),
)


@given(st.lists(steps, max_size=30), st.sampled_from([EXACT_PHOTOS, 3]), st.randoms())
def test_any_history_answers_like_a_reload_of_what_is_left(history, exact_photos, random):
    learner, reloaded = (Learner("light", exact_photos=exact_photos) for _ in range(2))
    vectors = [photo_of(photo % 3, photo) for photo in range(12)]
    names, denials = {}, set()
    for step, photo, concept in history:
        if step == "teach":
            learner.teach(photo, vectors[photo], concept)
            names[photo] = concept
            denials.discard((photo, concept))
        elif step == "deny":
            learner.deny(photo, vectors[photo], concept)
            denials.add((photo, concept))
            names = {p: c for p, c in names.items() if (p, c) != (photo, concept)}
        else:
            learner.drop(photo)
            names.pop(photo, None)
            denials = {denial for denial in denials if denial[0] != photo}
        learner.report()  # Solving in between must leave nothing stale.
    facts = [(reloaded.teach, *name) for name in names.items()]
    facts += [(reloaded.deny, *denial) for denial in sorted(denials, key=repr)]
    random.shuffle(facts)
    for record, photo, concept in facts:
        record(photo, vectors[photo], concept)

    assert learner.counts == reloaded.counts
    assert learner.report() == reloaded.report()
    for photo, vector in enumerate(vectors):
        answer, again = learner.predict(vector), reloaded.predict(vector)
        assert (answer.concept, answer.nearest) == (again.concept, again.nearest)
        assert [c for c, _ in answer.ranking] == [c for c, _ in again.ranking]
        assert dict(answer.ranking) == pytest.approx(dict(again.ranking), abs=1e-5)
        chances = [chance for _, chance in answer.ranking]
        assert chances == sorted(chances, reverse=True)
        assert 0 <= sum(chances) <= 1 + 1e-9
        assert (photo, answer.concept) not in denials
        if photo in names:
            assert (answer.concept, answer.sure) == (names[photo], True)


@every_preset
@settings(max_examples=10)
@given(st.permutations(range(10)))
def test_the_numbering_of_photos_changes_no_answer(preset, ids):
    learner, renumbered = Learner(preset), Learner(preset)
    # Five votes among concepts of one to three photos are often tied.
    for photo, kind in enumerate([0, 0, 0, 1, 1, 2, 2, 3, 4, 5]):
        learner.teach(photo, photo_of(kind, photo, preset), kind)
        renumbered.teach(ids[photo], photo_of(kind, photo, preset), kind)
    asked = np.array([photo_of(kind, 99, preset) for kind in range(8)])
    for vector in asked:
        expected = pytest.approx(dict(learner.predict(vector).ranking), abs=1e-4)
        assert dict(renumbered.predict(vector).ranking) == expected
    expected = pytest.approx(learner.survey(asked).confidence, abs=1e-4)
    assert renumbered.survey(asked).confidence == expected
