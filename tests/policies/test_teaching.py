import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from policies.teaching import STRATEGIES, Subject, confusable, most_like, next_photo, split
from policies.teaching.field import Field
from policies.teaching.students import KINDS, make_student
from policies.teaching.subject import LARGEST_POOL, RIDGE

every_strategy = pytest.mark.parametrize("name", STRATEGIES)


def blobs(photos=24, classes=3, seed=0, spread=0.5):
    random = np.random.default_rng(seed)
    labels = np.arange(photos) % classes
    return Subject(random.normal(random.normal(size=(classes, 8))[labels], spread), labels)


def shown(name, subject, answer=lambda row: 0, seed=0, count=None, answers=()):
    answers = list(answers)
    while len(answers) < (count or len(subject)):
        row = next_photo(name, subject, answers, seed)
        answers.append((row, answer(row)))
    return [row for row, _ in answers]


def solved(subject, answers):
    """The harmonic solution, from nothing but the graph."""
    given = {row: answer for row, answer in answers if answer is not None}
    known, rest = list(given), [row for row in range(len(subject)) if row not in given]
    laplacian, beliefs = subject.laplacian(), np.zeros((len(subject), subject.classes))
    beliefs[known, list(given.values())] = 1
    pull = RIDGE / subject.classes - laplacian[np.ix_(rest, known)] @ beliefs[known]
    beliefs[rest] = np.linalg.solve(laplacian[np.ix_(rest, rest)], pull)
    return beliefs


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.data(), st.integers(4, 16), st.integers(1, 4), st.integers(0, 999), st.floats(0.05, 3))
def test_rank_one_updates_equal_a_direct_solve(data, photos, classes, seed, spread):
    subject = blobs(photos, classes, seed, spread)
    answer = st.tuples(st.integers(0, photos - 1), st.none() | st.integers(0, classes - 1))
    answers = data.draw(st.lists(answer, max_size=photos))
    field = Field(subject, answers)
    assert field.beliefs == pytest.approx(solved(subject, answers), abs=1e-6)

    def error(answers):
        return np.abs(1 - solved(subject, answers)[range(photos), subject.labels]).sum()

    before, reductions = error(answers), field.error_reductions()
    for row in set(range(photos)) - set(field.answered):
        after = error([*answers, (row, subject.labels[row])])
        assert reductions[row] == pytest.approx(before - after, abs=1e-5)


POOLS = {
    "ordinary": blobs(),
    "one photo": blobs(1, 1),
    "one photo a class": blobs(2, 2),
    "one class": blobs(5, 1),
    "identical": Subject(np.full((6, 4), 0.3), [0, 1, 2] * 2),
    "zeros": Subject(np.zeros((4, 4)), [0, 1] * 2),
    "copies": Subject(np.tile(blobs(4).vectors, (3, 1)), [0, 1, 2] * 4),
    "a class without photos": Subject(blobs(4).vectors, [0, 2, 2, 0]),
    "far apart": blobs(spread=1e-3),
}


@every_strategy
@pytest.mark.parametrize("pool", POOLS)
@pytest.mark.filterwarnings("error")
def test_every_photo_is_shown_once_whatever_the_answers(name, pool):
    subject = POOLS[pool]
    for answer in (lambda row: 0, lambda row: None, lambda row: int(subject.labels[row])):
        assert sorted(shown(name, subject, answer)) == list(range(len(subject)))


@every_strategy
def test_a_lesson_resumes_from_its_seed_and_answers_alone(name):
    rows = shown(name, blobs(), seed=7)
    used = blobs()
    shown(name, used, lambda row: 1, seed=8)
    assert shown(name, used, seed=7, answers=[(row, 0) for row in rows[:5]]) == rows


@every_strategy
@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ([(0, 0), (1, None)], "has been shown"),
        ([(2, 0)], "not of this subject"),
        ([(-1, 0)], "not of this subject"),
        ([(0, 2)], "not of this subject"),
    ],
)
def test_impossible_requests_name_their_cause(name, answers, cause):
    with pytest.raises(ValueError, match=cause):
        next_photo(name, blobs(2, 2), answers, 0)


