"""Finding concepts by what people call them: exactly, nearly, by kind, or by a longer name."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from rapidfuzz.distance import OSA

from nlu.names import key, plural_keys, same, words_of

C = TypeVar("C")

# Words that say how one specimen happens to be. They hardly ever make another thing of it.
_STATE = frozenset(
    """ripe unripe overripe underripe fresh raw rotten mouldy moldy stale whole single old new
    dirty clean wet dry dusty rusty broken empty full nice lovely beautiful pretty cute delicious
    tasty juicy shiny blurry favourite favorite typical ordinary normal regular plain looking
    peeled unpeeled sliced chopped cooked uncooked washed bruised chipped cracked used
    healthy""".split()  # noqa: SIM905
)
# Words that may describe a specimen or name a variety: a red mug, but a red panda.
_LOOK = frozenset(
    """red orange yellow green blue purple violet pink brown black white grey gray silver gold
    golden beige cream teal magenta maroon dark light bright pale deep dull color colour
    small big large little tiny huge medium tall long short thin thick fat wide narrow skinny
    round oval flat square smooth rough fuzzy solid very slightly and size shape""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Relative(Generic[C]):
    """A concept whose name is a given one with words added or taken away."""

    concept: C
    #: Whether the given name is the longer.
    longer: bool
    #: What the extra words do: tell a state, tell a look, or something that we cannot judge.
    extra: Literal["state", "look", "other"]


class Vocabulary(Generic[C]):
    def __init__(self) -> None:
        self._names: dict[str, tuple[str, C]] = {}
        self._kinds: list[tuple[str, C]] = []

    def add(
        self, concept: C, name: str, aliases: Iterable[str] = (), kinds: Iterable[str] = ()
    ) -> None:
        self._names[key(name)] = name, concept
        for alias in aliases:
            self._names.setdefault(key(alias), (alias, concept))
        self._kinds += [(kind, concept) for kind in kinds]

    def find(self, name: str) -> C | None:
        """The concept with this very name, in the singular or the plural."""
        wanted = key(name)
        for spelling in (wanted, *sorted(plural_keys(name))):
            if spelling in self._names:
                return self._names[spelling][1]
        for spelling, (known, concept) in self._names.items():
            # A plural starts as its singular does, and working one out is slow.
            if spelling[:1] == wanted[:1] and wanted in plural_keys(known):
                return concept
        return None

    def near(self, name: str) -> C | None:
        """The concept that this name could be a slip of the finger for."""
        for known, concept in self._names.values():
            if _one_slip_apart(words_of(name), words_of(known)):
                return concept
        return None

    def relatives(self, name: str) -> list[Relative[C]]:
        """Concepts such as "banana" for "ripe banana", and the other way round. Closest first."""
        words = words_of(name)
        found = []
        for known, concept in self._names.values():
            other = words_of(known)
            if len(other) == len(words) or other[-1][:1] != words[-1][:1]:
                continue
            longer = len(words) > len(other)
            extra = _extra_words(words, other) if longer else _extra_words(other, words)
            if extra:
                found.append((len(extra), Relative(concept, longer, _nature(extra))))
        return [relative for _, relative in sorted(found, key=lambda entry: entry[0])]

    def answering_to(self, name: str) -> list[C]:
        """Every concept of which "this is a NAME" is true: itself, its sorts, and its members."""
        exact = self.find(name)
        found = [] if exact is None else [exact]
        # Where a dog is known, a hot dog is not taken for one.
        found += [
            relative.concept
            for relative in self.relatives(name)
            if not relative.longer and (exact is None or relative.extra != "other")
        ]
        kinds = [name]
        while True:
            kinds += [known for known, concept in self._names.values() if concept in found]
            members = [
                concept
                for kind, concept in self._kinds
                if concept not in found and any(same(kind, wanted) for wanted in kinds)
            ]
            if not members:
                return list(dict.fromkeys(found))
            found += members


def _one_slip_apart(words: list[str], other: list[str]) -> bool:
    if len(words) != len(other):
        return False
    differing = [(a, b) for a, b in zip(words, other, strict=True) if a != b]
    if len(differing) != 1:
        return False
    [(typed, known)] = differing
    # Short words and codes differ by one letter on purpose: lime and line, M6 and M8.
    longest = max(len(typed), len(known))
    if (
        longest < 5
        or not (typed + known).isalpha()
        or f"un{typed}" == known
        or f"un{known}" == typed
    ):
        return False
    slips = 1 if longest < 9 else 2
    spellings = (known, *plural_keys(known)) if typed[0] == known[0] else (known,)
    return any(OSA.distance(typed, spelling) <= slips for spelling in spellings)


def _extra_words(long: list[str], short: list[str]) -> list[str]:
    """What `long` adds in front of the last word of `short`. Empty if it is another name."""
    if not same(long[-1], short[-1]):
        return []
    rest = long[:-1]
    for word in short[:-1]:
        if word not in rest:
            return []
        rest.remove(word)
    return rest


def describes(word: str) -> bool:
    """Whether a word says what a thing is like, and not what it is."""
    # Speckled and reddish, but not bed, goldfish or seaweed.
    derived = len(word) > 5 and word.endswith(("ish", "ed")) and not word.endswith(("fish", "eed"))
    return word in _STATE or word in _LOOK or derived


def _nature(words: list[str]) -> Literal["state", "look", "other"]:
    if not all(map(describes, words)):
        return "other"
    return "state" if _STATE.intersection(words) else "look"
