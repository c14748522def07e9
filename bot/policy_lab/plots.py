"""Learning curves with confidence bands."""

import io
from collections.abc import Mapping
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from bot.plotting import COLOURS, caption, legend_entry, styled
from policies.comparison import Marks, band

# Dashes serve a grey printer, and show a curve that lies on top of another.
DASHES = ("-", "--", "-.", ":", (0, (5, 1)))


def draw_curves(plot: Axes, marks: Marks, curves: Mapping[str, np.ndarray]) -> None:
    """Each name's mean and 95% band, in percent, from shares shaped (seeds, marks)."""
    for (name, runs), colour, dashes in zip(curves.items(), cycle(COLOURS), cycle(DASHES)):
        mean, low, high = band(100 * runs)
        style = {"color": colour, "linestyle": dashes, "label": legend_entry(name, 32)}
        plot.plot(marks, mean, marker="o" if len(marks) < 10 else "", markersize=3, **style)
        plot.fill_between(marks, low.clip(-100), high.clip(max=100), color=colour, alpha=0.15, lw=0)
    plot.set(xlabel="Labels", xlim=(0, None))
    plot.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    plot.grid(alpha=0.25, linewidth=0.5)


def pictures(
    title: str, marks: Marks, curves: Mapping[str, np.ndarray], baseline: str, target: float
) -> dict[str, bytes]:
    """By file type: the curves, beside their seed-by-seed differences from the baseline's."""
    with styled("curves"):
        panels = min(len(curves), 2)
        figure = Figure((5 * panels, 4), constrained_layout=True)
        figure.suptitle(
            "\n".join(caption(line, 65 * panels) for line in title.splitlines()), size=9
        )
        accuracy, *beside = figure.subplots(1, panels, squeeze=False)[0]
        draw_curves(accuracy, marks, curves)
        accuracy.axhline(100 * target, color="0.4", lw=0.7, label=f" target, {100 * target:g}%")
        accuracy.set(ylabel="Accuracy on held-out items (%)", ylim=(0, 101))
        accuracy.legend(loc="best")
        for plot in beside:
            draw_curves(plot, marks, {name: c - curves[baseline] for name, c in curves.items()})
            plot.set_ylabel(f"Points above {caption(baseline, 32)}")
        files = {"png": io.BytesIO(), "svg": io.BytesIO()}
        for kind, file in files.items():
            figure.savefig(file, format=kind, dpi=150, metadata={"Date": None})
    return {kind: file.getvalue() for kind, file in files.items()}
