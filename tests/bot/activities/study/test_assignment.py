from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.activities.study.assignment import cell_at, cells
from bot.activities.study.picking import find_picks
from bot.activities.study.truth import meanings
from tests.bot.activities.study.studies import small


@given(st.integers(1, 6), st.integers(0, 3), st.sampled_from(["within", "between"]), st.integers())
def test_every_block_is_balanced(arms, sets, kind, seed):
    design = small(
        arms=[{"name": f"arm{n}", "policy": "passive"} for n in range(arms)],
        class_sets=[[f"set{n}"] for n in range(sets)],
        design=kind,
        seed=seed,
    )
    size = sum(map(len, cells(design)))
    block = [cell_at(design, place) for place in range(size, 2 * size)]
    sittings = Counter((at, *sitting) for cell in block for at, sitting in enumerate(cell))
    assert len(sittings) == len(block[0]) * arms * (sets or 1) and len({*sittings.values()}) == 1
    after = Counter((one.arm, then.arm) for cell in block for one, then in pairwise(cell))
    assert len(after) == (arms * (arms - 1) if kind == "within" else 0) >= len({*after.values()})
    assert len({*after.values()}) <= 1


def test_a_name_outlasts_a_slip_and_may_cover_two_classes():
    classes = dict(enumerate(["cow", "cow", "horse", "cup", "cup", "cup"]))
    labels = dict(enumerate([7, 7, 7, 8, 8, 7]))
    assert meanings(labels, classes) == {7: {"cow", "horse"}, 8: {"cup"}}


def test_the_seed_orders_the_blocks():
    def firsts(seed):
        return [cell_at(small(seed=seed), place)[0].arm for place in range(40)]

    assert firsts(1) == firsts(1) != firsts(2)


@pytest.mark.parametrize(
    ("text", "picks", "rest"),
    [
        ("112 is a mug", [112], "this is a mug"),
        ("#112 this is a mug", [112], "this is a mug"),
        ("Photo 112: mug", [112], "mug"),
        ("105, 112 and 130 are cups", [105, 112, 130], "these are cups"),
        ("what's 130?", [130], "what's this?"),
        ("is no. 130 a cup?", [130], "is this a cup?"),
        ("which of 105 112 is a cup?", [105, 112], "which of these is a cup?"),
        ("105 112 which is a cup?", [105, 112], "which is a cup?"),
        ("105 is a cup and 112 is a mug", [105, 112], "number 1 is a cup and number 2 is a mug"),
        ("105 112", [105, 112], ""),
        ("103-cow", [103], "cow"),
        ("101-103 are cows", [101, 102, 103], "these are cows"),
        ("130.131/132 cups", [130, 131, 132], "cups"),
        ("115 is a cup and so is 118", [115, 118], "these are a cup"),
        ("129 is an apple and 133 is too", [129, 133], "these are an apple"),
        ("122 apple 124 cow", [122, 124], "number 1 is apple, number 2 is cow"),
        (
            "cups: 134 135\ncow: 139",
            [134, 135, 139],
            "number 1 and number 2 are cups, number 3 is cow",
        ),
        ("128?", [128], "what is this?"),
        ("134 apple?", [134], "is this apple?"),
        ("2 is a cup", [], "2 is a cup"),
        ("it's a B-205", [], "it's a B-205"),
    ],
)
def test_gallery_numbers_are_read_out_of_a_sentence(text, picks, rest):
    assert find_picks(text) == (picks, rest)
