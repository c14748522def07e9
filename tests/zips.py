"""Zips and folders for tests, given as {path: contents}."""

import io
import zipfile

from tests.transcripts import picture


def _contents(value):
    return picture(value) if isinstance(value, str) else value


def zipped(files, method=zipfile.ZIP_DEFLATED):
    """Contents are bytes, or the name of a drawn picture such as "cube1"."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for path, value in files.items():
            archive.writestr(path, _contents(value))
    return buffer.getvalue()


def folder_of(root, files):
    for path, value in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(_contents(value))
    return root


def listing(data):
    return sorted(zipfile.ZipFile(io.BytesIO(data)).namelist())
