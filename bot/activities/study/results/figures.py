"""Plots as SVG, to stand inside a page."""

import io
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import cycle

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from bot.activities.study.design import Question
from bot.activities.study.results import statistics
from bot.plotting import COLOURS, caption, legend_entry, styled

WIDTH = 7.2
# They serve a grey printer.
MARKERS = "os^Dv"
_INK, _MARK = "#1c2328", "#9c2232"
_INKED = ("text.color", "axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color")
#: The page's name for each colour that differs in the dark. Blue alone is too dim there.
_THEMED = {_INK: "ink", _MARK: "bad", COLOURS[0]: "blue"}
_PAINT = re.compile(rf"(fill|stroke): ({'|'.join(_THEMED)})")

#: By arm, then by x: each participant's share.
Series = Mapping[str, Mapping[int, Sequence[float]]]


def learning_curves(panels: Mapping[str, Series], marked: int, mark: str) -> str:
    """Means with their bands, over a strip that gives each point's n."""
    arms = list(next(iter(panels.values())))
    strip = 0.2 * len(arms)
    with _figure("curves", 3.2 + strip, mark) as (figure, svg):
        shape = {"height_ratios": [2.4, strip]}
        axes = figure.subplots(2, len(panels), sharex=True, sharey="row", gridspec_kw=shape)
        for (plot, counts), (title, series) in zip(axes.T, panels.items(), strict=True):
            for row, (arm, colour, marker) in enumerate(zip(arms, cycle(COLOURS), cycle(MARKERS))):
                _line(plot, series[arm], colour, marker)
                for x, values in series[arm].items():
                    n = str(len(values))
                    counts.text(x, row, n, color=colour, ha="center", va="center", size=7)
            if marked:
                plot.axvline(marked, color="0.5", linestyle=":", linewidth=1)
            plot.set(title=title, ylim=(0, 102), xlim=(0, None))
            counts.set(xlabel="Descriptions", ylim=(len(arms) - 0.4, -0.6))
            counts.set_yticks(range(len(arms)), [caption(f"n, {arm}", 24) for arm in arms])
            counts.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes[0, 0].set_ylabel("Accuracy on unseen photos (%)")
        names = [legend_entry(arm, 24) for arm in arms]
        axes[0, -1].legend(axes[0, -1].lines[: len(arms)], names, loc="lower right")
    return svg.getvalue()


def lesson(taught: Series, tested: Mapping[str, Collection[float]], mark: str) -> str:
    """Each arm's curve while being taught, beside its test scores."""
    with _figure("lesson", 3.3, mark) as (figure, svg):
        curves, test = figure.subplots(1, 2, sharey=True)
        for x, (arm, colour, marker) in enumerate(zip(taught, cycle(COLOURS), cycle(MARKERS))):
            # Many bands would hide the lines.
            _line(curves, taught[arm], colour, marker, band=len(taught) <= 2)
            if scores := sorted(tested[arm]):
                beside = x + np.linspace(-0.25, 0.25, len(scores) + 2)[1:-1]
                test.plot(beside, 100 * np.array(scores), ".", color=colour, alpha=0.3)
                mean = statistics.mean_share(scores)
                test.plot([x, x], 100 * np.array(mean.interval or [mean.value] * 2), color=colour)
                test.plot(x, 100 * mean.value, marker, color=colour)
        names = [legend_entry(arm, 14) for arm in taught]
        curves.legend(curves.lines, names, ncol=2, loc="best")
        curves.set(title="While being taught", xlabel="Teaching photos", ylim=(0, 102))
        curves.set_ylabel("Right answers (%)")
        curves.xaxis.set_major_locator(MaxNLocator(integer=True))
        test.set(title="In the test", xlim=(-0.5, len(names) - 0.5))
        test.set_xticks(range(len(names)), names, rotation=30, ha="right")
    return svg.getvalue()


def likert(items: Sequence[tuple[Question, Mapping[str, Collection[float]]]], mark: str) -> str:
    """For each question, a bar an arm, centred on the middle of the scale."""
    height = sum(0.62 + 0.25 * len(given) for _, given in items) + 0.6
    with _figure("likert", height, mark) as (figure, svg):
        axes = figure.subplots(len(items), sharex=True, squeeze=False)[:, 0]
        for plot, (question, given) in zip(axes, items, strict=True):
            _bars(plot, question, given)
        ticks = range(-100, 101, 50)
        axes[-1].set_xticks(ticks, [f"{abs(tick)}%" for tick in ticks])
        axes[-1].set(xlim=(-101, 101), xlabel="Answers below and above the middle of the scale")
    return svg.getvalue()


def _line(
    plot: Axes, points: Mapping[int, Sequence[float]], colour: str, marker: str, band: bool = True
) -> None:
    means = [statistics.mean_share(values) for values in points.values()]
    centres = [100 * each.value for each in means]
    plot.plot(list(points), centres, color=colour, marker=marker, markersize=4)
    ends = np.array([each.interval or (each.value,) * 2 for each in means]).reshape(-1, 2)
    several = [len(values) > 1 for values in points.values()]
    if band and any(several):
        low, high = 100 * ends.T
        plot.fill_between(list(points), low, high, several, color=colour, alpha=0.15, linewidth=0)


def _bars(plot: Axes, question: Question, given: Mapping[str, Collection[float]]) -> None:
    points = np.arange(1, question.points + 1)
    shades = np.linspace(0.15, 0.85, len(points))
    for row, values in enumerate(given.values()):
        counts = np.array([sum(value == point for value in values) for point in points])
        widths = 100 * counts / max(len(values), 1)
        below = widths @ (1 - np.sign(points - points.mean())) / 2
        starts = widths.cumsum() - widths - below
        colours = matplotlib.colormaps["PuOr"](shades)
        plot.barh(row, widths, 0.8, starts, color=colours, edgecolor="0.4", linewidth=0.4)
        for point, start, width, shade in zip(points, starts, widths, shades, strict=True):
            if width >= 4:
                ink = "white" if abs(shade - 0.5) > 0.3 else "black"
                plot.text(
                    start + width / 2, row, point, color=ink, ha="center", va="center", size=8
                )
    names = [f"{caption(arm, 24)} (n = {len(values)})" for arm, values in given.items()]
    plot.set_yticks(range(len(given)), names)
    plot.set_ylim(len(given) - 0.5, -0.5)
    plot.axvline(0, color="0.4", linewidth=0.6, zorder=0)
    ends = f"1: {question.low or 'lowest'}; {question.points}: {question.high or 'highest'}"
    plot.set_title(f"{caption(question.text, 90)}\n{caption(ends, 90)}", loc="left")


@contextmanager
def _figure(name: str, height: float, mark: str) -> Iterator[tuple[Figure, io.StringIO]]:
    """The text is filled in on leaving."""
    with styled(name), matplotlib.rc_context(dict.fromkeys(_INKED, _INK)):
        figure = Figure((WIDTH, height), constrained_layout=True)
        svg, whole = io.StringIO(), io.StringIO()
        if mark:
            figure.suptitle(mark, x=0.99, ha="right", color=_MARK, weight="bold", size=9)
        yield figure, svg
        unsaid = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(whole, format="svg", metadata=unsaid, transparent=True)
        drawn = whole.getvalue()[whole.getvalue().index("<svg") :]
        svg.write(_PAINT.sub(lambda p: f"{p[1]}: var(--{_THEMED[p[2]]}, {p[2]})", drawn))
