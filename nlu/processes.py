"""Heavy work goes in a new Python, which gives its memory back and keeps torch out of a server."""

import subprocess
import sys
from pathlib import Path

#: The file in which a process says why it failed.
REASON = "reason"


def command(module: str, call: str) -> list[str]:
    """Makes this call into a module of ours."""
    root = str(Path(__file__).parents[1])
    # The process is short-lived, and collecting garbage or unloading TensorFlow takes seconds.
    start = f"import gc, os, sys; gc.set_threshold(1_000_000); sys.path.insert(0, {root!r})"
    work = f"from nlu import {module}; {module}.{call}"
    return [sys.executable, "-c", f"{start}; {work}; os._exit(0)"]


def run_in(folder: Path, module: str, call: str, result: str) -> str | None:
    """Make the call in `folder`. If that leaves no file named `result`, returns why."""
    quiet = subprocess.DEVNULL
    subprocess.run(command(module, call), cwd=folder, stdin=quiet, stdout=quiet)
    if (folder / result).exists():
        return None
    reason = folder / REASON
    stopped = "the process was stopped, perhaps for want of memory"
    return (reason.read_text() if reason.exists() else "") or stopped


def announce(message: str) -> None:
    """In one write, so that the lines of work that goes on side by side stay whole."""
    print(message + "\n", end="", file=sys.stderr, flush=True)
