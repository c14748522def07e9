import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlu.checks import Case, Comparison
from nlu.grammar import Example, Grammar
from nlu.labelling import given_spans

GRAMMAR = Grammar()


@pytest.mark.parametrize(
    ("text", "intent", "names", "roles"),
    [
        ("a cupboard holds the Cup", "description", ["cup"], [("Cup", "name")]),
        ("lime, isn't a fig", "rejection", ["lime", "fig"], [("lime", "name"), ("fig", "denied")]),
        ("dub cup mug", "rename", ["cup", "mug"], [("cup", "name"), ("mug", "new")]),
        ("mug replaces cup", "rename", ["cup", "mug"], [("mug", "new"), ("cup", "name")]),
        ("bin it", "forget", ["mug", " "], []),
    ],
)
def test_names_get_their_places_and_roles(text, intent, names, roles):
    spans = given_spans(Case(text, intent, names))
    assert [(text[span.start : span.end], span.role) for span in spans] == roles


@given(st.text(" ab?![{<+s😀", max_size=8), st.text(" ab?.]}>", max_size=8), st.integers(0, 99))
def test_a_varied_example_keeps_its_name_whatever_stands_around_it(before, after, seed):
    text = f"{before} mug {after}"
    example = Example(text, "forget", given_spans(Case(text, "forget", ["mug"])))
    varied = GRAMMAR.vary(example, random.Random(seed))
    [span] = varied.spans
    name = varied.text[span.start : span.end]
    assert name and name == name.strip()


def test_a_wrong_name_counts_against_a_model_and_losses_are_listed_first():
    truth = [Case("a", "forget", ["mug"]), Case("b", "undo", []), Case("c", "stop", [])]
    old = [Case("a", "other", []), *truth[1:]]
    new = [Case("a", "forget", ["Mug"]), Case("b", "undo", ["b"]), Case("c", "other", [])]
    comparison = Comparison.of(truth, old, new)
    assert (comparison.before, comparison.after, comparison.is_worse) == (2, 1, True)
    assert [row.gain for row in comparison.changed] == [-1, -1, 1]
