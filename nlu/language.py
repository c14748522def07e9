"""A trained Rasa language model, ready to read sentences."""

import re
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from nlu.efforts.levels import token_tags
from nlu.positions import shorten_lists
from nlu.reading import Mention, Reading
from nlu.runtime import finish, load_processor

_SENTENCE_END = re.compile(r"(?<=[^\d\s][.!?])\s+|\s*\n\s*")
_MOST_SENTENCES = 6
_CLEAR = 0.85
# Together these are one thought, and are read better as one: "No. It's a lime."
_ONE_THOUGHT = {"description", "confirmation", "rejection", "alias", "kind"}


class Language:
    def __init__(self, model: Path, lazy: bool = False) -> None:
        """If `lazy`, Rasa and the model are loaded only for the first sentence."""
        self.archive = model
        if not lazy:
            _ = self._processor

    @cached_property
    def _processor(self) -> Any:
        processor = load_processor(self.archive)
        # It is empty, and Rasa would build another for each sentence to find that out.
        processor.domain = None
        return processor

    def read_all(self, text: str, expecting: str = "nothing") -> list[Reading]:
        """One reading for each thing that a message does: "This is a mug. Show me a cup." """
        whole = self.read(text, expecting)
        if whole.effort == "teaching":
            return [as_routine(whole)]
        acts = self._acts(whole, text)
        if whole.effort == "commands" and len(acts) == 1:
            return [as_routine(whole)]
        return [replace(act, effort="none", tags=()) for act in acts]

    def _acts(self, whole: Reading, text: str) -> list[Reading]:
        sentences = _SENTENCE_END.split(text.strip())
        if not 1 < len(sentences) <= _MOST_SENTENCES:
            return [whole]
        parts = [self.read(sentence) for sentence in sentences]
        clear = [
            part
            for part in parts
            if part.intent != "other" and part.confidence > _CLEAR and part.form != "bare"
        ]
        intents = {part.intent for part in clear}
        if len(intents) > 1 and not intents <= _ONE_THOUGHT:
            # A second description says more about the same photo; it does not rename it.
            first = next((part for part in clear if part.intent == "description"), None)
            return [part for part in clear if part.intent != "description" or part is first]
        if len(clear) == 1 and whole.confidence < _CLEAR:
            return clear
        return [whole]

    def read(self, text: str, expecting: str = "nothing") -> Reading:
        """Read `text`, which was said while a question of the kind `expecting` was open."""
        from rasa.core.channels.channel import UserMessage

        # Rasa would take a leading slash for an intent, with full confidence.
        text = re.sub(r"^[/\s]+", "", text).rstrip()
        shortened, numbers = shorten_lists(text)
        message = UserMessage(shortened, metadata={"expecting": expecting})
        parsed = finish(self._processor.parse_message(message))
        reading = _reading(text, parsed, numbers)
        # Models from before routines, such as a study's frozen one, give no effort.
        effort = parsed.get("effort")
        if not effort or effort["kind"] == "none":
            return reading
        tags, confidence = token_tags(text, effort["tags"]), effort["confidence"]
        return replace(reading, effort=effort["kind"], effort_confidence=confidence, tags=tags)


def as_routine(reading: Reading) -> Reading:
    """A reading that has an effort, under the intent that goes with it."""
    form = "teach" if reading.effort == "teaching" else "commands"
    routine = replace(reading, intent="routine", form=form, confidence=reading.effort_confidence)
    return replace(routine, mentions=(), rivals=(), spare=())


def _reading(text: str, parsed: dict[str, Any], numbers: set[int]) -> Reading:
    if reading := parsed.get("reading"):
        names = tuple(mention for mention in reading.mentions if mention.start not in numbers)
        return replace(reading, text=text, mentions=names)
    # A pipeline of stock components gives only Rasa's own fields.
    intent, _, form = (parsed["intent"]["name"] or "other").partition(".")
    mentions = tuple(
        Mention(text[e["start"] : e["end"]], e["entity"], "", e["start"], e["end"])
        for e in parsed["entities"]
    )
    return Reading(intent, text, form, float(parsed["intent"]["confidence"]), mentions)
