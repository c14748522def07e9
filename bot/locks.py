"""Who may use a data folder at once. The system frees a lock when its process dies."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.errors import TuteeError

_SERVER, _USERS, _PORT = "server.lock", "users.lock", "server.port"


@contextmanager
def serving(data: Path) -> Iterator[None]:
    refusal = f"Another Tutee is already serving {data}. Stop it, or choose another --data."
    with _lock(data / _SERVER, fcntl.LOCK_EX, refusal), using(data):
        yield


@contextmanager
def on_port(data: Path, port: int) -> Iterator[None]:
    """Tell other commands which port the server took, for the links that they print."""
    (data / _PORT).write_text(str(port))
    try:
        yield
    finally:
        (data / _PORT).unlink(missing_ok=True)


def address(data: Path, usual_port: int) -> str:
    """Where this data folder is being served, or else where it would be."""
    file = data / _PORT
    return f"http://127.0.0.1:{file.read_text() if file.exists() else usual_port}"


@contextmanager
def using(data: Path) -> Iterator[None]:
    refusal = f"A backup is being restored to {data}. Try again when that has finished."
    with _lock(data / _USERS, fcntl.LOCK_SH, refusal):
        yield


@contextmanager
def alone(data: Path) -> Iterator[None]:
    refusal = f"A running server or another command is using {data}. Stop it first."
    with _lock(data / _USERS, fcntl.LOCK_EX, refusal):
        yield


@contextmanager
def _lock(path: Path, mode: int, refusal: str) -> Iterator[None]:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    except OSError as error:
        raise TuteeError(
            f"Cannot use the data folder {path.parent}: {error.strerror}."
            " Give --data a folder that you may write to."
        ) from error
    try:
        try:
            fcntl.flock(file, mode | fcntl.LOCK_NB)
        except BlockingIOError:
            raise TuteeError(refusal) from None
        yield
    finally:
        os.close(file)
