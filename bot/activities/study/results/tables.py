"""Tables of plain text, how numbers are written in them, and their LaTeX."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from statistics import fmean, stdev

from bot.activities.study.results.statistics import Estimate
from bot.messages import printable

#: In a cell that cannot be computed, or that the paper does not give.
NOTHING = "–"
LATEX_PREAMBLE = (
    "% Tables written by tutee study report.\n"
    "% They need \\usepackage{booktabs} and \\usepackage{graphicx}.\n"
)

_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    # After a line break, LaTeX would take these as its options.
    | {character: f"{{{character}}}" for character in "[]*"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "±": r"$\pm$",
        "−": "$-$",
        "–": "--",
        "“": "``",
        "”": "''",
    }
)


@dataclass(frozen=True)
class Table:
    #: Its anchor in the page, and its label in LaTeX.
    key: str
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    #: How many columns at the left hold words.
    stubs: int = 1
    #: The columns that quote published values.
    quoted: Collection[int] = ()

    def latex(self) -> str:
        def line(cells: Sequence[str]) -> str:
            return " & ".join(map(_latex, cells)) + r" \\"

        columns = "l" * self.stubs + "r" * (len(self.header) - self.stubs)
        lines = [
            r"\begin{table}",
            r"\centering",
            rf"\caption{{{_latex(self.caption)}}}",
            rf"\label{{tab:{self.key}}}",
            # Shrunk only if it is wider than the column.
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{columns}}}",
            r"\toprule",
            line(self.header),
            r"\midrule",
            *map(line, self.rows),
            r"\bottomrule",
            r"\end{tabular}}",
            *([rf"\par\smallskip{{\footnotesize {_latex(self.note)}\par}}"] if self.note else []),
            r"\end{table}",
        ]
        return "\n".join(lines) + "\n"


def number(value: float, digits: int = 2) -> str:
    """Halves round up, as they do by hand."""
    step = Decimal(1).scaleb(-digits)
    exact = Decimal(f"{value:.9f}")
    rounded = exact.quantize(step, ROUND_HALF_UP) if abs(value) < 1e15 else exact
    return f"{rounded or abs(rounded):.{digits}f}".replace("-", "−")


def percent(count: float, total: float = 1) -> str:
    return f"{number(100 * count / total, 1)}%" if total else NOTHING


def count_of(count: int, total: int) -> str:
    return f"{percent(count, total)} ({count})" if total else NOTHING


def spread(values: Collection[float], share: bool = False) -> str:
    """The mean ± the sample's standard deviation."""
    if not values:
        return NOTHING
    parts = [fmean(values), *([stdev(values)] if len(values) > 1 else [])]
    return " ± ".join(_scaled(part, share) for part in parts) + "%" * share


def estimate(found: Estimate | None, share: bool = False) -> str:
    """A share is written in percentage points."""
    if found is None:
        return NOTHING
    ends = ", ".join(_scaled(end, share) for end in found.interval or ())
    return _scaled(found.value, share) + (f" [{ends}]" if ends else "")


def p_value(p: float | None) -> str:
    if p is None:
        return NOTHING
    return "< 0.001" if p < 0.001 else number(p, 3)


def _scaled(value: float, share: bool) -> str:
    return number(100 * value, 1) if share else number(value)


def _latex(text: str) -> str:
    return printable(" ".join(text.split())).translate(_LATEX)
