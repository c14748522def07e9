"""The preset's image encoder. Apart from `bot.models`, which imports Rasa."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from bot.config import Config
from bot.errors import TuteeError
from learner import PRESETS, Encoder, ModelUnavailable, load_encoder
from learner.models import is_converted

T = TypeVar("T")


def load_preset_encoder(config: Config, preset: str | None = None) -> Encoder:
    """The encoder of `preset`, or else of the configured one."""
    if preset and preset != config.preset:
        config = replace(config, preset=preset, model_folder=None)
    return _for_preset(load_encoder, config)


def is_fetched(config: Config) -> bool:
    return _for_preset(is_converted, config)


def _for_preset(job: Callable[[str, Path | None], T], config: Config) -> T:
    folder = Path(config.model_folder).expanduser() if config.model_folder else None
    try:
        return job(PRESETS[config.preset].encoder, folder)
    except ModelUnavailable as error:
        raise TuteeError(str(error)) from error
