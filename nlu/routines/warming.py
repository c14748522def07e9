"""Compiling the patterns takes about a second, so it is done once and kept on disk."""

import pickle
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import regex

from nlu.routines import wording
from nlu.routines.edits import edit
from nlu.routines.parser import build

# Between them they reach nearly every pattern, in the form in which it is used.
_SAMPLES = (
    "drill means quiz me three times and then tell me my score",
    "to lock up shut the gate, if it is a weed say hi otherwise bolt the door while humming",
    "whenever you see my fern remind me to water it",
    "for each thing you know show it, then press the button to print a page",
    "ask for a photo, repeat that until it is done. thanks, call it sorting",
)


@cache
def warm_up(folder: Path) -> None:
    """`folder` holds models, and is trusted as they are. Without it, this is only slower."""
    # A pickled pattern is the engine's own code, which may differ between its versions.
    file = folder / f"routine-patterns-{regex.__version__}.pickle"
    kept = {}
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        kept = pickle.loads(file.read_bytes())
    wording.compiled.update(kept)
    for sample in _SAMPLES:
        edit(build(sample, []), "no edit")
    if wording.compiled.keys() - kept.keys():
        with suppress(OSError), tempfile.TemporaryDirectory(dir=folder) as work:
            whole = Path(work, file.name)
            whole.write_bytes(pickle.dumps(dict(wording.compiled)))
            whole.replace(file)


def is_warm() -> bool:
    return bool(warm_up.cache_info().currsize)
