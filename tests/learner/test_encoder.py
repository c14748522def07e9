import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

from learner import ModelUnavailable, load_encoder, models_folder
from learner.models import MANIFEST, RECIPE, WEIGHTS, _fingerprint, converted
from media import CLASSES, draw


def python(code, *arguments, **environment):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    result = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result


@pytest.fixture
def empty_models(tmp_path, monkeypatch):
    monkeypatch.setenv("TUTEE_MODELS", str(tmp_path / "models"))
    return tmp_path / "models"


def test_a_vector_does_not_depend_on_its_batch_or_thread(encoder):
    images = [draw(name, 0) for name in CLASSES[:3]]
    together = encoder.encode(images)
    with ThreadPoolExecutor(3) as workers:
        alone = list(workers.map(lambda image: encoder.encode([image])[0], images))
    assert together.dtype == np.float32
    np.testing.assert_array_equal(together, alone)
    np.testing.assert_allclose(np.linalg.norm(together, axis=1), 1, atol=1e-5)


def test_odd_images_and_no_images_encode(encoder):
    odd = [Image.new("L", (1, 1)), Image.new("RGB", (640, 1), "white")]
    assert np.isfinite(encoder.encode(odd)).all()
    assert encoder.encode([]).shape == (0, encoder.dimensions)


def test_serving_imports_neither_torch_nor_a_network_client(encoder):
    code = (
        "import sys, learner, policies; learner.load_encoder('dinov2'); learner.Learner('paper');"
        "print({'torch', 'transformers', 'sklearn', 'huggingface_hub'} & set(sys.modules))"
    )
    assert python(code).stdout.strip() == "set()"


def test_an_unknown_encoder_is_refused_with_the_choices():
    with pytest.raises(ModelUnavailable, match="siglip2, dinov2, vgg16"):
        load_encoder("resnet")


def test_a_folder_without_weights_is_refused_with_what_it_needs(tmp_path):
    with pytest.raises(ModelUnavailable, match=f"{WEIGHTS} of facebook/dinov2-small"):
        load_encoder("dinov2", tmp_path)


def test_no_network_on_first_use_names_the_remedy(empty_models, tmp_path):
    code = (
        "import learner\n"
        "try: learner.load_encoder('dinov2')\n"
        "except learner.ModelUnavailable as error: print(error)"
    )
    said = python(code, HF_HUB_OFFLINE="1", HF_HUB_CACHE=str(tmp_path / "hub")).stdout
    assert "Could not download facebook/dinov2-small" in said
    assert "Check the connection" in said


def test_a_models_folder_that_cannot_be_made_names_the_setting(empty_models):
    empty_models.write_text("a file in the way")
    with pytest.raises(ModelUnavailable, match="TUTEE_MODELS"):
        load_encoder("dinov2")


def test_a_damaged_model_says_which_folder_to_delete(encoder, tmp_path, monkeypatch):
    original = converted("dinov2")[0]
    monkeypatch.setenv("TUTEE_MODELS", str(tmp_path))
    folder = models_folder() / original.parent.name
    folder.mkdir()
    (folder / MANIFEST).write_bytes((original.parent / MANIFEST).read_bytes())
    (folder / original.name).write_bytes(b"cut short")
    with pytest.raises(ModelUnavailable, match=f"{folder.name} is damaged"):
        load_encoder("dinov2")


def test_conversion_from_a_folder_recovers_falls_back_to_float_and_refuses_other_weights(
    empty_models, tmp_path
):
    # One process does all that needs torch, on a small untrained network of the same family.
    code = """
import sys, torch
from pathlib import Path
from transformers import Dinov2Config, Dinov2Model
from learner.convert import convert

source, output = map(Path, sys.argv[1:])
config = Dinov2Config(hidden_size=32, num_hidden_layers=3, num_attention_heads=2, image_size=224)
Dinov2Model(config).save_pretrained(source)
output.mkdir()
convert("dinov2", source, output, required=1.01)
config.num_hidden_layers = 4
config.save_pretrained(source)
try:
    convert("dinov2", source, output)
except ValueError as error:
    print(error)
config.num_hidden_layers = 3
config.save_pretrained(source)

# SigLIP's layers are rearranged for speed. In float they must still compute the same.
from transformers import SiglipVisionConfig, SiglipVisionModel
from learner import Encoder
from learner.models import GRAPH, MODELS
from media import CLASSES, draw

folder, picture = output.with_name("siglip"), draw(CLASSES[0], 1)
config = SiglipVisionConfig(hidden_size=32, intermediate_size=64, num_attention_heads=2)
stock = SiglipVisionModel(config).eval()
stock.save_pretrained(folder)
convert("siglip2", folder, folder, required=1.01)
expected = stock(torch.from_numpy(MODELS["siglip2"].pixels(picture))).pooler_output
pooled = Encoder("", MODELS["siglip2"], folder / GRAPH).encode([picture])[:, :32]
assert torch.cosine_similarity(expected, torch.from_numpy(pooled)) > 0.9999
"""
    source, output = tmp_path / "source", tmp_path / "output"
    assert "another network" in python(code, source, output).stdout
    assert json.loads((output / MANIFEST).read_text())["precision"] == "float"

    leftover = empty_models / f"dinov2-{RECIPE}-{_fingerprint('dinov2', source)[:12]}.draft-1"
    leftover.mkdir(parents=True)
    (leftover / "model.onnx").write_bytes(b"cut short")
    with ThreadPoolExecutor(2) as workers:
        first, second = workers.map(lambda _: load_encoder("dinov2", source), range(2))
    assert first.name == second.name
    assert first.encode([draw(CLASSES[0], 0)]).shape == (1, 32)
    assert not leftover.exists()
