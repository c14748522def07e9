"""Bytes to a clean photo: upright, sRGB, small, and without metadata."""

import hashlib
import io
import threading
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from PIL import ExifTags, Image, ImageFile

from media.colour import to_eight_bits, to_srgb
from media.decode import DAMAGED, open_image, read_bytes
from media.errors import BrokenPhoto

MAX_SIDE = 640
QUALITY = 88

# Past this many pixels in memory, decodes take turns, so that an album cannot exhaust it.
_LARGE = 4_000_000
_one_at_a_time = threading.Lock()

_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
# JPEG markers: the first table, the start of the compressed pixels, and the end.
_TABLES, _SCAN, _END = b"\xff\xdb", b"\xff\xda", b"\xff\xd9"
_SCAN_HEADER_BYTES = 14


@dataclass(frozen=True)
class Photo:
    #: Upright, in sRGB, and at most `MAX_SIDE` pixels each way.
    image: Image.Image
    #: What to store. It holds the pixels and nothing else.
    jpeg: bytes = field(repr=False)
    #: The same for the same picture whatever its metadata, and for `jpeg` read again.
    digest: str


def read_photo(source: bytes | Path) -> Photo:
    """Read a photo, or raise a `PhotoError` that says why not."""
    data = read_bytes(source)
    file = io.BytesIO(data)
    opened = open_image(file)
    # Opening a JPEG reads up to where its compressed pixels begin.
    pixels = file.tell() if opened.format == "JPEG" else None
    try:
        image = _clean(opened)
    except Exception as error:  # Decoders raise all sorts on bad data.
        raise BrokenPhoto(DAMAGED) from error
    jpeg = to_jpeg(image)
    if image is opened and pixels is not None:
        jpeg = _without_second_loss(data, pixels, jpeg)
    # A copy sheds the open file, and with it the metadata.
    image = image.copy()
    image.info = {}
    return Photo(image, jpeg, hashlib.sha256(jpeg).hexdigest())


def to_jpeg(image: Image.Image) -> bytes:
    """Encode an RGB image as we store it."""
    buffer = io.BytesIO()
    # Unless told otherwise, Pillow carries the original's comment over.
    image.save(buffer, "JPEG", quality=QUALITY, comment=b"")
    return buffer.getvalue()


def _clean(opened: ImageFile.ImageFile) -> Image.Image:
    full = opened.width * opened.height
    if opened.format == "JPEG":
        opened.draft(None, _fitted(opened.size))
    # A progressive JPEG is held whole while it is decoded, even at a reduced size.
    held = full if opened.info.get("progressive") else opened.width * opened.height
    with _one_at_a_time if held > _LARGE else nullcontext():
        opened.load()
        turn, profile = _turn(opened), opened.info.get("icc_profile")
        image = to_eight_bits(opened)
        if max(image.size) > MAX_SIDE:
            image = image.resize(_fitted(image.size), Image.Resampling.BICUBIC, reducing_gap=2)
            opened.close()
    image = to_srgb(image, profile)
    return image if turn is None else image.transpose(turn)


def _fitted(size: tuple[int, int]) -> tuple[int, int]:
    longest = max(*size, MAX_SIDE)
    return max(1, size[0] * MAX_SIDE // longest), max(1, size[1] * MAX_SIDE // longest)


def _turn(image: Image.Image) -> Image.Transpose | None:
    # ImageOps.exif_transpose also rewrites the EXIF block, which fails on many cameras' files.
    try:
        return _UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # Damaged metadata is no reason to refuse good pixels.
        return None


def _without_second_loss(original: bytes, pixels: int, encoded: bytes) -> bytes:
    """Keep the original's compressed pixels if it was encoded exactly as we encode.

    Encoding again changes a few pixels each time, so a stored photo that came back would
    count as a new one. Whatever precedes the tables or follows the end is left behind.
    """
    tables = encoded.index(_TABLES)
    header = encoded[tables : encoded.index(_SCAN) + _SCAN_HEADER_BYTES]
    end = original.find(_END, pixels)
    if end < 0 or not original.endswith(header, 0, pixels):
        return encoded
    return encoded[:tables] + header + original[pixels:end] + _END
