"""Where the marks of a plot go. Positions are percentages, so text keeps its size at any width."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, groupby

#: The most labels that fit under a plot on a phone.
_LABELS = 4

#: One for each span of time. None where there was nothing to measure.
Values = Sequence[float | None]


@dataclass(frozen=True)
class Series:
    #: SVG path data in a box of 100 by 100.
    path: str
    #: For a line, its points that have no neighbour to be joined to.
    dots: str = ""


@dataclass(frozen=True)
class Plot:
    bars: bool
    series: list[Series]
    #: Each gridline's distance from the top, and its value.
    levels: list[tuple[float, int]]
    #: Each label's distance from the left, and the number of its span.
    labels: list[tuple[float, int]]


def plot(series: Sequence[Values], bars: bool = False) -> Plot:
    """Bars or lines over an axis from zero. A line breaks where a value is missing."""
    size = len(series[0])
    highest = max((value or 0 for values in series for value in values), default=0)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if 4 * step >= highest)
    top = max(step, int(-(-highest // step)) * step)
    drawn = []
    for values in series:
        heights = [None if value is None else 100 - 100 * value / top for value in values]
        drawn.append(Series(_bars(heights)) if bars else Series(*_line(heights)))
    every = -(-size // _LABELS)
    return Plot(
        bars,
        drawn,
        [(round(100 - 100 * level / top, 2), level) for level in range(0, top + 1, step)],
        [(round(100 * (index + 0.5) / size, 2), index) for index in range(0, size, every)],
    )


def _bars(heights: Values) -> str:
    width = 100 / len(heights)
    return "".join(
        f"M{(index + 0.1) * width:.2f} 100V{y:.2f}h{0.8 * width:.2f}V100z"
        for index, y in enumerate(heights)
        if y is not None and y < 100
    )


def _line(heights: Values) -> tuple[str, str]:
    width = 100 / len(heights)
    points = [
        None if y is None else f"{(index + 0.5) * width:.2f} {y:.2f}"
        for index, y in enumerate(heights)
    ]
    runs = [list(filter(None, run)) for known, run in groupby(points, bool) if known]
    lines = "".join(f"M{'L'.join(run)}" for run in runs if len(run) > 1)
    return lines, "".join(f"M{run[0]}h0" for run in runs if len(run) == 1)
