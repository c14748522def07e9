"""The two levels in the Rasa pipeline. Rasa reads their annotations, so these must be real.

Their weights ship with Tutee, so they add nothing to the time that a language model trains for.
"""

from pathlib import Path
from typing import Any, Dict, List  # noqa: UP035

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.nlu.training_data.message import Message

from nlu.efforts.levels import FEWEST_WORDS, Levels, first_level, overruled, word_vectors
from nlu.efforts.phrases import second_level
from nlu.encoder import SMALL
from nlu.reader import shared_encoder
from nlu.words import split_words

_register = DefaultV1Recipe.register(
    DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=False
)


class _Fitted(GraphComponent):
    def __init__(self, config: dict[str, Any]) -> None:
        self._config = config

    @classmethod
    def create(
        cls,
        config: Dict[str, Any],  # noqa: UP006
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> GraphComponent:
        return cls(config)


@_register
class EffortClassifier(_Fitted):
    """The first level: a teaching effort, a sequence of commands, or neither."""

    def __init__(self, config: dict[str, Any]) -> None:
        self._levels = Levels()
        self._encoder = shared_encoder(Path(config["cache"]) / SMALL)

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


@_register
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
