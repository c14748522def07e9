"""Rasa's default pipeline and policies, trained on Tutee's sentences once and then cached."""

import hashlib
import json
import os
import random
import subprocess
import sys
import tempfile
from dataclasses import replace
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import yaml

from learner import models_folder
from nlu.grammar import Example, Grammar
from nlu.runtime import tame_rasa

DEFAULTS = "rasa/engine/recipes/config_files/default_config.yml"
# The only departure from the defaults, whose 100 epochs would take hours. Epochs change a
# network's weights and not its size, so it serves as fast.
EPOCHS = {"DIETClassifier": 2, "TEDPolicy": 10, "UnexpecTEDIntentPolicy": 10}
ACTIONS = {
    "description": "action_teach",
    "rejection": "action_teach",
    "label_query": "action_name",
    "confirmation_query": "action_verify",
    "demonstration_query": "action_show",
    "knowledge_query": "action_list",
}
# These need no trip to the action server.
RESPONSES = {"utter_okay": "Okay.", "utter_rephrase": "Could you put that another way?"}
STORIES, STORY_TURNS = 10, 6


def trained_model() -> Path:
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch)
        _write_project(project)
        inputs = b"".join(file.read_bytes() for file in sorted(project.iterdir()))
        name = f"{hashlib.sha256(inputs).hexdigest()[:16]}.tar.gz"
        model = models_folder().with_name("stock") / name
        if not model.exists():
            print("Training the stock bot. This happens once.", file=sys.stderr, flush=True)
            model.parent.mkdir(parents=True, exist_ok=True)
            command = [sys.executable, "-m", __name__, str(project), str(model)]
            subprocess.run(command, stdout=sys.stderr, cwd=Path(__file__).parents[2], check=True)
    return model


def _write_project(project: Path) -> None:
    config = yaml.safe_load(Path(str(distribution("rasa").locate_file(DEFAULTS))).read_bytes())
    config["assistant_id"] = "stock"
    for step in config["pipeline"] + config["policies"]:
        if step["name"] in EPOCHS:
            step["epochs"] = EPOCHS[step["name"]]
    examples = [replace(e, intent=e.intent.partition(".")[0]) for e in Grammar().examples()]
    sentences = {"rasa_nlu_data": {"common_examples": [_row(example) for example in examples]}}
    (project / "config.yml").write_text(yaml.safe_dump(config))
    (project / "nlu.json").write_text(json.dumps(sentences))

    intents = sorted({example.intent for example in examples})
    actions = dict.fromkeys(intents, "utter_okay") | ACTIONS | {"nlu_fallback": "utter_rephrase"}

    def steps(*said: str) -> list[dict[str, str]]:
        return [step for i in said for step in ({"intent": i}, {"action": actions[i]})]

    draw = random.Random(0)
    stories = [draw.choices([*ACTIONS, "other"], k=STORY_TURNS) for _ in range(STORIES)]
    files: dict[str, dict[str, Any]] = {
        "domain.yml": {
            "intents": [{intent: {"use_entities": []}} for intent in intents],
            "entities": sorted({span.role for example in examples for span in example.spans}),
            "actions": sorted(set(ACTIONS.values())),
            "responses": {name: [{"text": text}] for name, text in RESPONSES.items()},
        },
        "dialogue.yml": {
            "rules": [{"rule": intent, "steps": steps(intent)} for intent in actions],
            "stories": [{"story": f"chat {n}", "steps": steps(*s)} for n, s in enumerate(stories)],
        },
    }
    for name, content in files.items():
        (project / name).write_text(yaml.safe_dump({"version": "3.1"} | content))


def _row(example: Example) -> dict[str, Any]:
    entities = [
        {"entity": s.role, "start": s.start, "end": s.end, "value": example.text[s.start : s.end]}
        for s in example.spans
    ]
    return {"text": example.text, "intent": example.intent, "entities": entities}


def _train(project: Path, model: Path) -> None:
    os.chdir(project)
    tame_rasa()
    import rasa

    trained = rasa.train("domain.yml", "config.yml", ["nlu.json", "dialogue.yml"], model.parent)
    Path(trained.model).rename(model)


if __name__ == "__main__":
    _train(*map(Path, sys.argv[1:]))
