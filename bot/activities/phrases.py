"""Set phrases, which an activity hears for itself: leaving must not hang on a trained model."""

import re
from collections.abc import Mapping

from nlu import Reading

#: An activity goes by the language model's reading only if it is this likely.
_SURE = 0.7
_SHORT = {"u": "you", "ur": "your", "pls": "please", "plz": "please"}
_POLITE = re.compile(
    r"^((ok|okay|hey|now|please|tutee|(can|could|would|will) you|i('d| would) like( you)? to"
    r"|i want( you)? to) )+|( (please|now|for me|again|thanks))+$"
)
_BETWEEN = re.compile(r"(\s*[,;&\n]\s*(?:and\s+)?|\s+(?:and|or|from|vs\.?|versus)\s+)", re.I)
#: A wish to return to what was put aside.
GO_ON = r"(continue|go on|carry on|keep going|resume|back to)( with)?"


def tidy(text: str) -> str:
    """In small letters and without pauses. A question stays one, and so does a quotation."""
    return " ".join(re.sub(r"[,!]|\.(?!\w)", " ", text.lower().replace("’", "'")).split())


def plain(text: str) -> str:
    """Only what is asked for: "Could you stop, please?" is "stop"."""
    words = tidy(re.sub('[?“”"]', " ", text)).split()
    return _POLITE.sub("", " ".join(_SHORT.get(word, word) for word in words))


def split_list(text: str) -> list[str]:
    """The names of "oak, ash and elm" at the even places, and what parts them at the odd ones."""
    return _BETWEEN.split(text)


def which(phrases: Mapping[str, str], words: str) -> str | None:
    """The key of the first pattern that matches all of the words."""
    return next((key for key, pattern in phrases.items() if re.fullmatch(pattern, words)), None)


def is_sure(reading: Reading) -> bool:
    return reading.confidence >= _SURE


def is_command(reading: Reading) -> bool:
    return reading.text.startswith("/")


def wants_help(reading: Reading) -> bool:
    """Help with whatever is going on, as against `/help lessons` or `/start`."""
    is_general = reading.intent == "help" and not (reading.form or reading.mentions)
    return (is_general and is_sure(reading)) or plain(reading.text) == "help"
