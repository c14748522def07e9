"""Split text into words, keeping emoji and leaving names such as "it's" or "a/b" whole."""

import unicodedata
from dataclasses import dataclass

import regex

_EMOJI = r"(?=\p{Extended_Pictographic})\X"
_STOP = r"""[,;!?"“”„«»()…。，、！？¿¡]"""
_INNER = rf"(?:(?!{_EMOJI}|{_STOP})\S)"
_EDGE = r"[.:'‘’]"
# A full stop, colon or apostrophe belongs to a word only between two of its other characters.
_WORD = regex.compile(rf"(?!{_EDGE}){_INNER}+(?<!{_EDGE})|\.+|\X")
_IS_EMOJI = regex.compile(_EMOJI)


@dataclass(frozen=True)
class Word:
    text: str
    start: int
    end: int

    @property
    def is_emoji(self) -> bool:
        return _IS_EMOJI.match(self.text) is not None

    @property
    def spoken(self) -> str:
        """What to show a model that has never seen an emoji: its Unicode name."""
        if self.is_emoji:
            return unicodedata.name(self.text[0], "emoji").lower()
        return self.text.replace("’", "'")


def split_words(text: str) -> list[Word]:
    return [Word(m[0], *m.span()) for m in _WORD.finditer(text) if not m[0].isspace()]
