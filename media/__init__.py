"""Bytes to a clean photo; galleries; numbered contact sheets."""

from media.decode import MAX_BYTES, TOO_MANY_BYTES
from media.drawn import BLOCKS, CLASSES, CREATURES, draw
from media.errors import (
    BrokenPhoto,
    GalleryError,
    GalleryExists,
    PhotoError,
    PhotoMissing,
    PhotoTooLarge,
    UnsupportedPhoto,
)
from media.folders import ClassFolders, Skipped, find_classes
from media.galleries import (
    BUILT_IN,
    Gallery,
    Installed,
    install_gallery,
    list_galleries,
    open_gallery,
    remove_gallery,
)
from media.photo import MAX_SIDE, Photo, read_photo, to_jpeg
from media.sheet import contact_sheet

__all__ = [
    "BLOCKS",
    "BUILT_IN",
    "CLASSES",
    "CREATURES",
    "MAX_BYTES",
    "MAX_SIDE",
    "TOO_MANY_BYTES",
    "BrokenPhoto",
    "ClassFolders",
    "Gallery",
    "GalleryError",
    "GalleryExists",
    "Installed",
    "Photo",
    "PhotoError",
    "PhotoMissing",
    "PhotoTooLarge",
    "Skipped",
    "UnsupportedPhoto",
    "contact_sheet",
    "draw",
    "find_classes",
    "install_gallery",
    "list_galleries",
    "open_gallery",
    "read_photo",
    "remove_gallery",
    "to_jpeg",
]
