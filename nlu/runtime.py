"""Rasa in our process: quiet, sending no telemetry and writing nothing outside our folders."""

import asyncio
import gc
import logging
import os
import sys
import threading
import warnings
import weakref
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

_loops = threading.local()


def tame_rasa() -> None:
    """Call before anything imports Rasa."""
    os.environ["RASA_TELEMETRY_ENABLED"] = "false"
    os.environ["RASA_MAX_CACHE_SIZE"] = "0"
    os.environ.setdefault("KERAS_HOME", os.devnull)  # Or it makes ~/.keras.
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    os.environ.setdefault("SQLALCHEMY_SILENCE_UBER_WARNING", "1")
    # Rasa resets the warning filters, so its libraries' warnings are silenced as a log.
    logging.captureWarnings(True)
    # Rasa raises this for any domain that has a slot, and its own command filters it out likewise.
    warnings.filterwarnings("ignore", "Slot auto-fill has been removed", UserWarning)

    import structlog

    # Left alone, structlog prints every user's sentence to standard output.
    structlog.configure(
        wrapper_class=structlog.make_filtering_bound_logger(logging.ERROR),
        logger_factory=structlog.stdlib.LoggerFactory(),
        processors=[structlog.processors.KeyValueRenderer()],
    )
    for noisy in ("rasa", "rasa_sdk", "tensorflow", "matplotlib", "huggingface_hub"):
        logging.getLogger(noisy).setLevel(logging.ERROR)
    if sys.warnoptions in ([], ["ignore"]):
        logging.getLogger("py.warnings").setLevel(logging.ERROR)

    import rasa.constants

    rasa.constants.GLOBAL_USER_CONFIG_PATH = os.devnull


def load_processor(model: Path) -> Any:
    """The `MessageProcessor` of a trained model."""
    tame_rasa()
    with lasting() if "rasa.core.agent" not in sys.modules else nullcontext():
        from rasa.core.agent import Agent

    return Agent.load(os.fspath(model)).processor


@contextmanager
def lasting() -> Iterator[None]:
    """Imports make a million objects that never die. The collector need not see them."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def finish(call: Coroutine[Any, Any, T]) -> T:
    """Run one of Rasa's coroutines, which only compute, from a worker thread."""
    if not hasattr(_loops, "own"):
        _loops.own = _OwnLoop()
    return _loops.own.loop.run_until_complete(call)


class _OwnLoop:
    """Closes its loop, and the files that it holds, when its thread ends."""

    def __init__(self) -> None:
        self.loop = asyncio.new_event_loop()
        weakref.finalize(self, self.loop.close).atexit = False
