"""Our components of the Rasa pipeline. Rasa reads their annotations, so these must be real."""

from pathlib import Path
from typing import Any, Dict, List  # noqa: UP035

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from nlu.amended import open_reader
from nlu.grammar import Example, Span
from nlu.reader import Reader, train_reader

_Kind = DefaultV1Recipe.ComponentType


@DefaultV1Recipe.register([_Kind.INTENT_CLASSIFIER, _Kind.ENTITY_EXTRACTOR], is_trainable=True)
class SentenceReader(GraphComponent):
    """Finds the intent and the names in one pass over a frozen encoder's vectors."""

    def __init__(self, config: dict[str, Any], storage: ModelStorage, resource: Resource) -> None:
        self._config, self._storage, self._resource = config, storage, resource
        self._reader: Reader

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        # `cache` is where the frozen encoders are kept. `nlu.training` fetches them, and names it.
        return {"epochs": 6, "encoder_folder": None, "cache": None}

    @classmethod
    def create(
        cls,
        config: Dict[str, Any],  # noqa: UP006
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> "SentenceReader":
        return cls(config, model_storage, resource)

    @classmethod
    def load(
        cls,
        config: Dict[str, Any],  # noqa: UP006
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> "SentenceReader":
        component = cls(config, model_storage, resource)
        # Rasa deletes the folder once the model has loaded.
        with model_storage.read_from(resource) as folder:
            component._reader = open_reader(folder, Path(config["cache"]))
        return component

    def train(self, training_data: TrainingData) -> Resource:
        examples = [
            Example(
                message.get("text"),
                message.get("intent"),
                tuple(Span(e["entity"], e["start"], e["end"]) for e in message.get("entities", [])),
            )
            for message in training_data.intent_examples
        ]
        with self._storage.write_to(self._resource) as folder:
            train_reader(examples, folder, Path(self._config["cache"]), self._config["epochs"])
        return self._resource

    def process(self, messages: List[Message]) -> List[Message]:  # noqa: UP006
        for message in messages:
            expecting = (message.get("metadata") or {}).get("expecting", "nothing")
            reading, vectors = self._reader.read(message.get("text"), expecting)
            entities = [
                {"entity": m.role, "value": m.text, "start": m.start, "end": m.end}
                for m in reading.mentions
            ]
            intent = {"name": reading.intent, "confidence": reading.confidence}
            message.set("intent", intent, add_to_output=True)
            message.set("entities", entities, add_to_output=True)
            message.set("reading", reading, add_to_output=True)
            message.set("word_vectors", vectors)
        return messages
