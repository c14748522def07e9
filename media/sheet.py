"""Several photos as one picture, numbered so that a person can say which they mean."""

import io
import math
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from media.photo import MAX_SIDE, to_jpeg

# Telegram scales a larger picture down to this.
WIDTH = 1280
_GAP = 8


def contact_sheet(jpegs: Sequence[bytes], numbers: Sequence[int] | None = None) -> bytes:
    """A grid of stored photos, numbered from 1 or with `numbers`. None of them is cropped."""
    if not jpegs:
        raise ValueError("A contact sheet needs at least one photo.")
    # A phone is taller than wide, so rows are cheaper than columns.
    columns = len(jpegs) if len(jpegs) < 3 else max(2, round(math.sqrt(len(jpegs))))
    rows = math.ceil(len(jpegs) / columns)
    cell = min(MAX_SIDE, (WIDTH - _GAP) // max(rows, columns) - _GAP)
    step = cell + _GAP
    sheet = Image.new("RGB", (columns * step + _GAP, rows * step + _GAP), "white")
    numbered = zip(jpegs, numbers or range(1, len(jpegs) + 1), strict=True)
    for place, (jpeg, number) in enumerate(numbered):
        row, column = divmod(place, columns)
        sheet.paste(_tile(jpeg, number, cell), (_GAP + column * step, _GAP + row * step))
    return to_jpeg(sheet)


def _tile(jpeg: bytes, number: int, cell: int) -> Image.Image:
    photo = Image.open(io.BytesIO(jpeg), formats=["JPEG"])
    photo.draft("RGB", (cell, cell))
    tile = Image.new("RGB", (cell, cell), "#e9e9e6")
    fitted = photo.resize([max(1, side * cell // max(photo.size)) for side in photo.size])
    tile.paste(fitted, ((cell - fitted.width) // 2, (cell - fitted.height) // 2))
    size = 24 + cell // 14
    font = ImageFont.load_default(size)
    width, height = font.getlength(str(number)) + size * 0.5, size * 1.2
    pen = ImageDraw.Draw(tile)
    pen.rectangle((0, 0, width + 2, height + 2), "white")
    pen.rectangle((0, 0, width, height), "#16181d")
    pen.text((width / 2, height / 2), str(number), "white", font, "mm", stroke_width=size / 50)
    return tile
