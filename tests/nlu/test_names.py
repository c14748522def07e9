import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlu.names import same
from nlu.vocabulary import Vocabulary


@pytest.mark.parametrize(
    "pair",
    "mouse/Mice,leaf/leaves,iris/irises,cactus/cacti,tomato/tomatoes,berry/berries,box/boxes,"  # noqa: SIM905
    "tea cup/teacups,the Fox/foxes,кружка/КРУЖКА,lady's slipper/ladys slipper".split(","),
)
def test_one_name(pair):
    assert same(*pair.split("/"))


@pytest.mark.parametrize(
    "pair", ["glass/glasses", "pin/pines", "cap/capes", "lime/line", "C/C++", "a b/ab c", "M/Ms 1"]
)
def test_two_names(pair):
    assert not same(*pair.split("/"))


@pytest.mark.parametrize(
    ("typed", "known", "asks"),
    [
        ("bananna", "banana", True),
        ("aple", "apple", True),
        ("red screwdrvier", "red screwdriver", True),
        ("banannas", "banana", True),
        ("line", "lime", False),
        ("red jug", "red mug", False),
        ("character-01", "character-02", False),
        ("unwrapped sweet", "wrapped sweet", False),
    ],
)
def test_near_misses(typed, known, asks):
    vocabulary = Vocabulary()
    vocabulary.add(1, known)
    assert (vocabulary.near(typed) == 1) == asks


def test_kinds_nest_and_may_go_round():
    vocabulary = Vocabulary()
    vocabulary.add(1, "nettle", kinds=["weeds"])
    vocabulary.add(2, "weed", kinds=["plant", "nettle"])
    vocabulary.add(3, "dog")
    vocabulary.add(4, "hot dog")
    assert set(vocabulary.answering_to("plants")) == {1, 2}
    assert vocabulary.answering_to("dog") == [3]


@given(st.lists(st.text(min_size=1, max_size=12), min_size=1, max_size=4), st.text(max_size=12))
def test_any_name_is_found_and_any_text_can_be_looked_up(names, text):
    vocabulary = Vocabulary()
    for name in names:
        vocabulary.add(name, name)
    assert all(same(vocabulary.find(name), name) for name in names)
    assert set(vocabulary.answering_to(text)) <= set(names)
    assert vocabulary.near(text) in (None, *names)
