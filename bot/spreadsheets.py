"""CSV that is safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

from bot.messages import printable

Cell = str | float | None


def create(path: Path) -> TextIO:
    # Excel reads UTF-8 only after a byte order mark.
    return path.open("w", encoding="utf-8-sig", newline="")


def write_rows(file: TextIO, rows: Iterable[Iterable[Cell]]) -> None:
    """Text stays text, True and False become 1 and 0, and None an empty cell."""
    csv.writer(file, lineterminator="\n").writerows(map(_safe, row) for row in rows)


def _safe(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return int(cell) if isinstance(cell, bool) else cell
    cell = printable(cell)
    # A spreadsheet would run a cell that starts like a formula.
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
