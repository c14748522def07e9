"""What a file's name says: that it is a photo, litter, a photo's companion or part of a set."""

import re
import unicodedata
from pathlib import PurePosixPath

from media.decode import SUFFIXES

# What operating systems and archivers leave behind, besides names that start with a dot.
_LITTER = {"__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini", "@eadir", "icon\r"}
_LITTER |= {"$recycle.bin", "system volume information", "lost+found", "lost.dir"}
_DOCUMENTS = {"readme", "license", "licence", "copying"}
# A Live Photo's film, edits from Photos and Lightroom, Takeout's notes, Windows' download mark.
_COMPANIONS = {".mov", ".mp4", ".aae", ".xmp", ".json", ".identifier"}
_ARCHIVES = {".zip", ".rar", ".7z", ".tar", ".gz", ".tgz"}
_RAW = {".dng", ".cr2", ".cr3", ".nef", ".arw", ".raf", ".orf", ".rw2"}
# macOS leaves ".IMG_1.HEIC.icloud" in place of a file that it has not downloaded.
_PLACEHOLDER = ".icloud"

_PART = re.compile(
    r"(?<![a-z])(train(ing)?|test(ing)?|val(id(ation)?)?)(?![a-z])"
    # Google Drive and Takeout cut a large download into NAME-20240131T120000Z-001 and so on.
    r"|-\d{8}t\d{6}z(-\d+)+$"
)


def readable(name: str, compose: bool = True) -> str:
    """A file's name as text that can be stored and shown."""
    # macOS spells "é" as two characters, and old archives hold names that are not UTF-8.
    text = name.encode(errors="surrogateescape").decode(errors="replace")
    return unicodedata.normalize("NFC", text) if compose else text


def natural_order(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name


def is_litter(name: str) -> bool:
    return name.lower() in _LITTER or (name.startswith(".") and not name.endswith(_PLACEHOLDER))


def is_photo(name: str) -> bool:
    return _suffix(name) in SUFFIXES


def may_be_photo(name: str) -> bool:
    """Browsers and messengers save some photos with no extension."""
    return is_photo(name) or not (_suffix(name) or name.lower() in _DOCUMENTS)


def stem(name: str) -> str:
    """What IMG_1.HEIC shares with IMG_1.MOV and IMG_1.HEIC.json."""
    return name.partition(".")[0]


def is_companion(name: str, stems_of_photos: set[str]) -> bool:
    return _suffix(name) in _COMPANIONS and stem(name) in stems_of_photos


def remedy(name: str) -> str | None:
    """What to do about a file that holds or stands for a photo, but is none."""
    if name.endswith(_PLACEHOLDER):
        return "It is still in iCloud. Download it first."
    if _suffix(name) in _ARCHIVES:
        return "That is an archive, and I don't look inside. Unpack it first."
    if _suffix(name) in _RAW:
        return "That is a camera's raw file. Export it as a JPEG."
    return None


def are_parts_of_one_set(names: list[str]) -> bool:
    """As are "train" and "val", or "seg_train" and "seg_test"."""
    cut = [_PART.subn("", name.lower()) for name in names]
    return all(count for _, count in cut) and len({rest for rest, _ in cut}) == 1


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()
