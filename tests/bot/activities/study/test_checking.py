import numpy as np
import pytest
from typer.testing import CliRunner

import media
from bot.activities.study import advice
from bot.activities.study.checking import require_sound
from bot.activities.study.design import Design
from bot.activities.study.opening import encode_gallery
from bot.activities.study.reading import TEMPLATE, read_design
from bot.activities.study.rehearsal import forecast
from bot.cli.study import app
from bot.config import load_config
from bot.encoders import load_preset_encoder
from bot.errors import TuteeError
from bot.store import studies
from bot.store.database import Store
from learner import Encoder

PAPER = read_design(TEMPLATE)


def changed(**changes):
    return Design.parse_obj(PAPER.dict() | changes)


def install(config, counts):
    for name, count in counts.items():
        folder = config.data / "originals" / name
        folder.mkdir(parents=True)
        for seed in range(count):
            media.draw(name, seed).save(folder / f"{seed}.jpg")
    media.install_gallery(config.galleries, "mine", config.data / "originals")


@pytest.fixture
def config(tmp_path):
    return load_config(tmp_path)


@pytest.fixture
def check(config):
    def run(*replacements, command="check"):
        file, text = config.data / "study.yml", TEMPLATE.read_text("utf-8")
        for old, new in replacements:
            text = text.replace(old, new)
        file.write_text(text, "utf-8")
        arguments = [command, str(file), "--data", str(config.data)]
        return CliRunner().invoke(app, arguments, catch_exceptions=False).output

    return run


def test_the_template_is_sound_and_draws_no_warning(config):
    require_sound(config, PAPER)
    assert [*advice.about_design(PAPER), *advice.about_opened(config, PAPER)] == []


def test_the_gallerys_mistakes_are_named_with_the_files(check):
    with pytest.raises(TuteeError) as raised:
        check(("class_sets: free", "class_sets: [[cat, dog, rabit]]"), ("seed: 1", "seed: x"))
    _, seed, classes = str(raised.value).splitlines()
    assert "seed: Expected a whole number" in seed
    assert "class_sets[1][3]: lookalikes has no class 'rabit'. Did you mean rabbit?" in classes


@pytest.mark.parametrize("command", ["preview", "simulate", "open"])
def test_a_missing_gallery_is_named_by_its_line_before_any_model_loads(check, command):
    with pytest.raises(TuteeError, match=r"line \d+: gallery: There is no gallery 'birds'"):
        check(("gallery: lookalikes", "gallery: birds"), command=command)


def test_a_gallery_must_exist_and_be_large_enough(config):
    with pytest.raises(TuteeError, match="Did you mean lookalikes"):
        require_sound(config, changed(gallery="lookalike"))
    with pytest.raises(TuteeError, match="only 90 photos in all"):
        require_sound(config, changed(learning={"instructions": "Teach.", "budget": 91}))
    install(config, {"cat": 2, "dog": 1})
    with pytest.raises(TuteeError, match=r"(?s)only 2 classes.*Too few: dog"):
        require_sound(config, changed(gallery="mine"))


def test_a_check_warns_of_an_easy_gallery_and_keeps_its_vectors(config, check, monkeypatch):
    install(config, {"red cube": 5, "owl": 5, "mibble": 5})
    said = check(
        ("gallery: lookalikes", "gallery: mine"),
        ("preset: paper", "preset: light"),
        ("participants: 20", "participants: 21"),
    )
    assert "active (entropy, light): " in said
    assert "Warning: The gallery mine is too easy" in said
    assert "Take 20 or 22." in said

    design = read_design(config.data / "study.yml")
    encoder = load_preset_encoder(config, "light")
    monkeypatch.setattr(Encoder, "encode", lambda self, images: pytest.fail("encoded again"))
    kept, *_ = encode_gallery(config, design)
    monkeypatch.undo()
    fresh = encoder.encode([media.read_photo(kept.jpeg).image])[0]
    assert np.allclose(kept.vectors["light"], fresh, atol=1e-4)


def test_one_arm_below_the_ceiling_is_enough():
    assert not list(advice.about_forecasts(PAPER, {"passive": 0.8, "active": 1.0}))


def test_a_forecast_follows_what_the_vectors_hold():
    def accuracy(signal):
        rng = np.random.default_rng(0)
        centres = rng.normal(size=(3, 4096))
        rows = signal * np.repeat(centres, 12, axis=0) + rng.normal(size=(36, 4096))
        rows = (rows / np.linalg.norm(rows, axis=1, keepdims=True)).astype(np.float32)
        gallery = [
            studies.GalleryPhoto(str(n // 12), str(n), b"", {"paper": row})
            for n, row in enumerate(rows)
        ]
        return forecast(PAPER, PAPER.arm("passive"), gallery, teachers=20)

    assert accuracy(signal=0) < 0.5
    assert accuracy(signal=3) == 1


def test_a_file_that_differs_from_the_opened_study_and_a_reopening_are_pointed_out(config, check):
    store = Store(config.database)
    with store.transaction() as db:
        studies.keep_language(db, "model", b"")
        studies.add(db, PAPER.name, "live", PAPER.json(), "model", {}, "1")
    store.close()
    assert not list(advice.about_opened(config, PAPER))
    [warning] = advice.about_opened(config, changed(title="Another", seed=2))
    assert "differs from it in: title, seed." in warning
    assert "was closed" not in check(command="open")
    check(command="close")
    assert "was closed, and now takes participants again" in check(command="open")
