import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlu import Mention, Reading
from nlu.positions import NoSuchPhoto, assign, listed, pointed_at
from nlu.words import split_words


def reading(marked):
    """A reading of a sentence with its names in [brackets]."""
    mentions = [
        Mention(m[1], start=m.start() - 2 * n, end=m.end() - 2 * n - 2)
        for n, m in enumerate(re.finditer(r"\[(.*?)\]", marked))
    ]
    return Reading("description", re.sub(r"[\[\]]", "", marked), mentions=tuple(mentions))


@pytest.mark.parametrize(
    ("sentence", "count", "numbers"),
    [
        ("the first is a [cup] and the other two are [bowls]", 3, [[1], [2, 3]]),
        ("the first two are [cups], the rest are [bowls]", 4, [[1, 2], [3, 4]]),
        ("these are [ferns], except 4", 5, [[1, 2, 3, 5], [4]]),
        ("all [ferns] but 2 and 4", 4, [[1, 3], [2, 4]]),
        ("all [ferns] except 2, which is a [moss]", 3, [[1, 3], [2]]),
        ("these are [cups] and the last one is a [bowl]", 3, [[1, 2], [3]]),
        ("1-3 are [cups], 5 is a [bowl]", 5, [[1, 2, 3], [5]]),
        ("1: [cup] 2: [bowl]", 2, [[1], [2]]),
        ("a [cup] on the left and a [bowl] on the right", 2, [[1], [2]]),
        ("the last one is a [first aid kit]", 2, [[2]]),
        ("these are 2 [mugs]", 2, None),
        ("a second [mug]", 2, None),
        ("a [mug] from 2 angles", 2, None),
        ("this is a [7]", 9, None),
    ],
)
def test_names_go_to_the_photos_pointed_at(sentence, count, numbers):
    pairs = assign(reading(sentence), count)
    assert (pairs and [[at + 1 for at in indices] for _, indices in pairs]) == numbers


def test_pointing_past_the_end_is_an_error():
    with pytest.raises(NoSuchPhoto):
        assign(reading("these are [ferns] except 9"), 4)


def test_the_other_one_and_not_the_first():
    assert pointed_at(reading("I meant the other one"), 2, taken=[0]) == [1]
    assert pointed_at(reading("the second one, not the first"), 3) == [1]


def test_only_a_list_of_names_is_several():
    assert len(listed(reading("a [cup], a [bowl] and a [plate]"))) == 3
    assert len(listed(reading("a [lime] this is a [green fruit]"))) == 1


WORDS = [
    "first",
    "last",
    "two",
    "1",
    "3-99999999999",
    "0",
    "rest",
    "except",
    "is",
    "[x]",
    "İ",
    "other",
]


@given(st.lists(st.sampled_from(WORDS), max_size=9), st.integers(2, 6))
def test_indices_are_always_in_range(words, count):
    try:
        pairs = assign(reading(" ".join(words)), count) or []
    except NoSuchPhoto as error:
        assert not 1 <= error.number <= count
    else:
        assert all(0 <= at < count for _, indices in pairs for at in indices)


@given(st.text())
def test_words_lose_nothing_but_spaces(text):
    words = split_words(text)
    assert all(text[word.start : word.end] == word.text for word in words)
    assert "".join("".join(word.text for word in words).split()) == "".join(text.split())
