"""`tutee chat`: the terminal channel."""

import asyncio
import sys
from contextlib import closing, suppress
from typing import Annotated

import typer

from bot.cli.options import ChatOption, ConfigOption, DataOption, PolicyOption, PresetOption
from bot.cli.progress import progress_bar
from bot.cli.startup import running_engine
from bot.config import load_config


def chat(
    as_json: Annotated[
        bool, typer.Option("--json", help="Read one JSON object a line, and write one for each.")
    ] = False,
    name: ChatOption = "terminal",
    preset: PresetOption = None,
    policy: PolicyOption = None,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Talk to Tutee in the terminal."""
    settings = load_config(data, config, preset=preset, policy=policy)
    with running_engine(settings) as engine, closing(asyncio.new_event_loop()) as loop:
        from bot.channels import terminal

        engine.trainer.wake()
        if as_json:
            for line in filter(bytes.strip, sys.stdin.buffer):
                print(loop.run_until_complete(terminal.answer_json(engine, line, name)), flush=True)
            return
        with suppress(ImportError):
            import readline  # noqa: F401  Importing it gives input() editing and history.
        console = terminal.Console(engine, name, lambda: progress_bar("Learning photos"))
        print(terminal.HINT, file=sys.stderr)
        if reminder := loop.run_until_complete(console.reminder()):
            print(reminder, flush=True)
        with suppress(EOFError):
            while True:
                typed = input("> " if sys.stdin.isatty() else "").encode(errors="replace").decode()
                if typed.strip():
                    print(loop.run_until_complete(console.answer(typed)), flush=True)
