from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from learner import Learner
from policies import POLICIES, Pool, make_policy, simulate

every_active = pytest.mark.parametrize("name", ["entropy", "herding", "imitation"])


def photo_of(kind, number):
    centre = np.random.default_rng(kind).normal(size=384)
    vector = centre + 0.4 * np.random.default_rng([kind, number, 1]).normal(size=384)
    return vector / np.linalg.norm(vector)


def taught(*counts, **options):
    learner = Learner("light", **options)
    for kind, count in enumerate(counts):
        for number in range(count):
            learner.teach(kind * 100 + number, photo_of(kind, number), kind)
    return learner


def pool(*vectors, **options):
    return Pool(range(1000, 1000 + len(vectors)), np.array(vectors), **options)


def test_an_unknown_policy_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="passive, random, entropy"):
        make_policy("curious")


def test_passive_never_asks():
    policy = make_policy("passive", threshold=-1)
    assert not policy.active
    assert policy.choose(taught(1, 9), pool(photo_of(5, 0), fresh=[1000])) is None


@every_active
@pytest.mark.parametrize("counts", [(), (1,), (3, 3)])
def test_a_stranger_gets_a_label_question(name, counts):
    question = make_policy(name).choose(taught(*counts), pool(photo_of(9, 0), fresh=[1000]))
    assert (question.kind, question.photo, question.concept) == ("label", 1000, None)


@every_active
def test_a_hedged_guess_gets_a_confirmation_question(name):
    learner = taught(3, 3)
    blends = [w * photo_of(0, 50) + (1 - w) * photo_of(1, 50) for w in np.arange(0.5, 1, 0.01)]
    hedged = next(blend for blend in blends if learner.predict(blend).concept == 0)
    question = make_policy(name, threshold=0.1).choose(learner, pool(hedged, fresh=[1000]))
    assert (question.kind, question.photo, question.concept) == ("confirmation", 1000, 0)


@every_active
@pytest.mark.parametrize("counts", [(), (1,), (1, 1), (1, 1, 1), (2, 1), (4, 4)])
def test_first_lessons_and_sound_knowledge_bring_no_nagging(name, counts):
    assert make_policy(name).choose(taught(*counts), pool()) is None


@every_active
def test_no_question_about_a_photo_it_is_sure_of(name):
    known = pool(*(photo_of(0, number) for number in range(50, 60)))
    assert make_policy(name, threshold=0).choose(taught(4, 4), known) is None


@every_active
def test_a_thin_concept_gets_a_demonstration_question_unless_resting(name):
    policy, learner = make_policy(name, threshold=0.3), taught(1, 5, 1)
    question = policy.choose(learner, pool())
    assert (question.kind, question.photo, question.concept) == ("demonstration", None, 0)
    assert policy.choose(learner, pool(resting=[0])).concept == 2
    assert policy.choose(learner, pool(resting=[0, 2])) is None


@every_active
@pytest.mark.parametrize("exact_photos", [256, 4])
def test_a_muddled_concept_is_worth_more_than_a_familiar_photo(name, exact_photos):
    learner = taught(5, 5, 5, 5, exact_photos=exact_photos)
    learner.teach(900, photo_of(0, 70), "muddle")
    learner.teach(901, photo_of(1, 70), "muddle")
    question = make_policy(name).choose(learner, pool(photo_of(2, 50), fresh=[1000]))
    assert (question.kind, question.concept) == ("demonstration", "muddle")


# `imitation` tells two strangers apart, so to it they are not of equal worth.
@pytest.mark.parametrize("name", ["entropy", "herding"])
@pytest.mark.parametrize("exact_photos", [256, 4])
def test_it_returns_to_an_earlier_photo_only_when_that_is_worth_more(name, exact_photos):
    policy, learner = make_policy(name), taught(4, 4, exact_photos=exact_photos)
    familiar, strange, stranger = photo_of(0, 50), photo_of(8, 0), photo_of(9, 0)
    assert policy.choose(learner, pool(strange, familiar, fresh=[1001])).photo == 1000
    assert policy.choose(learner, pool(strange, stranger, fresh=[1001])).photo == 1001


def test_herding_prefers_a_crowd_to_an_outlier():
    photos = pool(photo_of(8, 0), *(photo_of(9, number) for number in range(3)))
    worth = make_policy("herding").worth(taught(3), photos)
    assert worth[1:].min() > worth[0] > 0.5


def test_herding_meets_every_kind_before_repeating_one():
    kinds = np.repeat(range(5), 6)
    vectors = np.array([photo_of(kind, number) for number, kind in enumerate(kinds)])
    learner = Learner("light")
    lesson = simulate(make_policy("herding"), learner, vectors, kinds, np.random.default_rng(0))
    first = list(islice(lesson, 5))
    assert learner.counts == dict.fromkeys(range(5), 1)
    assert sorted([*first, *lesson]) == list(range(30))


@given(
    st.sampled_from(list(POLICIES)),
    st.lists(st.integers(0, 3), max_size=4),
    st.lists(st.tuples(st.integers(0, 5), st.integers(0, 6)), max_size=6),
    st.floats(0, 1.5),
)
def test_any_question_is_repeatable_above_the_threshold_and_about_the_pool(
    name, counts, shown, threshold
):
    policy, learner = make_policy(name, threshold), taught(*counts)
    photos = pool(*(photo_of(*photo) for photo in shown), fresh=[1000], resting=[0])
    worth, question = policy.worth(learner, photos), policy.choose(learner, photos)
    assert worth.shape == (len(shown),)
    assert (worth >= 0).all()
    assert question == policy.choose(learner, photos)
    if question is not None:
        assert question.worth > threshold
        if question.kind == "demonstration":
            assert question.concept in set(learner.counts) - {0}
        else:
            assert not learner.predict(photos.vectors[photos.photos.index(question.photo)]).sure
