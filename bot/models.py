"""The trained models that an engine needs, fetched and trained on first use."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from bot.activities.catalogue import ACTIVITIES
from bot.config import Config
from bot.dialogue.rules import Rules
from bot.encoders import is_fetched, load_preset_encoder
from bot.errors import TuteeError
from learner import Encoder, models_folder
from nlu.fetching import EncodersUnavailable
from nlu.language import Language
from nlu.training import TrainingFailed, download_for, language_model

# A first run converts and trains side by side, on a machine with this much memory.
_ROOMY_BYTES = 7 * 10**9


@dataclass(frozen=True)
class Models:
    encoder: Encoder
    language: Language
    rules: Rules


def load_models(config: Config, wordless: bool = False) -> Models:
    """A `wordless` engine is given no sentences, and so is spared the wait for Rasa."""
    with _explained(), ThreadPoolExecutor(1) as beside:
        # A thread cannot be interrupted, so a mistyped folder and the download come before it.
        is_fetched(config)
        download_for(config.rasa, models_folder())
        archive = beside.submit(language_archive, config)
        if os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") < _ROOMY_BYTES:
            archive.result()
        encoder = load_preset_encoder(config)
        rules = Rules(ACTIVITIES, config.rasa, models_folder(), wordless)
        return Models(encoder, Language(archive.result(), lazy=wordless), rules)


def load_language(config: Config) -> Language:
    return Language(language_archive(config))


def language_archive(config: Config) -> Path:
    with _explained():
        return language_model(config.rasa, models_folder())


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (EncodersUnavailable, TrainingFailed) as error:
        raise TuteeError(str(error)) from error
    except OSError as error:
        raise TuteeError(
            f"Could not prepare the models in {models_folder()}: {error}. "
            "Free some space there, or set TUTEE_MODELS to a folder you can write to."
        ) from error
