"""Which code this is."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

_PACKAGES = ("bot", "learner", "media", "nlu", "policies")
_BEHAVIOUR = {".py", ".yml", ".npz", ".js", ".html", ".css"}


@cache
def code_version() -> str:
    """The release, and a digest that changes with any edit. It is fixed at the first call."""
    root, digest = Path(__file__).parents[1], hashlib.sha256()
    for package in _PACKAGES:
        for file in sorted((root / package).rglob("*")):
            if file.suffix in _BEHAVIOUR:
                digest.update(file.read_bytes())
    return f"{version('tutee')}+{digest.hexdigest()[:10]}"
