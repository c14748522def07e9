"""One look for every plot that matplotlib draws: a study's, a comparison's and the manual's."""

import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib

from bot.messages import printable

# Okabe and Ito's colours, which the colour-blind tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_STYLE = {
    "svg.fonttype": "none",
    "font.size": 9,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}


@contextmanager
def styled(name: str) -> Iterator[None]:
    """Make and save a figure within this. Its name keeps its SVG ids apart from other figures'."""
    with matplotlib.rc_context(_STYLE | {"svg.hashsalt": name}), warnings.catch_warnings():
        # A browser draws an SVG's text, with fonts of its own.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def caption(text: str, limit: int) -> str:
    """Between two dollar signs, matplotlib would read mathematics."""
    text = printable(" ".join(text.split()))
    short = text if len(text) <= limit else textwrap.wrap(text, limit - 1)[0] + "…"
    return short.replace("$", r"\$")


def legend_entry(name: str, limit: int) -> str:
    """The space keeps a name that starts with an underscore in the legend."""
    return f" {caption(name, limit)}"
