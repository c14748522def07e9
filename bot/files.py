"""Reading and writing the files that a command is given, with errors that say what to do."""

import errno
import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import IO

from bot.errors import TuteeError

_NOT_A_FILE = "Name a file, not a folder."
_NOT_A_FOLDER = "A file stands where its folder should be. Choose another place."
_ELSEWHERE = "Choose a place that you may write to."
_FULL = "Free some space, or choose another disk."
_TO_READ = {
    errno.ENOENT: "Check its name and its folder.",
    errno.ENOTDIR: "Check its name and its folder.",
    errno.EISDIR: _NOT_A_FILE,
    errno.EACCES: "Run Tutee as a user who may read it.",
}
_TO_WRITE = {
    errno.ENOENT: "Make its folder first, or choose another.",
    errno.EISDIR: _NOT_A_FILE,
    errno.ENOTDIR: _NOT_A_FOLDER,
    errno.EEXIST: _NOT_A_FOLDER,  # From making the folder.
    errno.EACCES: _ELSEWHERE,
    errno.EPERM: _ELSEWHERE,
    errno.EROFS: _ELSEWHERE,
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
}


def read_start(path: Path, most: int) -> bytes:
    """Up to one byte more than `most`, so that the caller can tell a file that is too large."""
    with reading(path), path.open("rb") as file:
        return file.read(most + 1)


def reading(path: Path) -> AbstractContextManager[None]:
    """Within this, a failure of the disk is a `TuteeError` about `path`."""
    return _explained(f"read {path}", _TO_READ)


def writing(path: Path | str) -> AbstractContextManager[None]:
    """The same as `reading`, with the remedies that suit a write."""
    return _explained(f"write {path}", _TO_WRITE)


def check_writable(folder: Path) -> None:
    """Before slow work, whose results would otherwise be lost. It makes nothing that stays."""
    with writing(folder):
        nearest = next(each for each in (folder, *folder.parents) if each.exists())
        tempfile.TemporaryFile(dir=nearest).close()


@contextmanager
def new_file(path: Path, sync: bool = True) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that appears complete or not at all.

    Without `sync` a power cut may damage it, which is worth the speed for a cache.
    """
    with tempfile.TemporaryDirectory(prefix=".", dir=path.parent) as scratch:
        Path(scratch, "new").touch(mode=0o600)
        with Path(scratch, "new").open("wb") as file:
            yield file
            if sync:
                file.flush()
                os.fsync(file.fileno())
        Path(scratch, "new").replace(path)


@contextmanager
def _explained(what: str, remedies: Mapping[int, str]) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # As after `| head`, which Typer ends quietly.
    except OSError as error:
        remedy = remedies.get(error.errno or 0, "")
        raise TuteeError(f"Cannot {what}: {error.strerror or error}. {remedy}".rstrip()) from error
