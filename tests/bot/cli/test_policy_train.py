import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.errors import TuteeError
from bot.policy_lab import reading
from policies.imitation.settings import SCHEDULES
from tests.transcripts import Chat
from tests.zips import folder_of

TOYS = ("cube", "cone", "mibble")
TEXTS = {
    "weather": ["will it rain", "how hot is it outside", "is snow expected tomorrow"],
    "music": ["play some jazz", "skip this song", "turn the radio up"],
}


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("vectors")


@pytest.fixture
def train(tmp_path, cache, monkeypatch):
    monkeypatch.setattr(reading, "cache_folder", lambda: cache)
    monkeypatch.chdir(tmp_path)
    photos = {f"{toy}/{n}.jpg": f"{toy}{n}" for toy in TOYS for n in range(3)}
    folder_of(tmp_path / "my toys", photos)

    def run(*words):
        arguments = ["policy", "train", "--preset", "light", "--episodes", "3", "--data", "data"]
        return CliRunner().invoke(app, [*arguments, *words], catch_exceptions=False)

    return run


def test_a_seed_fixes_the_weights_and_no_file_is_overwritten_unasked(train, tmp_path):
    done = train("my toys")
    first, again = (tmp_path / f"data/policies/my-toys-seed0{end}.npz" for end in ("", "-2"))
    assert done.stdout == f"Wrote {first}\n"
    for told in ("3 classes, 9 photos", "9 items are few", "Episode 3 of 3"):
        assert told in done.stderr
    assert f"tutee chat --policy {first} --preset light" in done.stderr
    assert train("my toys").stdout == f"Wrote {again}\n"
    assert again.read_bytes() == first.read_bytes()

    with pytest.raises(TuteeError, match="exists"):
        train("my toys", "--seed", "1", "--out", str(again))
    assert again.read_bytes() == first.read_bytes()
    for option in (("--seed", "1"), ("--candidates", "3"), ("--schedule", "linear")):
        train("my toys", *option, "--out", str(again), "--replace")
        assert again.read_bytes() != first.read_bytes()
    assert set(first.parent.iterdir()) == {first, again}


def test_a_policy_trained_on_photos_and_texts_asks_in_a_chat(train, tmp_path, make_engine):
    rows = [f"{text},{label}" for label, texts in TEXTS.items() for text in texts]
    (tmp_path / "said.csv").write_text("\n".join(["said,about", *rows]))
    columns = ("--text-column", "said", "--label-column", "about")
    assert "2 classes, 6 texts" in train("my toys", "said.csv", *columns, "--out", "a/b.npz").stderr
    Chat(make_engine(policy="a/b.npz", threshold=0)).play("""
        > [mibble1]
        > [cube1]
        > a cube
        < acknowledge cube
        < label_query [mibble1]
    """)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["gone"], "Cannot read gone"),
        (["--out", "mine.zip"], "such as mine.npz"),
        (["--out", "my toys/cube/0.jpg/mine.npz"], "Cannot write .*Not a directory"),
        (["--replace"], "needs --out"),
        (["--schedule", "steep"], "Choose from fixed"),
        (["--preset", "huge"], "Choose from default"),
        (["--candidates", "99999"], "at most 100,000"),
    ],
)
def test_a_mistake_is_named_before_anything_is_read(train, monkeypatch, words, message):
    monkeypatch.delattr(reading, "read_labelled")
    with pytest.raises(TuteeError, match=message):
        train("my toys", *words)


def test_too_little_data_is_refused_and_leaves_no_file(train, tmp_path):
    folder_of(
        tmp_path / "few", {"cube/1.jpg": "cube1", "cube/2.jpg": "cube2", "cone/1.jpg": "cone1"}
    )
    with pytest.raises(TuteeError, match="few needs at least two classes"):
        train("few", "--out", "mine.npz")
    assert not (tmp_path / "mine.npz").exists()


def test_the_help_lists_every_schedule(train):
    shown = train("--help").stdout
    assert all(schedule in shown for schedule in SCHEDULES)
