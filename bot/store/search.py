"""The full-text index of turns. Filters are terms in it too, so that any of them combine.

Words are cut here and not by FTS5, whose tokenizers find none in Chinese, Thai or emoji.
"""

import hashlib
import json
import re
import unicodedata
from functools import lru_cache

from sqlite_utils import Database

#: Confidence is indexed in tenths.
BANDS = 10
#: A turn's arm is that of the sitting that its sender had last begun.
ARM = (
    "(SELECT arm FROM sittings WHERE sittings.person_id = turns.person_id"
    " AND began_at <= turns.at ORDER BY position DESC LIMIT 1)"
)
#: Whether a turn may be why its conversation needs attention.
NOTABLE = (
    "(turns.not_understood OR turns.corrected OR turns.undone OR turns.failed OR turns.waiting)"
)

_ASCII_WORD = re.compile("[a-z0-9]+")
# Accents, Hebrew and Arabic vowel points, and emoji's variation selectors.
_IGNORED = re.compile("[\u0300-\u036f\u0591-\u05bd\u064b-\u065f\ufe00-\ufe0f]")
# Thai, Lao, Myanmar, Khmer, kana, Han and Hangul, where a word need not end at a space.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7af\U00020000-\U0003ffff]"
)


def terms(text: str) -> list[str]:
    """Without case or accents. A symbol, or a character of an unspaced script, is a term."""
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    plain = _IGNORED.sub("", unicodedata.normalize("NFKD", text).casefold())
    return "".join(map(_spaced, unicodedata.normalize("NFC", plain))).split()


def pieces(text: str) -> list[str]:
    """The text cut wherever a term begins or ends, with nothing left out."""
    cut = [""]
    for character in text:
        cut += [character, ""] if " " in _spaced(character) else [cut.pop() + character]
    return list(filter(None, cut))


@lru_cache(4096)
def _spaced(character: str) -> str:
    category = unicodedata.category(character)
    if category[0] in "LMN":
        return f" {character} " if _UNSPACED.match(character) else character
    return f" {character} " if category[0] == "S" and not character.isascii() else " "


@lru_cache(4096)
def tag(*parts: object) -> str:
    """The term for a filter's value. No word can be mistaken for it, as none has an underscore."""
    return "_" + hashlib.blake2b(ascii(parts).encode(), digest_size=5).hexdigest()


def band(confidence: float) -> int:
    return min(int(confidence * BANDS), BANDS - 1)


def index(db: Database, first: int, last: int) -> None:
    """Index the turns with these ids and those between, in place of any earlier entries."""
    found = db.execute(
        f"SELECT id, chat_id, text, intent, confidence, {NOTABLE}, purpose, channel, study, {ARM},"
        " (SELECT json_group_array(body ->> 'text') FROM replies WHERE turn_id = turns.id)"
        " FROM turns CROSS JOIN conversations USING (chat_id) WHERE id BETWEEN ? AND ?",
        (first, last),
    )
    for turn, chat, text, intent, confidence, notable, purpose, channel, study, arm, said in found:
        place = {"chat": chat, "purpose": purpose, "channel": channel, "study": study, "arm": arm}
        tags = [tag(*pair) for pair in place.items() if pair[1] is not None]
        # These go together so often, or so seldom, that each combination has a term of its own.
        tags += dict.fromkeys(
            tag("reading", only_notable, meaning, tenth)
            for only_notable in (False, bool(notable))
            for meaning in (None, intent)
            for tenth in (None, None if confidence is None else band(confidence))
        )
        words = terms("\n".join(filter(None, [text, *json.loads(said)])))
        db.execute(
            "INSERT OR REPLACE INTO turn_search (rowid, terms) VALUES (?, ?)",
            (turn, " ".join(words + tags)),
        )
