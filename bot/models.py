"""The trained models that an engine needs, fetched and trained on first use."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from bot.activities.catalogue import ACTIVITIES
from bot.config import Config
from bot.dialogue.rules import Rules
from bot.encoders import load_preset_encoder
from bot.errors import TuteeError
from learner import Encoder, ModelUnavailable, models_folder
from nlu.language import Language
from nlu.training import TrainingFailed, language_model


@dataclass(frozen=True)
class Models:
    encoder: Encoder
    language: Language
    rules: Rules


def load_models(config: Config) -> Models:
    encoder = load_preset_encoder(config)
    language = load_language(config)
    with _explained():
        return Models(encoder, language, Rules(ACTIVITIES, config.rasa, models_folder()))


def load_language(config: Config) -> Language:
    return Language(language_archive(config))


def language_archive(config: Config) -> Path:
    with _explained():
        return language_model(config.rasa, models_folder())


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (ModelUnavailable, TrainingFailed) as error:
        raise TuteeError(str(error)) from error
