"""A comparison's results as a table, CSV files and plots."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import floor, isfinite, isinf, isnan
from pathlib import Path

import numpy as np

from bot import spreadsheets
from bot.files import writing
from bot.messages import printable
from bot.policy_lab.plots import pictures
from bot.spreadsheets import Cell
from policies.comparison import Estimate, areas, estimate, labels_needed

BASELINE = "random"
SUMMARY = (
    "policy,area,area_low,area_high,baseline,difference,difference_low,difference_high,"
    "final_accuracy,target,reached,labels_needed,labels_needed_low,labels_needed_high,"
    "seeds,budget,mistakes"
)


@dataclass(frozen=True)
class Score:
    policy: str
    area: Estimate
    #: In area, from the baseline's on the same seed.
    difference: Estimate
    final: float
    needed: Estimate


@dataclass(frozen=True)
class Report:
    #: What was compared, in a line.
    title: str
    marks: np.ndarray
    curves: Mapping[str, np.ndarray]
    mistakes: float
    wanted: float | None = None

    @property
    def baseline(self) -> str:
        return BASELINE if BASELINE in self.curves else next(iter(self.curves))

    @property
    def target(self) -> float:
        """Unless one is wanted, the baseline's last accuracy, down to a whole percent."""
        return self.wanted or floor(100 * self.curves[self.baseline][:, -1].mean() + 1e-9) / 100

    @cached_property
    def scores(self) -> list[Score]:
        area = {name: areas(self.marks, curves) for name, curves in self.curves.items()}
        return [
            Score(
                name,
                _share(estimate(area[name])),
                estimate(area[name] - area[self.baseline]),
                float(curves[:, -1].mean()),
                labels_needed(self.marks, curves, self.target),
            )
            for name, curves in self.curves.items()
        ]

    def table(self) -> str:
        budget = int(self.marks[-1])
        headings = ["Policy", "Area (%)", f"Above {self.baseline}", f"After {budget} (%)"]
        rows = [[*headings, f"Labels to reach {100 * self.target:g}%"]]
        for each in self.scores:
            above = "" if each.policy == self.baseline else _points(each.difference, "+.1f")
            area, final = _points(each.area, ".1f"), f"{100 * each.final:.1f}"
            rows.append([each.policy, area, above, final, _labels(each.needed, budget)])
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
        return printable("\n".join([self.title, self._method(), "", *lines]))

    def write(self, folder: Path) -> None:
        title = f"{self.title}\n{self._method()}"
        drawn = pictures(title, self.marks, self.curves, self.baseline, self.target)
        with writing(folder):
            for name, rows in (("summary.csv", self._summary()), ("curves.csv", self._points())):
                # With a byte order mark, a script would not find the column `policy`.
                with (folder / name).open("w", encoding="utf-8", newline="") as file:
                    spreadsheets.write_rows(file, rows)
            for kind, picture in drawn.items():
                (folder / f"curves.{kind}").write_bytes(picture)

    @property
    def _seeds(self) -> int:
        return len(self.curves[self.baseline])

    def _method(self) -> str:
        wrong = f"is wrong {100 * self.mistakes:g}% of the time" if self.mistakes else "never errs"
        spread = f"Means of {self._seeds} seeds, with 95% intervals"
        return f"The simulated teacher {wrong}. {spread if self._seeds > 1 else 'One seed'}."

    def _summary(self) -> Iterator[list[Cell]]:
        yield [*SUMMARY.split(",")]
        for each in self.scores:
            yield [
                each.policy,
                *map(_number, each.area),
                self.baseline,
                *map(_number, (*each.difference, each.final, self.target)),
                isfinite(each.needed.value),
                *(int(count) if isfinite(count) else None for count in each.needed),
                self._seeds,
                int(self.marks[-1]),
                self.mistakes,
            ]

    def _points(self) -> Iterator[list[Cell]]:
        yield ["policy", "seed", "labels", "accuracy"]
        for name, curves in self.curves.items():
            for (seed, at), accuracy in np.ndenumerate(curves):
                yield [name, seed, int(self.marks[at]), _number(accuracy)]


def _share(found: Estimate) -> Estimate:
    return Estimate(*np.clip(found, 0, 1))


def _number(value: float) -> float | None:
    return None if isnan(value) else round(float(value), 6)


def _points(found: Estimate, form: str) -> str:
    value, low, high = (format(100 * each, form) for each in found)
    return value if isnan(found.low) else f"{value} [{low}, {high}]"


def _labels(found: Estimate, budget: int) -> str:
    if isinf(found.value):
        return f"not reached in {budget}"
    value, low, high = (f"over {budget}" if isinf(each) else f"{each:.0f}" for each in found)
    return value if isnan(found.low) else f"{value} [{low}, {high}]"
