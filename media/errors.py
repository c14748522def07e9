"""Errors whose text is a short sentence for the person who brought the file."""


class PhotoError(Exception):
    """A file cannot be used as a photo."""


class PhotoMissing(PhotoError):
    """There is no file to read: a wrong path, a folder, or no permission."""


class PhotoTooLarge(PhotoError):
    """Too many bytes or pixels."""


class UnsupportedPhoto(PhotoError):
    """Not one of the formats that we read."""


class BrokenPhoto(PhotoError):
    """Empty, cut short or damaged."""


class GalleryError(Exception):
    """A folder or a name cannot be used for a gallery."""


class GalleryExists(GalleryError):
    """The name is taken. Ask to replace that gallery, or choose another."""


class CollectionError(Exception):
    """A zip or a folder cannot be used at all."""
