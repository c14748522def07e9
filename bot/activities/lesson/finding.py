"""From the names in "teach me oak, ash and elm" or "quiz me on birds" to a subject's classes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.activities.lesson.matching import Names, core
from bot.activities.lesson.subjects import Catalogue
from bot.activities.phrases import split_list
from nlu.names import key, same

MAX_NAMES = 30


@dataclass(frozen=True)
class Found:
    subject: Catalogue
    #: Empty where the subject itself was named.
    classes: list[str]
    unknown: list[str]
    #: Whether each class was named by itself, and not by its kind.
    one_by_one: bool


def find(subjects: Sequence[Catalogue], names: Sequence[str]) -> Found | None:
    """The subject that has most of these names, and of equals the first. None if none has any."""
    found = [_look_in(subject, names) for subject in subjects if subject.classes]
    return min(filter(None, found), key=lambda each: len(each.unknown), default=None)


def _look_in(subject: Catalogue, names: Sequence[str]) -> Found | None:
    spellings = Names(subject, subject.classes)

    def classes_of(name: str) -> list[str]:
        if members := subject.vocabulary.answering_to(name):
            return members
        one = spellings.exactly(name) or spellings.nearly(name)
        return [one] if one else spellings.containing(core(name))

    # "Salt and pepper" may be one name.
    parts = [
        part
        for name in names
        for part in ([name] if spellings.exactly(name) else split_list(name)[::2])
        if part.strip()
    ][:MAX_NAMES]
    others = [part for part in parts if spellings.exactly(part) or not _is_called(subject, part)]
    meant = {part: classes_of(part) for part in others}
    classes = list(dict.fromkeys(each for found in meant.values() for each in found))
    if not classes and len(others) == len(parts):
        return None
    unknown = [part for part, found in meant.items() if not found]
    return Found(subject, classes, unknown, all(len(found) == 1 for found in meant.values()))


def _is_called(subject: Catalogue, name: str) -> bool:
    """ "Flowers" will do for flowers17, and "produce" for grocery-produce."""
    if subject.gallery is None:
        return False
    title = subject.gallery.name
    words = [word for word in core(name) if word != "gallery"]
    parts = re.findall(r"[^\W\d_]+", title)
    whole = key(name) == key(title) or same(" ".join(words), title)
    return whole or bool(words and all(any(same(word, part) for part in parts) for word in words))
