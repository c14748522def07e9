"""The truth: one SQLite file. Each module holds the queries for a few of its tables."""

import sys
import threading
from importlib import import_module


def _import_sqlite_utils_alone() -> None:
    """Where it finds numpy and pandas it imports them, which would be most of a command's time."""
    # Another thread might ask for them in earnest meanwhile.
    hidden = {"numpy", "pandas"} - set(sys.modules) if threading.active_count() == 1 else set()
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import_module("sqlite_utils")
    finally:
        for name in hidden:
            del sys.modules[name]


_import_sqlite_utils_alone()

from bot.store.database import Store  # noqa: E402

__all__ = ["Store"]
