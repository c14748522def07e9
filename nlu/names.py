"""When two spellings are one name. Names are only ever compared here, never rewritten."""

import re
import unicodedata
from functools import lru_cache
from unittest.mock import patch

# Its type checks parse its source again for each method, which adds two seconds to every start.
with patch("typeguard.typechecked", lambda method: method):
    import inflect

MAX_NAME = 100

_ENGLISH = inflect.engine()
_ARTICLE = re.compile(r"^(?:an?|the|some|my|our|your) +(?=\S)")
_SPACING = re.compile(r"[\s\-‐–'’]+")
# Things that come as a pair are not the plural of anything: glasses are not made of a glass.
_PAIRS = frozenset({"glasses", "shorts", "spectacles", "tights", "trunks", "compasses"})


def plural(word: str) -> str:
    # inflect reads "|" and digits as its own syntax, and knows only English.
    return _ENGLISH.plural_noun(word) if word.isascii() and word.isalpha() else word + "s"


def words_of(name: str) -> list[str]:
    """A name's words, without case, a leading article or the way they were joined."""
    folded = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    bare = re.sub("['’]", "", _ARTICLE.sub("", folded))
    return [word for word in _SPACING.split(bare) if word] or [folded]


@lru_cache(maxsize=20_000)
def key(name: str) -> str:
    """Equal for spellings that differ only in case, article or spacing."""
    return "".join(words_of(name))


@lru_cache(maxsize=20_000)
def plural_keys(name: str) -> frozenset[str]:
    """The keys of this name's plurals.

    Going from singular to plural is safe, whereas guessing a singular would clip "iris".
    """
    *rest, last = words_of(name)
    if len(last) < 2 or not (last.isascii() and last.isalpha()):
        return frozenset()
    endings = {plural(last)}
    if last.endswith("o"):
        endings |= {last + "s", last + "es"}
    elif last.endswith("us"):
        endings |= {last + "es", last[:-2] + "i"}
    elif not last.endswith("s"):
        endings.add(last + "s")
    # inflect gives "mugs" the plural "mugss", which would make "bas" a bass.
    endings -= {last + "s"} if last.endswith("s") else set()
    return frozenset("".join([*rest, ending]) for ending in endings - _PAIRS)


def same(one: str, other: str) -> bool:
    """Whether two spellings differ only in case, article, spacing or number."""
    return (
        key(one) == key(other) or key(one) in plural_keys(other) or key(other) in plural_keys(one)
    )


def indefinite(name: str) -> str:
    """ "A" or "an", or nothing for a name that may take neither, such as Rex or scissors."""
    if not name.islower() or name.endswith("s"):
        return ""
    return _ENGLISH.a(name).partition(" ")[0]
