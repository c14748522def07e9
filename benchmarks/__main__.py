"""Prints every table in the docs: `python -m benchmarks [NAME ...]`."""

import argparse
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
        import_module(f"benchmarks.{name}").main()


if __name__ == "__main__":
    main()
