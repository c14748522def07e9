"""Which class a student's words name. The lesson's own names come before any other meaning."""

import re
from collections.abc import Iterable

from rapidfuzz.distance import OSA

from bot.activities.lesson.subjects import Catalogue
from nlu.names import key, same
from nlu.vocabulary import Vocabulary

# Longer than this is no answer, and looking for names in it would be slow.
MAX_WORDS = 30
_FILLER = frozenset(
    """i im id it its is this that thats these they theyre are was a an the some one another again
    think guess believe reckon say would must might could may be maybe perhaps probably definitely
    surely sure pretty looks look like seems to me my answer kind sort of hmm hm um uh er oh ok okay
    well so yes no please then go with ill""".split()  # noqa: SIM905
)
_DENIALS = frozenset({"not", "isnt", "nor", "neither", "never", "cant"})
_NO_IDEA = re.compile(
    r"(sorry |hmm )?(i |im |ive )?(have |am |really )?"
    r"(no (idea|clue)|not (sure|a clue)|(do not|dont) (know|remember)|dunno|idk|pass|skip( it)?"
    r"|give up|forgot|cant (tell|remember))( sorry)?"
)


def words_in(text: str) -> list[str]:
    """Signs stay inside a word, as in C++ and M6.5."""
    spaced = re.sub(r"[\s_,;\-–—]+", " ", re.sub("['’]", "", text.casefold()))
    return [word for each in spaced.split() if (word := each.strip('.!?:"“”()…'))]


def core(text: str) -> list[str]:
    return [word for word in words_in(text) if word not in _FILLER]


def has_no_idea(text: str) -> bool:
    return bool(_NO_IDEA.fullmatch(" ".join(words_in(text)))) or set(text.strip()) == {"?"}


class Names:
    def __init__(self, subject: Catalogue, keys: Iterable[str]) -> None:
        classes = {each: subject.classes[each] for each in keys}
        #: Each class's names before anyone's other names, as words.
        self._spellings = [(each, words_in(its.name)) for each, its in classes.items()]
        self._spellings += [(k, words_in(a)) for k, its in classes.items() for a in its.aliases]
        self._as_given = {its.name: each for each, its in classes.items()}
        self._vocabulary: Vocabulary[str] = Vocabulary()
        for each, words in reversed(self._spellings):
            self._vocabulary.add(each, " ".join(words))

    def exactly(self, text: str) -> str | None:
        """The class, if the words say nothing else: "I think it's an oak"."""
        if text in self._as_given:
            return self._as_given[text]
        found, rest = self._spot(text)
        return _only(found) if _FILLER.issuperset(rest) else None

    def nearly(self, text: str) -> str | None:
        """The one class that the words are a slip of the finger for, or part of the name of."""
        words = core(text)
        if not 0 < len(words) <= MAX_WORDS:
            return None
        typed = key(" ".join(words))
        slips = 0 if len(typed) < 3 or not typed.isalpha() else 1 if len(typed) < 8 else 2
        close = [k for k, name in self._spellings if OSA.distance(typed, "".join(name)) <= slips]
        if close:
            return _only(close)
        return _only(self.containing(words)) or self._vocabulary.near(" ".join(words))

    def somewhere(self, text: str) -> str | None:
        """The one class that is named and not denied: "not ash, so oak, from the leaves"."""
        return _only(self._spot(text)[0])

    def containing(self, words: list[str]) -> list[str]:
        found = (
            each
            for each, name in self._spellings
            if words and all(any(same(word, part) for part in name) for word in words)
        )
        return list(dict.fromkeys(found))

    def _spot(self, text: str) -> tuple[list[str], list[str]]:
        """The classes named, longest name first, and the other words."""
        words = words_in(text)
        if len(words) > MAX_WORDS:
            return [], words
        longest = max(len(name) for _, name in self._spellings) + 1
        found: list[str] = []
        rest: list[str] = []
        denied, at = False, 0
        while at < len(words):
            for end in range(min(len(words), at + longest), at, -1):
                phrase = words[at:end]
                # "Is" is no plural of a class called I.
                inflected = len(words) > 1 and _FILLER.issuperset(phrase)
                each = self._vocabulary.find(" ".join(phrase))
                if each is not None and not (inflected and end < len(words)):
                    found += [] if denied else [each]
                    denied, at = False, end
                    break
            else:
                denied = words[at] in _DENIALS or (denied and words[at] in ("a", "an", "the", "be"))
                rest.append(words[at])
                at += 1
        return found, rest


def _only(found: Iterable[str]) -> str | None:
    distinct = set(found)
    return distinct.pop() if len(distinct) == 1 else None
