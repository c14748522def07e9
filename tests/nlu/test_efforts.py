import json
import tarfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlu.efforts import fitting
from nlu.efforts.levels import TAGS, Chances, Levels, first_level, overruled, token_tags
from nlu.efforts.phrases import second_level
from nlu.language import Language
from nlu.words import split_words

DRILL = "morning drill means quiz me on birds three times and then tell me my score"


@pytest.mark.parametrize(
    "parts",
    [
        [("DECL", "morning drill means"), ("SPEC", DRILL.partition("means ")[2])],
        [("DECL", "whenever you see my orchid,"), ("SPEC", "remind me to water it")],
        [
            ("SPEC", "put the cup under the dispenser and press the button"),
            ("DECL", "to make coffee"),
        ],
        [
            ("MISC", "hey robot"),
            ("DECL", "to feed the cat you have to"),
            ("SPEC", "open tins 1, 2 and 3 and fill the bowl"),
            ("DECL", "that's how you feed the cat"),
        ],
    ],
)
def test_teaching_is_tagged(models, parts):
    [reading] = models.language.read_all(" ".join(words for _, words in parts))
    assert (reading.intent, reading.form, reading.effort) == ("routine", "teach", "teaching")
    assert list(reading.tags) == [tag for tag, words in parts for _ in words.split()]


def test_commands_in_sequence(models):
    [reading] = models.language.read_all("show me a mug and then quiz me")
    assert (reading.intent, reading.form, reading.effort) == ("routine", "commands", "commands")


@pytest.mark.parametrize(
    ("text", "intents"),
    [
        ("This is a mug. Show me a cup.", ["description", "demonstration_query"]),
        ("this is a knife that you use to cut bread", ["description"]),
        ("note for orchid: water on Sundays", ["note"]),
    ],
)
def test_other_acts_stay_as_they_are(models, text, intents):
    readings = models.language.read_all(text)
    assert [(r.intent, r.effort) for r in readings] == [(intent, "none") for intent in intents]


def test_a_caption_is_never_a_routine(models):
    assert {r.effort for r in models.language.read_all(DRILL, "caption")} == {"none"}


def test_a_message_longer_than_the_encoder_reads_at_once(models):
    steps = "unscrew the thermostat, descale the humidifier, then wipe the worktop. " * 30
    text = f"To tidy the flat you have to {steps}That is how you tidy the flat"
    [reading] = models.language.read_all(text)
    assert reading.tags == ("DECL",) * 7 + ("SPEC",) * 300 + ("DECL",) * 7


def test_a_model_from_before_routines_still_reads(models, tmp_path):
    with tarfile.open(models.language.archive) as archive:
        archive.extractall(tmp_path / "model", filter="data")
    file = tmp_path / "model" / "metadata.json"
    metadata = json.loads(file.read_bytes())
    nodes = metadata["predict_schema"]["nodes"]
    first, _ = (nodes.pop(name) for name in list(nodes) if "Effort" in name)
    nodes[metadata["nlu_target"]]["needs"]["messages"] = first["needs"]["messages"]
    file.write_text(json.dumps(metadata))
    with tarfile.open(tmp_path / "old.tar.gz", "w:gz", compresslevel=0) as archive:
        archive.add(tmp_path / "model", arcname="")
    old = Language(tmp_path / "old.tar.gz")
    assert old.read("this is a blue mug").names == ["blue mug"]
    assert old.read(DRILL).effort == "none"


def test_a_language_model_keeps_its_weights_through_an_upgrade(models, monkeypatch, tmp_path):
    # As if other weights were installed: these cannot even be opened.
    monkeypatch.setattr(Levels.__init__, "__defaults__", (tmp_path / "other.onnx",))
    assert Language(models.language.archive).read(DRILL).effort == "teaching"


def test_the_weights_were_fitted_on_these_patterns():
    assert fitting.fitted_on() == fitting.fingerprint(), "See nlu/efforts/fitting.py to refit them."


def test_the_patterns_leave_hot_drinks_out():
    assert not any(fitting.HELD_OUT.search(file.read_text("utf-8")) for file in fitting.PATTERNS)


def test_the_tagger_overrules_only_a_doubtful_first_level():
    def decided(teaching, tags):
        chances = Chances(np.array([1 - teaching, 0, teaching]), np.empty(0))
        return overruled(first_level(chances), chances, tags)

    assert decided(0.4, ["DECL", "DECL", "SPEC"]) == "teaching"
    assert decided(0.4, ["DECL", "SPEC", "SPEC"]) == "none"
    assert decided(0.01, ["DECL", "DECL", "SPEC"]) == "none"


def test_smoothing_mends_a_stray_tag_and_keeps_a_sure_change():
    words = split_words("to nap close the big door")
    declares, specifies, stray = [0, 0.9, 0.1], [0, 0.1, 0.9], [0, 0.6, 0.4]
    chances = np.array([declares, declares, specifies, specifies, stray, specifies])
    assert second_level(words, chances, smooth=False)[4] == "DECL"
    assert second_level(words, chances, smooth=True) == ["DECL"] * 2 + ["SPEC"] * 4


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(st.sampled_from('ab ,."\n\x1c\u00a0🌿')) | st.text())
def test_every_token_gets_one_tag(text):
    tagged = [(word.start, TAGS[at % 3]) for at, word in enumerate(split_words(text))]
    assert len(token_tags(text, tagged)) == len(text.split())
