"""Prints every table in the docs: `python -m benchmarks [NAME ...]`."""

import argparse
import sys
import time
from importlib import import_module

BENCHMARKS = [
    "few_photos",
    "untaught",
    "look_alikes",
    "questions",
    "large_knowledge",
    "large_chat",
    "bulk",
    "large_log",
    "sweep",
    "speed",
    "phrasing",
    "routines",
    "ten_examples",
    "annotation",
    "retraining",
    "piles",
    "study",
    "load",
    "kills",
    "first_run",
    "insight",
    "teaching",
    "efforts",
    "imitation_images",
    "imitation_chats",
    "imitation_agreement",
    "imitation_settings",
    "activeml",
    "asking_texts",
]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"of {', '.join(BENCHMARKS)}; by default, all")
    names = parser.parse_args().names or BENCHMARKS
    for name in set(names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark {name!r}; choose from {', '.join(BENCHMARKS)}")
    for name in names:
        print(f"## {name}\n", flush=True)
        started = time.monotonic()
        import_module(f"benchmarks.{name}").main()
        print(f"{name} took {time.monotonic() - started:.0f} s.", file=sys.stderr, flush=True)


if __name__ == "__main__":
    main()
