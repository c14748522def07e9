"""From a command's options to a running engine."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from bot.config import Config, load_config
from bot.errors import TuteeError

if TYPE_CHECKING:
    from bot.engine import Engine


def load_with_preset(data: Path | None, file: Path | None, preset: str | None) -> Config:
    """The settings of a command that encodes photos without an engine, which would check them."""
    config = load_config(data, file, preset=preset)
    _check_preset(config)
    return config


def check_names(config: Config) -> None:
    """Refuse a mistyped preset or policy before anything slow happens."""
    from bot.asking_policies import resolve_policy

    _check_preset(config)
    resolve_policy(config.policy)


def _check_preset(config: Config) -> None:
    from learner import PRESETS

    if config.preset not in PRESETS:
        raise TuteeError(f"There is no preset {config.preset!r}. Choose from {', '.join(PRESETS)}.")


@contextmanager
def running_engine(config: Config, wordless: bool = False) -> Iterator["Engine"]:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    logging.getLogger("bot").setLevel(logging.INFO)
    check_names(config)

    from bot.store.database import refuse_newer

    refuse_newer(config.database)  # Before the wait for the models.

    from nlu.runtime import lasting

    with lasting():
        from bot.engine import Engine
        from bot.models import load_models

    with closing(Engine(config, load_models(config, wordless))) as engine:
        yield engine
