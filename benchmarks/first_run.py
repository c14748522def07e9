"""The first run: from an empty models folder to the first answer, with the weights downloaded."""

import json
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.tables import print_table
from bot.config import load_config
from learner import PRESETS
from learner.models import download
from media import CLASSES, draw
from nlu.training import download_for
from tests.processes import TUTEE, environment


def first_answer(folder: Path) -> list[tuple[float, str]]:
    """Each line of progress, and then the answer, with the seconds since the start."""
    draw(CLASSES[0], 0).save(folder / "photo.png")
    message = {"chat": "a", "text": "this is a mug", "photos": [str(folder / "photo.png")]}
    started = time.perf_counter()
    with subprocess.Popen(
        [*TUTEE, "chat", "--json", "--data", str(folder / "data")],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env=environment(TUTEE_MODELS=str(folder / "models"), HF_HUB_OFFLINE="1"),
    ) as process:
        assert process.stdin and process.stdout
        with process.stdin as said:
            print(json.dumps(message), file=said)
        lines = [(time.perf_counter() - started, line.strip()) for line in process.stdout]
    if process.returncode:
        raise SystemExit("\n".join(line for _, line in lines))
    *progress, (seconds, answer) = lines
    return [*progress, (seconds, json.loads(answer)["replies"][0]["text"])]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        config = load_config(Path(scratch))
        download(PRESETS[config.preset].encoder)
        download_for(config.rasa, Path(scratch))
        rows = first_answer(Path(scratch))
    print_table("The first run. The aim is an answer within 120 s.", ["Seconds", "Printed"], rows)
