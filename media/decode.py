"""Opening a file as an image: the formats, the limits and the refusals."""

import io
import stat
from pathlib import Path

import pillow_heif
from PIL import Image, ImageFile, JpegImagePlugin

from media.errors import BrokenPhoto, PhotoMissing, PhotoTooLarge, UnsupportedPhoto

MAX_BYTES = 100 * 2**20
MAX_JPEG_PIXELS = 250_000_000
MAX_PIXELS = 64_000_000

SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".gif", ".bmp", ".tif", ".tiff"}
    | {".heic", ".heif", ".hif", ".avif"}
)
TOO_MANY_BYTES = f"That file is too large: the limit is {MAX_BYTES // 2**20} MB."
DAMAGED = "That photo is damaged or was cut short, so I can't read it."

# Pillow knows dozens more, some little tested and one that runs Ghostscript.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF", "BMP", "TIFF")

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
Image.init()


def read_bytes(source: bytes | Path) -> bytes:
    data = _read_file(source) if isinstance(source, Path) else source
    if len(data) > MAX_BYTES:
        raise PhotoTooLarge(TOO_MANY_BYTES)
    if not data:
        raise BrokenPhoto("That file is empty.")
    return data


def open_image(file: io.BytesIO) -> ImageFile.ImageFile:
    """Read the header and check the size. No pixel is decoded yet."""
    image = _identify(file)
    limit = MAX_JPEG_PIXELS if image.format == "JPEG" else MAX_PIXELS
    if image.width * image.height > limit:
        raise _too_many_pixels(f" ({image.width} × {image.height} pixels)")
    return image


def _read_file(path: Path) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise PhotoMissing("That is a folder, not a photo.")
        # Reading a pipe or a device might never end.
        if not stat.S_ISREG(status.st_mode):
            raise PhotoMissing("That is not an ordinary file.")
        if status.st_size > MAX_BYTES:
            raise PhotoTooLarge(TOO_MANY_BYTES)
        return path.read_bytes()
    except (FileNotFoundError, ValueError) as error:
        raise PhotoMissing("I can't find that file: it does not exist.") from error
    except OSError as error:
        raise PhotoMissing(f"I can't open that file: {error.strerror}.") from error


def _identify(file: io.BytesIO) -> ImageFile.ImageFile:
    # Not Image.open: it has one pixel limit for the whole process, below that of our JPEGs,
    # and it gives the same error for a damaged photo as for a spreadsheet.
    prefix = file.read(16)
    failure: Exception | None = None
    for name in _FORMATS:
        factory, accepts = Image.OPEN[name]
        if accepts is None or accepts(prefix) is not True:
            continue
        if name == "JPEG":
            # The registered factory would turn a phone's JPEG with a depth map into an MPO.
            factory = JpegImagePlugin.JpegImageFile
        try:
            file.seek(0)
            return factory(file, "")
        except Image.DecompressionBombError as error:
            raise _too_many_pixels("") from error
        except Exception as error:  # AVIF and HEIC can begin alike, so try the next.
            failure = error
    if failure is not None:
        raise BrokenPhoto(DAMAGED) from failure
    raise UnsupportedPhoto(
        "That file is not a photo I can read. Send a JPEG, PNG, HEIC, AVIF, WebP, GIF, TIFF or BMP."
    )


def _too_many_pixels(size: str) -> PhotoTooLarge:
    return PhotoTooLarge(
        f"That photo is too large{size}: the limit is {MAX_JPEG_PIXELS // 10**6} megapixels"
        f" for a JPEG and {MAX_PIXELS // 10**6} for other formats."
    )
