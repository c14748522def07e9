"""Train Rasa models on first use, in a process of their own, and cache them by fingerprint."""

import hashlib
import inspect
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Literal

import yaml
from filelock import FileLock

from nlu.grammar import DATA, Example, Grammar
from nlu.names import plural
from nlu.runtime import tame_rasa

Part = Literal["language", "rules"]

# What a trained language model depends on, besides its sentences.
_SOURCES = (
    "components",
    "encoder",
    "fetching",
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
    config = language_config(config, cache)
    files = [Path(__file__).with_name(f"{name}.py") for name in _SOURCES]
    contents = (file.read_bytes() for file in files + sorted(DATA.glob("*.yml")))
    # The rest of `plural`'s file only compares names, which changes no model.
    inputs = [config, examples, *contents, inspect.getsource(plural)]

    def write(folder: Path) -> None:
        write_language(folder, config, examples or Grammar().examples())

    return _cached("language", inputs, cache, write)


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
        print(f"Training the {part} model. This happens once.", file=sys.stderr, flush=True)
        # Only a finished model gets its name, so an interrupted run leaves just this folder.
        work = cache / f"{part}.partial"
        shutil.rmtree(work, ignore_errors=True)
        work.mkdir()
        write(work)
        quiet = subprocess.DEVNULL
        subprocess.run(command("training", f"train({part!r})"), cwd=work, stdin=quiet, stdout=quiet)
        if not (work / "model.tar.gz").exists():
            reason = work / "reason"
            why = reason.read_text() if reason.exists() else "the training process was stopped"
            raise TrainingFailed(f"Could not train the {part} model: {why}")
        (work / "model.tar.gz").rename(model)
        shutil.rmtree(work)
    return model


def command(module: str, call: str) -> list[str]:
    """Makes this call into a module of ours, in a new Python."""
    root = str(Path(__file__).parents[1])
    # The process is short-lived, and collecting garbage or unloading TensorFlow takes seconds.
    start = f"import gc, os, sys; gc.set_threshold(1_000_000); sys.path.insert(0, {root!r})"
    work = f"from nlu import {module}; {module}.{call}"
    return [sys.executable, "-c", f"{start}; {work}; os._exit(0)"]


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
        Path("reason").write_text(str(error.__cause__ or error))
    except KeyboardInterrupt:
        pass
