"""A picture of what a student took each class for."""

import textwrap
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from media.photo import to_jpeg

_CELL, _NAMES, _HEAD, _MARGIN = 72, 300, 110, 24
_INK, _SOFT, _EMPTY = "#16181d", "#5b616b", "#f2f0ea"
# Blue and orange stay apart for colour-blind eyes.
_RIGHT, _WRONG = "#1f5fa8", "#b8480f"


def confusion_chart(names: Sequence[str], counts: Sequence[Sequence[int]]) -> bytes:
    """A row for each true class, a column for each answer, and a last one for "no idea"."""
    left, font, small = _MARGIN + _NAMES, ImageFont.load_default(32), ImageFont.load_default(27)
    width, height = left + _CELL * (len(names) + 1) + _MARGIN, _HEAD + _CELL * len(names) + 64
    chart = Image.new("RGB", (width, height), "white")
    pen = ImageDraw.Draw(chart)
    pen.text((_MARGIN, _HEAD - 24), "It was", _SOFT, small, "lm")
    pen.text((left + 4, 36), "You said", _SOFT, small, "lm")
    pen.text((width - _MARGIN, height - 32), "? is no idea", _SOFT, small, "rm")
    for column, label in enumerate([*map(str, range(1, len(names) + 1)), "?"]):
        pen.text((left + (column + 0.5) * _CELL, _HEAD - 24), label, _INK, font, "mm")
    for row, (name, answers) in enumerate(zip(names, counts, strict=True)):
        top = _HEAD + row * _CELL
        pen.text((_MARGIN, top + _CELL / 2), str(row + 1), _INK, font, "lm")
        lines = "\n".join(textwrap.wrap(name, 18, max_lines=2, placeholder="..."))
        pen.text((_MARGIN + 44, top + _CELL / 2), lines, _INK, small, "lm")
        for column, count in enumerate(answers):
            x = left + column * _CELL
            colour = _EMPTY if not count else _RIGHT if row == column else _WRONG
            pen.rounded_rectangle((x + 3, top + 3, x + _CELL - 3, top + _CELL - 3), 8, colour)
            if count:
                pen.text((x + _CELL / 2, top + _CELL / 2), str(count), "white", font, "mm")
    return to_jpeg(chart)
