"""Train Rasa models on first use, in a process of their own, and cache them by fingerprint."""

import hashlib
import inspect
import json
import os
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Literal

import yaml
from filelock import FileLock

from nlu.fetching import download_missing, fetch_encoders
from nlu.grammar import DATA, Example, Grammar
from nlu.names import plural
from nlu.processes import REASON, announce, run_in
from nlu.runtime import tame_rasa

Part = Literal["language", "rules"]

# What a trained language model depends on, besides its sentences.
_SOURCES = (
    "components",
    "converting",
    "efforts/components",
    "encoder",
    "grammar",
    "kernel",
    "network",
    "reader",
    "spans",
    "words",
)


class TrainingFailed(Exception):
    """The text says why."""


def language_model(
    config: dict[str, Any], cache: Path, examples: list[Example] | None = None
) -> Path:
    """The model for Rasa's `config`, trained on `examples` or else on our own sentences."""
    for source in _encoder_sources(config):
        fetch_encoders(cache, source)
    config = language_config(config, cache)
    here = Path(__file__).parent
    files = [*(here / f"{name}.py" for name in _SOURCES), here / "efforts" / "weights.onnx"]
    contents = (file.read_bytes() for file in files + sorted(DATA.glob("*.yml")))
    # The rest of `plural`'s file only compares names, which changes no model.
    inputs = [config, examples, *contents, inspect.getsource(plural)]

    def write(folder: Path) -> None:
        write_language(folder, config, examples or Grammar().examples())

    return _cached("language", inputs, cache, write)


def download_for(config: dict[str, Any], cache: Path) -> None:
    """Do the part of `language_model` that needs the network, if any is left."""
    for source in _encoder_sources(config):
        download_missing(cache, source)


def _encoder_sources(config: dict[str, Any]) -> list[Path | None]:
    """None stands for the model hub. A pipeline of stock components needs no encoders."""
    ours = [step for step in config["pipeline"] or () if step["name"].startswith("nlu.")]
    named = [Path(folder).expanduser() for step in ours if (folder := step.get("encoder_folder"))]
    return [None] if ours and not named else [*named]


def language_config(config: dict[str, Any], cache: Path) -> dict[str, Any]:
    pipeline = [
        step | {"cache": str(cache.resolve())} if step["name"].startswith("nlu.") else step
        for step in config["pipeline"] or ()
    ]
    return {k: value for k, value in config.items() if k != "policies"} | {"pipeline": pipeline}


def write_language(folder: Path, config: dict[str, Any], examples: Iterable[Example]) -> None:
    """The files that `train` reads."""
    (folder / "config.yml").write_text(yaml.safe_dump(config))
    (folder / "nlu.json").write_text(_as_json(examples))


def rules_model(
    config: dict[str, Any], domain: dict[str, Any], rules: list[Any], cache: Path
) -> Path:
    files = {
        "config.yml": {key: value for key, value in config.items() if key != "pipeline"},
        "domain.yml": domain,
        "rules.yml": {"version": "3.1", "rules": rules},
    }

    def write(folder: Path) -> None:
        for name, content in files.items():
            (folder / name).write_text(yaml.safe_dump(content))

    return _cached("rules", [files], cache, write)


def _as_json(examples: Iterable[Example]) -> str:
    # Rasa's YAML would read brackets in a sentence as markup, and expand ${VARIABLES}.
    rows = [
        {
            "text": example.text,
            "intent": example.intent,
            "entities": [{"entity": s.role, "start": s.start, "end": s.end} for s in example.spans],
        }
        for example in examples
    ]
    return json.dumps({"rasa_nlu_data": {"common_examples": rows}})


def _cached(part: Part, inputs: list[Any], cache: Path, write: Callable[[Path], None]) -> Path:
    fingerprint = hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]
    model = cache / f"{part}-{fingerprint}.tar.gz"
    if model.exists():
        return model
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / f"{part}.lock"):
        if model.exists():
            return model
        announce(f"Training the {part} model (once)...")
        # Only a finished model gets its name, so an interrupted run leaves just this folder.
        work = cache / f"{part}.partial"
        shutil.rmtree(work, ignore_errors=True)
        work.mkdir()
        write(work)
        if why := run_in(work, "training", f"train({part!r})", "model.tar.gz"):
            raise TrainingFailed(f"Could not train the {part} model: {why}")
        (work / "model.tar.gz").rename(model)
        shutil.rmtree(work)
    return model


def train(part: Part) -> None:
    """The training process. It finds its files in the current directory."""
    # This is also what turns Rasa's own progress bars off.
    os.environ["LOG_LEVEL"] = "ERROR"
    tame_rasa()
    from rasa.model_training import train_core, train_nlu

    try:
        if part == "language":
            trained = train_nlu("config.yml", "nlu.json", "out")
        else:
            trained = train_core("domain.yml", "config.yml", "rules.yml", "out")
        Path(trained).rename("model.tar.gz")
    except Exception as error:
        # Rasa wraps whatever a component raises.
        Path(REASON).write_text(str(error.__cause__ or error))
    except KeyboardInterrupt:
        pass
