"""The two levels in the Rasa pipeline. Rasa reads their annotations, so these must be real.

Their weights ship with Tutee, so they add nothing to the time that a language model trains for.
Training only copies them into the model, so that a study which freezes it freezes them too.
"""

import shutil
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Dict, List  # noqa: UP035

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from nlu.efforts.levels import FEWEST_WORDS, WEIGHTS, Levels, first_level, overruled, word_vectors
from nlu.efforts.phrases import second_level
from nlu.encoder import SMALL, TextEncoder
from nlu.reader import shared_encoder
from nlu.words import split_words

_CLASSIFIER = DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER


class _Fitted(GraphComponent):
    def __init__(self, config: dict[str, Any], storage: ModelStorage, resource: Resource) -> None:
        self._config, self._storage, self._resource = config, storage, resource

    @classmethod
    def create(
        cls,
        config: Dict[str, Any],  # noqa: UP006
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> GraphComponent:
        return cls(config, model_storage, resource)


@DefaultV1Recipe.register(_CLASSIFIER, is_trainable=True)
class EffortClassifier(_Fitted):
    """The first level: a teaching effort, a sequence of commands, or neither."""

    @classmethod
    def load(
        cls,
        config: Dict[str, Any],  # noqa: UP006
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> GraphComponent:
        component = cls(config, model_storage, resource)
        # Rasa raises this for a model that holds no weights.
        with suppress(ValueError), model_storage.read_from(resource) as folder:
            component._levels = Levels(folder / WEIGHTS.name)
        return component

    def train(self, training_data: TrainingData) -> Resource:
        with self._storage.write_to(self._resource) as folder:
            shutil.copy(WEIGHTS, folder)
        return self._resource

    @cached_property
    def _levels(self) -> Levels:
        """The installed weights, for a model that was frozen before models held their own."""
        return Levels()

    @cached_property
    def _encoder(self) -> TextEncoder:
        # Not on creation, since a first training may not have fetched it yet.
        return shared_encoder(Path(self._config["cache"]) / SMALL)

    def process(self, messages: List[Message]) -> List[Message]:  # noqa: UP006
        for message in messages:
            words = split_words(message.get("text"))
            is_caption = (message.get("metadata") or {}).get("expecting") == "caption"
            if is_caption or len(words) < FEWEST_WORDS:
                continue
            vectors = word_vectors(words, self._encoder, message.get("word_vectors"))
            chances = self._levels.chances(vectors)
            kind = first_level(chances)
            message.set("effort_chances", (words, chances))
            effort = {"kind": kind, "confidence": chances.of(kind), "tags": []}
            message.set("effort", effort, add_to_output=True)
        return messages


@DefaultV1Recipe.register(_CLASSIFIER, is_trainable=False)
class EffortTagger(_Fitted):
    """The second level: declaration, specification or miscellaneous, and the two adaptations."""

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"overrule": True, "smooth": True}

    def process(self, messages: List[Message]) -> List[Message]:  # noqa: UP006
        for message in messages:
            if not (effort := message.get("effort")):
                continue
            words, chances = message.get("effort_chances")
            tags = second_level(words, chances.tags, self._config["smooth"])
            effort["tags"] = [(word.start, tag) for word, tag in zip(words, tags, strict=True)]
            kind = overruled(effort["kind"], chances, tags)
            if self._config["overrule"] and kind != effort["kind"]:
                # The decision is the tagger's now, and so is the confidence.
                effort |= {"kind": kind, "confidence": float(chances.tags.max(axis=1).mean())}
        return messages
