"""Bytes to a clean photo; galleries; collections as zips; numbered contact sheets."""

from media.collection import About, Collection, Item, Source, check_limits, open_collection
from media.decode import MAX_BYTES, TOO_MANY_BYTES
from media.drawn import BLOCKS, CLASSES, CREATURES, draw
from media.errors import (
    BrokenPhoto,
    CollectionError,
    GalleryError,
    GalleryExists,
    PhotoError,
    PhotoMissing,
    PhotoTooLarge,
    UnsupportedPhoto,
)
from media.export import split, write_zip
from media.folders import ClassFolders, Skipped, find_classes, find_photos
from media.galleries import (
    BUILT_IN,
    Gallery,
    Installed,
    check_gallery,
    install_gallery,
    list_galleries,
    open_gallery,
    remove_gallery,
)
from media.manifest import Fact
from media.names import readable
from media.parallel import Progress, no_progress, work_through
from media.photo import MAX_SIDE, Photo, read_photo, to_jpeg
from media.sheet import contact_sheet
from media.zips import MAX_ENTRIES, MAX_ZIP_BYTES, ZIP_TOO_LARGE

__all__ = [
    "BLOCKS",
    "BUILT_IN",
    "CLASSES",
    "CREATURES",
    "MAX_BYTES",
    "MAX_ENTRIES",
    "MAX_SIDE",
    "MAX_ZIP_BYTES",
    "TOO_MANY_BYTES",
    "ZIP_TOO_LARGE",
    "About",
    "BrokenPhoto",
    "ClassFolders",
    "Collection",
    "CollectionError",
    "Fact",
    "Gallery",
    "GalleryError",
    "GalleryExists",
    "Installed",
    "Item",
    "Photo",
    "PhotoError",
    "PhotoMissing",
    "PhotoTooLarge",
    "Progress",
    "Skipped",
    "Source",
    "UnsupportedPhoto",
    "check_gallery",
    "check_limits",
    "contact_sheet",
    "draw",
    "find_classes",
    "find_photos",
    "install_gallery",
    "list_galleries",
    "no_progress",
    "open_collection",
    "open_gallery",
    "read_photo",
    "readable",
    "remove_gallery",
    "split",
    "to_jpeg",
    "work_through",
    "write_zip",
]
