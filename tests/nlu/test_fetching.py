import pytest

from nlu.encoder import LARGE, SMALL
from nlu.fetching import EncodersUnavailable, fetch_encoders
from tests.processes import tutee


def test_a_first_run_with_no_network_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("TUTEE_MODELS", str(tmp_path / "models"))
    result = tutee("chat", "--data", tmp_path / "data")
    assert result.returncode == 1
    assert "tutee: Could not download" in result.stderr
    assert "Only the first run needs the network" in result.stderr
    assert "Traceback" not in result.stderr


def test_a_folder_without_an_encoder_is_refused_with_what_it_needs(tmp_path):
    with pytest.raises(EncodersUnavailable, match=r"must hold tokenizer\.json, onnx/"):
        fetch_encoders(tmp_path / "cache", tmp_path / "empty")
    assert not any((tmp_path / "cache" / name).exists() for name in (SMALL, LARGE))
