"""Plain cues in a sentence, as a check on the model where a misreading would change something."""

import re

from nlu.positions import without_names
from nlu.reading import Mention, Reading

_NOT = r"(?:not|never|(?:do|does|is|are|should|ca|wo)n['’]?t)"
_NEGATION = re.compile(rf"\b{_NOT}\b")
_FORBIDDEN = re.compile(rf"\b{_NOT} (?:ever )?(?:forget|delete|remove|erase|undo|share)\b")
# A name blanked to underscores, as the subject of its sentence.
_ABOUT_A_NAME = re.compile(
    r"\W*(?:(?:no|but|and|an?|the|my|all)\W+)*_+ (?:is|are|do|does)(?:n['’]?t)?\b"
)
_ANNOUNCING = re.compile(
    r"^\W*(?:(?:an?|the|my|some|and|ok)\W+)*$|\b(?:this|these|heres?|next|now)\b"
)
_BEFORE_A_KIND = re.compile(r"\b(?:an?|of|the|under|as|category) $")


def is_negated(reading: Reading) -> bool:
    return _NEGATION.search(without_names(reading)) is not None


def forbids(reading: Reading) -> bool:
    """ "Don't forget the cup" """
    return _FORBIDDEN.search(without_names(reading)) is not None


def is_general(reading: Reading) -> bool:
    """Whether it speaks of a thing and not of a photo: "a lime is not a lemon"."""
    return _ABOUT_A_NAME.match(without_names(reading)) is not None


def announces(reading: Reading) -> bool:
    """Whether its name could well be for a photo still to come, unlike "his name is Rex"."""
    opening = reading.text[: reading.mentions[0].start] if reading.mentions else ""
    return _ANNOUNCING.search(opening.lower()) is not None


def sounds_like_a_kind(reading: Reading, kind: Mention) -> bool:
    """True of "lemons are fruits", and not of "lemons are sour"."""
    before = reading.text[: kind.start].lower()
    plural = kind.text.endswith("s") and not kind.text.endswith("ous")
    return plural or _BEFORE_A_KIND.search(before) is not None