@every_strategy
def test_a_large_pool_is_taught_from_an_even_sample_first(name, monkeypatch):
    for module in ("subject", "choice"):
        monkeypatch.setattr(f"policies.teaching.{module}.LARGEST_POOL", 6)
    subject = Subject(blobs(20).vectors, [0] * 17 + [1] * 3)
    rows = shown(name, subject)
    assert sorted(subject.labels[rows[:6]]) == [0, 0, 0, 1, 1, 1]
    assert sorted(rows) == list(range(20))
    assert "inverse" not in vars(subject)


def test_a_subject_states_its_memory_before_use():
    assert 32e6 < blobs(LARGEST_POOL).nbytes < blobs(5 * LARGEST_POOL).nbytes < 34e6


@pytest.mark.parametrize(
    ("vectors", "labels"), [([], []), ([[1.0]], [0, 1]), ([[np.nan]], [0]), ([[1.0]], [-1])]
)
def test_a_malformed_subject_is_refused(vectors, labels):
    with pytest.raises(ValueError, match="A subject"):
        Subject(vectors, labels)


def test_an_unknown_strategy_lists_the_known():
    with pytest.raises(ValueError, match="Choose from eer, random"):
        next_photo("best", blobs(), [], 0)


@pytest.mark.parametrize("name", ["eer", "worst"])
def test_the_field_returns_to_a_class_that_was_mistaken(name):
    subject = blobs(spread=0.2)
    assert subject.labels[next_photo(name, subject, [(0, 0), (1, 1), (2, 0)], 0)] == 2
    assert subject.labels[next_photo(name, subject, [(0, 0), (1, 0), (2, 2)], 0)] == 1


def test_batch_is_eer_for_a_student_who_is_always_right():
    subject = blobs()
    assert shown("batch", subject) == shown("eer", subject, lambda row: subject.labels[row])


def test_centroids_start_from_the_middle_of_a_random_class():
    subject = Subject([[0], [1], [2], [10], [11], [12]], [0, 0, 0, 1, 1, 1])
    assert {next_photo("centroids", subject, [], seed) for seed in range(20)} == {1, 4}


def test_contrast_takes_classes_in_turn_and_repeats_one_that_is_missed():
    subject = blobs(60)
    right = subject.labels[shown("contrast", subject, lambda row: subject.labels[row], count=15)]
    assert all(sorted(turn) == [0, 1, 2] for turn in right.reshape(5, 3))
    rows = shown("contrast", subject, lambda row: min(subject.labels[row], 1), count=15)
    assert np.bincount(subject.labels[rows]).argmax() == 2


def test_contrast_starts_far_from_the_other_class():
    subject = Subject([[0], [1], [2], [3], [4], [5]], [0, 0, 0, 1, 1, 1])
    assert sorted(shown("contrast", subject, count=2)) == [0, 5]


def test_the_closest_classes_are_confusable():
    vectors, labels = np.array([[0], [50], [51], [90], [53]]), [0, 2, 4, 5, 7]
    assert confusable(vectors, labels, 3) == [2, 4, 7]
    assert confusable(vectors, labels, 9) == labels


def test_the_most_alike_photo_is_another_one_of_that_class():
    subject = Subject([[0], [1], [5], [3]], [0, 0, 1, 1])
    assert (most_like(subject, 0, 1), most_like(subject, 0, 0)) == (3, 1)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.integers(0, 3), min_size=1), st.integers(0, 5), st.integers(0, 99))
def test_a_split_is_balanced_and_leaves_every_class_to_teach(labels, per_class, seed):
    teach, test = split(labels, per_class, seed)
    assert sorted(teach + test) == list(range(len(labels)))
    assert {labels[row] for row in teach} == set(labels)
    each = min(per_class, min(map(labels.count, labels)) - 1)
    assert sorted(labels[row] for row in test) == sorted([*set(labels)] * each)


@pytest.mark.parametrize("kind", KINDS)
def test_a_simulated_student_guesses_until_taught(kind):
    subject = blobs(300)
    student = make_student(kind, subject.vectors, 3, 0)

    def score():
        return np.mean([student.answer(row) == subject.labels[row] for row in range(60, 300)])

    assert score() < 0.45
    for row in range(60):
        student.learn(row, subject.labels[row])
    assert 0.7 < score() < 1
