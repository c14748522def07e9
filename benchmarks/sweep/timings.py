"""Times at the two sizes, and what failed to do its work."""

import re
from collections import defaultdict
from collections.abc import Sequence
from statistics import median

from benchmarks.sweep.worlds import SCALES
from benchmarks.tables import print_table


class Timings:
    """A row is what was done, and a column the way in which it was."""

    def __init__(self, columns: Sequence[str] = ("ms",)) -> None:
        self.problems: list[str] = []
        self._columns = columns
        self._times: dict[str, dict[tuple[str, int], list[float]]] = defaultdict(dict)

    def add(self, row: str, scale: int, seconds: float, column: str = "ms") -> None:
        self._times[row].setdefault((column, scale), []).append(1000 * seconds)

    def check(self, what: str, expected: str, answer: str) -> bool:
        """Whether the answer has this pattern. One that has not is a problem, and is not timed."""
        if not (found := re.search(expected, answer)):
            self.problems.append(f"{what}: expected {expected!r} in {answer[-300:]!r}")
        return bool(found)

    def print(self, title: str, what: str) -> None:
        rows = sorted(map(self._row, self._times), key=lambda row: row[0], reverse=True)
        headings = [what, *(f"{column}: usual, 10x" for column in self._columns)]
        print_table(title, [*headings, "Ratio", "Slowest, ms"], [cells for _, cells in rows])

    def _row(self, name: str) -> tuple[float, list[object]]:
        times, cells, sums = self._times[name], [], [0.0, 0.0]
        for column in self._columns:
            pair = [median(times[column, scale]) for scale in SCALES if (column, scale) in times]
            cells.append(" / ".join(f"{each:,.0f}" for each in pair))
            if len(pair) == len(SCALES):
                sums = [total + each for total, each in zip(sums, pair, strict=True)]
        ratio = sums[1] / sums[0] if sums[0] else 0.0
        return ratio, [name, *cells, ratio, f"{max(map(max, times.values())):,.0f}"]
