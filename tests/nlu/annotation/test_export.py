import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from nlu.annotation import Decision, guidelines, to_rasa_yaml
from nlu.runtime import tame_rasa

PIECES = [*"ab -#:'\"\\[](){}|/\t\n\xa0\ufeff\u2028é👍", "${HOME}", "\\u0041", "null", "[a](b)"]
TEXT = st.text(max_size=6) | st.lists(st.sampled_from(PIECES), max_size=6).map("".join)


def read_back(text):
    tame_rasa()
    from rasa.shared.nlu.training_data.formats.rasa_yaml import RasaYAMLReader

    examples = RasaYAMLReader().reads(text).training_examples
    assert not any(each.get("entities") for each in examples)
    return {(each.get("text"), each.get("intent")) for each in examples}


@given(st.lists(st.tuples(TEXT, TEXT | st.just("plain")), min_size=10, max_size=30))
@example([("C:\\users \\u0041", "no"), ("- # a: b", "1.0"), ("👍", "👍"), ("a [b] (c)", "~")])
@example([("pay ${HOME} now", "pay")])
@example([])
def test_rasa_reads_back_exactly_what_is_not_reported(examples):
    text, left_out = to_rasa_yaml(examples)
    assert read_back(text) == set(examples) - {(each.text, each.label) for each in left_out}


def test_awkward_sentences_that_rasa_can_hold_are_kept():
    examples = [(text, "yes") for text in ["a: b # c", "'", "C:\\users", "[sic] (a)", "👩‍💻", "$5"]]
    text, left_out = to_rasa_yaml(examples)
    assert (read_back(text), left_out) == (set(examples), [])


@pytest.mark.parametrize(
    ("text", "label", "reason"),
    [
        ("see [this](link)", "a", "sentence has brackets"),
        ('[a]{"entity": "b"}', "a", "sentence has brackets"),
        ("one\ntwo", "a", "line break"),
        ("bell\a", "a", "control character"),
        (" padded", "a", "space"),
        ("", "a", "empty"),
        ("hi", "faq/hours", "label has a slash"),
        ("hi", "${HOME}", "environment variable"),
    ],
)
def test_what_the_format_cannot_hold_is_reported(text, label, reason):
    written, [left_out] = to_rasa_yaml([(text, label), ("fine", "good")])
    assert reason in left_out.reason
    assert read_back(written) == {("fine", "good")}


def test_guidelines_quote_pivots_and_near_misses_as_text_and_omit_the_erased():
    decisions = [
        Decision("cluster", "say_hi", (1, 9, 2)),
        Decision("neighbours", "say_hi", no=(3,)),
        Decision("outlier", "bye", (3,)),
        Decision("outlier", "erased", (8,)),
    ]
    assert guidelines(decisions, {1: "hi\nthere", 2: "<b>[hey](x)", 3: "so long"}) == (
        "# Annotation guidelines\n\n## say_hi\n\n2 sentences, such as:\n\n"
        "- hi there\n- \\<b\\>\\[hey\\](x)\n\nBut not:\n\n- so long → bye\n\n"
        "## bye\n\n1 sentence, such as:\n\n- so long\n"
    )
