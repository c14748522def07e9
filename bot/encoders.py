"""The preset's image encoder. Apart from `bot.models`, which imports Rasa."""

from pathlib import Path

from bot.config import Config
from bot.errors import TuteeError
from learner import PRESETS, Encoder, ModelUnavailable, load_encoder


def load_preset_encoder(config: Config) -> Encoder:
    folder = Path(config.model_folder).expanduser() if config.model_folder else None
    try:
        return load_encoder(PRESETS[config.preset].encoder, folder)
    except ModelUnavailable as error:
        raise TuteeError(str(error)) from error
