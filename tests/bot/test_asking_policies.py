import re

import pytest
from typer.testing import CliRunner

from bot.activities.study.reading import TEMPLATE
from bot.asking_policies import resolve_policy
from bot.cli import app
from bot.config import load_config
from bot.errors import TuteeError
from policies import POLICIES
from tests.scorers import write_policy
from tests.transcripts import Chat


@pytest.mark.parametrize("name", POLICIES)
def test_every_policy_is_offered_in_the_help_and_the_template(name):
    assert resolve_policy(name).name == name
    assert re.search(rf"\b{name},", CliRunner().invoke(app, ["chat", "--help"]).stdout)
    assert f" {name}: " in TEMPLATE.read_text("utf-8")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("herdng", "Choose from passive, .*imitation, or a trained policy's .npz file"),
        ("gone.npz", "gone.npz: No such file"),
        ("notes.NPZ", "notes.NPZ. It is not a policy"),
        ("~nobody-at-all/a.npz", "Cannot use the policy"),
    ],
)
def test_what_is_no_policy_is_refused_with_the_reason(tmp_path, given, message):
    (tmp_path / "notes.NPZ").write_text("Dear diary")
    with pytest.raises(TuteeError, match=message):
        resolve_policy(given, folder=tmp_path)


def test_a_path_starts_from_the_settings_file_unless_it_is_an_option(tmp_path):
    file = tmp_path / "settings.yml"
    file.write_text("tutee: {policy: mine.npz}")
    assert load_config(file=file).policy == str(tmp_path / "mine.npz")
    assert load_config(file=file, policy="other.npz").policy == "other.npz"


@pytest.mark.parametrize(("love", "asked"), [(-1, "confirmation_query"), (1, "label_query")])
def test_a_chat_keeps_to_a_trained_policy_when_told_to_ask_more(make_engine, tmp_path, love, asked):
    file = write_policy(tmp_path / "mine.npz", love)
    chat = Chat(make_engine(policy=str(file), threshold=2))
    file.unlink()
    chat.play("""
        > [mibble1]
        > [cube2]
        > [cube1]
        > this is a cube
        < acknowledge cube
        > ask me more
    """)
    assert [reply.act for reply in chat.replies][1:] == [asked]
