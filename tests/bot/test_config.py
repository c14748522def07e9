import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.config import load_config
from bot.errors import TuteeError

PLAIN = "tutee:\n  preset: light\n  port: 8080\n  open_to_all: true\n  log_days: 0.5\n"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    file = tmp_path_factory.mktemp("settings") / "tutee.yml"

    def read(text, encoding="utf-8"):
        file.write_bytes(text.encode(encoding))
        return load_config(file=file)

    return read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (PLAIN, "utf-8-sig"),
        (PLAIN.replace("\n", "\r\n"), "utf-16"),
        (PLAIN.replace("8080", '"8080"').replace("0.5", "'.5'").replace("true", '"Yes"'), "utf-8"),
        (PLAIN.replace("8080", "08080").replace("0.5", "5e-1"), "utf-8"),
        (PLAIN.title(), "utf-8"),
        (PLAIN.replace("_", "-") + "  threshold: None\n  backup_folder:\n", "utf-8"),
    ],
    ids=range(6),
)
def test_other_ways_to_type_or_save_it_give_the_same_settings(read, text, encoding):
    wanted = replace(load_config(), preset="light", port=8080, open_to_all=True, log_days=0.5)
    assert read(text, encoding) == wanted


@pytest.mark.parametrize(
    "text", ["", "# Nothing yet.", "tutee:", (Path(__file__).parents[2] / "config.yml").read_text()]
)
def test_a_file_that_changes_nothing_gives_the_defaults(read, text):
    assert read(text) == load_config()
    # The language model is cached under this text, so the order of keys counts too.
    assert repr(read(text).rasa) == repr(load_config().rasa)


def test_a_folder_may_look_like_a_number_and_rasas_part_stays_yaml(read):
    config = read("tutee: {backup_folder: 010}\npipeline: [{name: Mine, epochs: 3}]\npolicies:")
    assert config.backups.name == "010"
    assert config.rasa["pipeline"] == [{"name": "Mine", "epochs": 3}]
    assert config.rasa["policies"] is None


MISTAKES = {
    "line 1: tutee.polcy: There is no such key here. Did you mean policy?": "tutee: {polcy: a}",
    "line 1: policy: It belongs under `tutee:`": "policy: passive",
    "tutee.port: Expected a whole number in plain digits, not 'no'": "tutee: {port: no}",
    "tutee.port: It can be at most 65535": "tutee: {port: 80800}",
    "tutee.max_photos: Expected a whole number": "tutee: {max_photos: 20.000}",
    "tutee.cache_megabytes: It must be at least 0": "tutee: {cache_megabytes: -1}",
    "tutee.backup_days: Expected a number": "tutee: {backup_days: inf}",
    "tutee.log_days: It needs a value. Without this line it is 90.": "tutee:\n  log_days:",
    "line 6: tutee.port (again): It is already set on line 3": PLAIN + "  port: 1",
    "line 6: tutee (again)": PLAIN + "tutee: {policy: passive}",
    "line 2: There is a tab here": "tutee:\n\tport: 1",
    "The asking policy is `policy`": "policies: passive",
    "pipeline: This cannot be read": "pipeline: !mine x",
}


@pytest.mark.parametrize("expected", MISTAKES)
def test_a_mistake_is_named_with_its_line(read, expected):
    with pytest.raises(TuteeError, match=re.escape(expected)) as raised:
        read(MISTAKES[expected])
    assert "\n" not in str(raised.value)


def test_a_file_that_cannot_be_read_has_a_remedy(tmp_path):
    for file, remedy in ((tmp_path / "none.yml", "Check its name"), (tmp_path, "not a folder")):
        with pytest.raises(TuteeError, match=remedy):
            load_config(file=file)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.integers(0, len(PLAIN)), st.integers(0, 9), st.text(" \n:-[]{}#&*!'~a9", max_size=4))
def test_a_damaged_file_is_refused_or_gives_settings_of_the_right_kinds(read, at, length, typed):
    with suppress(TuteeError):
        config = read(PLAIN[:at] + typed + PLAIN[at + length :])
        assert 0 <= config.port < 2**16
        assert isinstance(config.open_to_all, bool)
        assert config.log_days >= 0
