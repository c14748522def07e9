"""Every chat act, console page and command, at a usual size and at ten times it."""

import argparse
import sys
import tempfile
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from benchmarks.sweep import worlds

PARTS = ("chats", "pages", "commands")


def main(arguments: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.sweep", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; by default, all")
    parser.add_argument("--slow", action="store_true", help="also what trains or simulates")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="build the stores here, once")
    options = parser.parse_args(arguments)
    for name in set(options.parts) - set(PARTS):
        parser.error(f"there is no part {name!r}; choose from {', '.join(PARTS)}")
    problems = []
    with tempfile.TemporaryDirectory() as scratch:
        built = worlds.build(options.keep or Path(scratch, "built"))
        for name in options.parts or PARTS:
            copies = [world.copy(Path(scratch, name)) for world in built]
            problems += import_module(f"benchmarks.sweep.{name}").run(copies, options.slow)
    if problems:
        sys.exit("\n".join(["These did not do their work:", *problems]))
