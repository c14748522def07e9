"""Split text into words, keeping emoji and leaving names such as "it's" or "a/b" whole."""

import unicodedata
from dataclasses import dataclass

import regex

_EMOJI = r"(?=\p{Extended_Pictographic})\X"
_STOP = r"""[,;!?"“”„«»()…。，、！？¿¡]"""
_INNER = rf"(?:(?!{_EMOJI}|{_STOP})\S)"
_EDGE = r"[.:'‘’]"
# What stands in double quotes is one word, whatever it holds. The 6" of a ruler opens none.
_QUOTED = r"""(?<=(?:^|\s)["“„«])[^"“”»\s][^"“”»]*(?=["“”»])"""
# A full stop, colon or apostrophe belongs to a word only between two of its other characters.
_WORD = regex.compile(rf"(?P<quoted>{_QUOTED})|(?!{_EDGE}){_INNER}+(?<!{_EDGE})|\.+|\X")
_IS_EMOJI = regex.compile(_EMOJI)


@dataclass(frozen=True)
class Word:
    text: str
    start: int
    end: int
    quoted: bool = False

    @property
    def is_emoji(self) -> bool:
        return _IS_EMOJI.match(self.text) is not None

    @property
    def spoken(self) -> str:
        """What to show a model, which has never seen an emoji and must not obey a quotation."""
        if self.quoted:
            return "widget"
        if self.is_emoji:
            return unicodedata.name(self.text[0], "emoji").lower()
        return self.text.replace("’", "'")


def split_words(text: str) -> list[Word]:
    found = (match for match in _WORD.finditer(text) if not match[0].isspace())
    return [Word(match[0], match.start(), match.end(), bool(match["quoted"])) for match in found]
