"""A trained Rasa language model, ready to read sentences."""

import re
from pathlib import Path

from nlu.reading import Mention, Reading
from nlu.runtime import finish, load_processor


class Language:
    def __init__(self, model: Path) -> None:
        self._processor = load_processor(model)

    def read(self, text: str, expecting: str = "nothing") -> Reading:
        """Read `text`, which was said while a question of the kind `expecting` was open."""
        from rasa.core.channels.channel import UserMessage

        # Rasa would take a leading slash for an intent, with full confidence.
        text = re.sub(r"^[/\s]+", "", text).rstrip()
        message = UserMessage(text, metadata={"expecting": expecting})
        parsed = finish(self._processor.parse_message(message))
        if "reading" in parsed:
            return Reading.from_json(parsed["reading"])
        # A pipeline of stock components gives only Rasa's own fields.
        intent, _, form = (parsed["intent"]["name"] or "other").partition(".")
        mentions = tuple(
            Mention(text[e["start"] : e["end"]], e["entity"], "", e["start"], e["end"])
            for e in parsed["entities"]
        )
        return Reading(intent, text, form, float(parsed["intent"]["confidence"]), mentions)
