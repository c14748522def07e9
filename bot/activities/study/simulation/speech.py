"""What a simulated teacher means, and the words that it has for that."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

import yaml

from bot.messages import Reply

_PHRASINGS = yaml.safe_load(Path(__file__).with_name("phrasings.yml").read_bytes())
_NAMING = ("describe", "tell", "correct", "agree")
#: How "Did you mean:" words each meaning. Teachers read buttons as people do, by their text.
_BUTTONS = {
    "agree": "Yes, that's right",
    "label": "What is this?",
    "confirmation": "Is this a {name}?",
    "demonstration": "Show me a {name}",
}


@dataclass(frozen=True)
class Meaning:
    #: A key of `sentences` in phrasings.yml.
    act: str
    name: str = ""

    @property
    def names_a_photo(self) -> bool:
        return self.act in _NAMING

    def words(self, rng: Random) -> str:
        return rng.choice(_PHRASINGS["sentences"][self.act]).format(name=self.name)

    def is_said_by(self, button: str) -> bool:
        wording = _BUTTONS.get(self.act, "This is a {name}").format(name=self.name)
        # "No, dax" answers "Did you mean a dex?".
        return button.replace(" the ", " a ") in (wording, f"No, {self.name}")

    def is_met_by(self, reply: Reply) -> bool:
        if self.names_a_photo:
            return reply.act == "acknowledge" and reply.concept == self.name
        if self.act == "label":
            return "ranking" in reply.details
        return reply.act == "answer" and (self.act == "confirmation") == (
            "verdict" in reply.details
        )


def invent_names(count: int, rng: Random) -> list[str]:
    """Different words that mean nothing, so that no name hints at its class."""
    words = rng.sample(_PHRASINGS["names"], len(_PHRASINGS["names"]))
    return [*words, *(one + other for one in words for other in words if one != other)][:count]
