import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.activities.lesson.matching import Names, has_no_idea
from bot.activities.lesson.subjects import Catalogue, Class

NAMES = ["oak", "red oak", "ash", "foxglove", "yellow warbler", "palm warbler", "C++", "A", "M6"]


def read(text, known=NAMES):
    classes = {name: Class(name, [0], ["digitalis"] * (name == "foxglove")) for name in known}
    names = Names(Catalogue("chat", classes), known)
    return names.exactly(text) or names.nearly(text) or names.somewhere(text)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("I think it's an OAK!", "oak"),
        ("it's a red oak", "red oak"),
        ("oaks", "oak"),
        ("oka", "oak"),
        ("foxgolve", "foxglove"),
        ("digitalis?", "foxglove"),
        ("the yellow one", "yellow warbler"),
        ("not an oak, it's ash", "ash"),
        ("ash, going by the leaves", "ash"),
        ("c++", "C++"),
        ("it's a", "A"),
        ("oak or ash", None),
        ("not an oak", None),
        ("a warbler", None),
        ("M8", None),
        ("birch", None),
    ],
)
def test_words_name_one_class_or_none(text, meant):
    assert read(text) == meant


def test_no_idea():
    assert all(map(has_no_idea, ["no idea", "I don't know.", "I have no clue", "??", "skip"]))
    assert not has_no_idea("not sure, oak?")


@given(st.lists(st.text(min_size=1, max_size=12), min_size=2, max_size=5, unique=True), st.text())
def test_any_name_answers_to_itself_and_any_words_are_read(known, text):
    assert [read(name, known) for name in known] == known
    assert read(text, known) in (None, *known)
