"""`tutee nlu`: the language model on its own."""

import io
import json
import sys

import typer

from bot.cli.options import ConfigOption, DataOption
from bot.config import load_config
from bot.messages import MAX_TEXT

app = typer.Typer(help="Work with the language model.", no_args_is_help=True)


@app.command()
def parse(data: DataOption = None, config: ConfigOption = None) -> None:
    """Read one sentence a line, and write what each means as a JSON object."""
    settings = load_config(data, config)

    from bot.models import load_language

    language = load_language(settings)
    for line in io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", "replace"):
        reading = language.read(line.strip()[:MAX_TEXT])
        parsed = {
            "intent": reading.intent,
            "confidence": round(reading.confidence, 4),
            "names": reading.names,
            # Tutee learns no routines yet, so no word is part of one.
            "teaching": False,
            "tags": ["MISC"] * len(line.split()),
        }
        print(json.dumps(parsed), flush=True)
