"""Markdown tables with a row for each photo set."""

from collections.abc import Mapping, Sequence

import numpy as np


def print_table(title: str, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Print a table under its title. Floats get one decimal."""
    print(f"{title}\n\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    for row in rows:
        cells = (f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |")
    print(flush=True)


def with_mean(by_set: Mapping[str, Sequence[float]]) -> tuple[list[list[object]], np.ndarray]:
    """A row for each set and one for the mean over sets; and that mean."""
    mean = np.mean(list(by_set.values()), axis=0)
    return [[name, *values] for name, values in {**by_set, "**Mean**": mean}.items()], mean
