"""The installed `tutee` command: what must be settled before any library is imported."""

import os
import sys
from importlib.util import cache_from_source, find_spec
from pathlib import Path

import platformdirs


def main() -> None:
    # uv ignores the upper bound in `requires-python`, and installs on 3.11 without a word.
    if sys.version_info[:2] != (3, 10):
        sys.exit(
            "tutee: Tutee needs Python 3.10, as Rasa runs on nothing newer, but it is installed"
            f" for Python {sys.version_info[0]}.{sys.version_info[1]}."
            " Install it again, giving uv the option --python 3.10."
        )
    if not (sys.pycache_prefix or _is_compiled()):
        _keep_bytecode_in(platformdirs.user_cache_path("tutee") / "bytecode")

    from bot import cli

    cli.main()


def _is_compiled() -> bool:
    """Whether the installer compiled bytecode. Nothing else would compile this file of Rasa's."""
    rasa = find_spec("rasa")
    assert rasa and rasa.origin
    return Path(cache_from_source(str(Path(rasa.origin).with_name("__main__.py")))).exists()


def _keep_bytecode_in(folder: Path) -> None:
    """Python would write it into the install or, if that is read-only, compile at every start."""
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
    except OSError:
        return
    # The variable is for the processes that convert and train.
    sys.pycache_prefix = os.environ["PYTHONPYCACHEPREFIX"] = str(folder)
