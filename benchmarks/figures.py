"""The figures in the docs: small PNGs in docs/figures."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from bot.plotting import styled
from policies.comparison import band

FIGURES = Path(__file__).resolve().parents[1] / "docs" / "figures"


@contextmanager
def panels(name: str, titles: Sequence[str], columns: int = 3) -> Iterator[list[Axes]]:
    """A panel to draw on for each title. Afterwards they are saved as docs/figures/NAME.png."""
    columns = min(columns, len(titles))
    rows = -(-len(titles) // columns)
    with styled(name):
        figure = Figure((max(3.4 * columns, 5), 3 * rows), dpi=100, constrained_layout=True)
        canvas = FigureCanvasAgg(figure)
        yield [
            figure.add_subplot(rows, columns, at, title=title) for at, title in enumerate(titles, 1)
        ]
        canvas.draw()
    FIGURES.mkdir(exist_ok=True)
    image = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    image.quantize(128, Image.Quantize.FASTOCTREE).save(FIGURES / f"{name}.png", optimize=True)


def draw_curves(
    name: str,
    curves: Mapping[str, Mapping[str, np.ndarray]],
    x: np.ndarray | None = None,
    x_label: str = "Labels",
    y_label: str = "Accuracy (%)",
    columns: int = 3,
) -> None:
    """Draw `curves[panel][line]`, each (runs, points), as its mean within a 95% band.

    `x` is shared by all lines, and by default counts from 1. A line keeps its colour in all panels.
    """
    labels = list(dict.fromkeys(label for lines in curves.values() for label in lines))
    with panels(name, list(curves), columns) as drawn:
        for axes, lines in zip(drawn, curves.values(), strict=True):
            for label, runs in lines.items():
                (mean, low, high), colour = band(runs), f"C{labels.index(label)}"
                along = np.arange(1, len(mean) + 1) if x is None else x
                axes.plot(along, mean, color=colour, label=label, linewidth=1.3)
                axes.fill_between(along, low, high, fc=colour, alpha=0.15)
            axes.set(xlabel=x_label, ylabel=y_label)
            if axes is drawn[0] or list(lines) != list(next(iter(curves.values()))):
                axes.legend(fontsize=8)
