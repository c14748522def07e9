import json
import socket

import pytest

from tests.processes import tutee
from tests.transcripts import picture


def test_chat_json_follows_the_contract_and_outlives_bad_lines(models, tmp_path):
    for name in ("cube1", "cube2"):
        (tmp_path / f"{name}.jpg").write_bytes(picture(name))
    lines = [
        '{"chat": "a", "text": "this is a mug", "photos": ["cube1.jpg"]}',
        "not json",
        '{"chat": "a", "photos": "cube1.jpg"}',
        '{"chat": "a", "text": "\\ud800"}',
        '{"chat": "a", "photos": ["missing.jpg", "nul\\u0000.jpg"]}',
        '{"chat": "a", "text": "what is this?", "photos": ["cube1.jpg"]}',
        '{"chat": "b", "text": "what do you know?"}',
    ]
    arguments = ("chat", "--json", "--preset", "light", "--data", "data")
    done = tutee(*arguments, stdin="\n".join(lines), cwd=tmp_path)
    taught, *refused, asked, other = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, done.stderr) == (0, "")
    assert (taught["intent"], taught["photos"]) == ("description", [1])
    wanted = {"act": "acknowledge", "concept": "mug", "buttons": []}
    assert taught["replies"][0].items() >= wanted.items()
    assert [line["replies"][0]["act"] for line in refused] == ["refuse"] * 4
    assert asked["replies"][0].items() >= {"concept": "mug", "ranking": ["mug"]}.items()
    assert other["replies"][0]["concepts"] == []
    assert {path.name for path in tmp_path.iterdir()} == {"data", "cube1.jpg", "cube2.jpg"}

    typed = "/photo cube2.jpg it's a tea pot\n/photo 'cube1.jpg'\n/9\n/reply 1 no, it's a die\n"
    done = tutee("chat", "--chat", "a", *arguments[2:], stdin=typed, cwd=tmp_path)
    said = done.stdout.splitlines()
    assert "a tea pot" in said[0]
    assert "You told me that's a mug" in done.stdout
    assert "There is no button /9" in done.stdout
    assert "a die" in done.stdout


def test_nlu_parse_writes_an_object_for_each_line(models):
    nap = "/ bedtime means say good night\n"
    done = tutee("nlu", "parse", stdin="\ufeffthis is a tea cup\r\n\r\n/description\n" + nap)
    first, blank, slashed, taught = map(json.loads, done.stdout.splitlines())
    assert first.pop("confidence") > 0.9
    assert first == {
        "intent": "description",
        "names": ["tea cup"],
        "teaching": False,
        "tags": ["MISC"] * 5,
    }
    assert blank["intent"] == "other"
    assert slashed["confidence"] < 1
    assert (taught["intent"], taught["teaching"]) == ("routine", True)
    assert taught["tags"] == ["MISC", "DECL", "DECL", "SPEC", "SPEC", "SPEC"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("tutee: {polcy: passive}", "line 1: tutee.polcy: There is no such key here."),
        ("tutee: {preset: huge}", "Choose from default, light, paper"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, settings, message):
    (tmp_path / "c.yml").write_text(settings)
    done = tutee("chat", "--config", tmp_path / "c.yml", "--data", tmp_path)
    assert done.returncode == 1
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = tutee("--port", taken.getsockname()[1], "--data", tmp_path)
    assert done.returncode == 1
    assert "already in use" in done.stderr
