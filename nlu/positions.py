"""Which of several photos a sentence points at: "the second one", "1 and 3", "except 4"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from nlu.names import words_of
from nlu.reading import Mention, Reading

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_NUMBERS = "one two three four five six seven eight nine ten".split()  # noqa: SIM905
_COUNT = rf"\d+|{'|'.join(_NUMBERS)}"
_POINTER = re.compile(
    rf"""\b(?:
        (?P<end>first|last|next)\ (?P<count>{_COUNT})\b(?<!one)
      | (?P<rest>(?:other|remaining)\ (?:{_COUNT})(?<!one)|rest|others|other\ ones?|other)
      | (?P<low>\d+)\ ?(?:-|–|to|through)\ ?(?P<high>\d+)
      | (?P<ordinal>{"|".join(_ORDINALS)}|\d+(?:st|nd|rd|th))
      | (?P<side>last|middle|(?<=on\ the\ )(?:left|right)
          |(?:left|right|top|bottom)(?=\ (?:one|photo|pic|is)))
      | (?:number|photo|picture|pic|image|no\.?)\ ?(?P<numbered>{_COUNT})
      | (?P<digit>\d+|(?:(?<=except\ )|(?<=but\ )|(?<=and\ )|(?<=for\ ))(?!one)(?:{_COUNT}))
    )\b""",
    re.VERBOSE,
)
_EXCEPT = re.compile(r"\b(?:exc\w*pt|apart from|other than|besides|but|not|without|minus)\b")
_VERB = re.compile(r"\b(?:is|are|isn'?t|aren'?t|was|were|shows?)\b|['’](?:s|re)\b|[:=]")
_PLURAL = re.compile(r"\b(?:these|those|they|theyre|them|both|all|everything|each)\b")
_EARLIER = re.compile(r"\b(?:previous|earlier|before|other)\b")
_CONTRAST = re.compile(r"\b(?:but|actually|really|though|however|no)\b")
_LIST_MARK = re.compile(r"[,;&+/]|\b(?:and|or|then)\b")
_MORE_NUMBERS = r"(?:(?:[\s,&#–-]|\b(?:and|to|or)\b)+\d+\b)"
_NUMBER_LIST = re.compile(
    r"(?:(?<=except )|(?<=but )|(?<=but not )|(?<=except for )|(?<=apart from ))"
    rf"\d+\b{_MORE_NUMBERS}*(?=\s*(?:$|[.,;!]|which|that|is|are))"
    rf"|\b\d+\b{_MORE_NUMBERS}{{1,50}}(?= are)",
    re.IGNORECASE,
)
_LIST_GAP = re.compile(r"(?:[\s,;&+/]|\b(?:and|or|then|an?|the|my|some|maybe)\b)*")


class NoSuchPhoto(ValueError):
    """A sentence points past the photos in view."""

    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.number = number


def shorten_lists(text: str) -> tuple[str, set[int]]:
    """The text with each list of photos' numbers cut to one digit, and all else in its place.

    To a language model "except 3, 14, 15 and 22" is the same as "except 4", only stranger.
    Also returns where those digits stand, since none of them is a name.
    """
    places = {found.start() for found in _NUMBER_LIST.finditer(text)}
    return _NUMBER_LIST.sub(lambda found: "4".ljust(len(found[0])), text), places


def means_several(reading: Reading) -> bool:
    return _PLURAL.search(without_names(reading)) is not None


def means_earlier(reading: Reading) -> bool:
    return _EARLIER.search(without_names(reading)) is not None


def has_number(reading: Reading) -> bool:
    return re.search(r"\d", without_names(reading)) is not None


def makes_exceptions(reading: Reading) -> bool:
    """Whether the photos pointed at are the ones left out, as in "yes, except 4"."""
    return _EXCEPT.search(without_names(reading)) is not None


def pointed_at(reading: Reading, count: int, taken: Sequence[int] = ()) -> list[int]:
    """Indices among `count` photos, or none. "The other one" is what is not `taken`."""
    text = without_names(reading)
    # In "not that one, the second" and "the second, not the first", the denied part is dropped.
    text = re.sub(r"\bnot (?:that|this|the \w+)(?: one)?", " ", text)
    return _indices(text, count, taken)


def assign(reading: Reading, count: int) -> list[tuple[Mention, list[int]]] | None:
    """Pair each name with the photos it is about.

    Photos that are excepted and given no other name are paired with a denial.
    Returns None where the sentence points at no photo in particular.
    """
    text = without_names(reading)
    names = [m for m in reading.mentions if m.role in ("name", "denied")]
    starts, ends = [m.start for m in names], [m.end for m in names]
    gaps = [text[a:b] for a, b in zip([0, *ends], [*starts, len(text)], strict=True)]
    chosen: list[list[int]] = []
    excepted: list[int] = []
    for at, gap in enumerate(gaps):
        taken = [index for indices in chosen for index in indices]
        # A denial's own "not" excepts nothing.
        denial = at < len(names) and names[at].role == "denied"
        if at and not denial and (word := _EXCEPT.search(gap)):
            chosen.append(_indices(gap[word.end() :], count, taken))
            excepted += chosen[-1]
        elif at == len(names):
            chosen.append(_indices(gap, count, taken, digits=False))
        elif verbs := list(_VERB.finditer(gap)):
            # Numbers after the verb count things, not photos: "these are 3 mugs".
            chosen.append(_indices(gap[: verbs[-1].start()], count, taken))
        else:
            chosen.append(_indices(gap, count, taken) if len(names) > 1 else [])
    if excepted and not chosen[0]:
        chosen[0] = list(range(count))
    if excepted:
        chosen[0] = [index for index in chosen[0] if index not in excepted]
    elif not chosen[0] and len(names) > 1 and all(chosen[1:]):
        chosen = chosen[1:]  # "a cup on the left and a bowl on the right"
    if not any(chosen[: len(names)]) and not excepted:
        return None
    for at in range(1, len(names)):
        # "The second is not a cup, it's a bowl": both are about the same photo.
        if not chosen[at] and names[at].role != names[at - 1].role:
            chosen[at] = chosen[at - 1]
    if not chosen[0] and not excepted:
        # "These are cups and the last is a bowl."
        others = {index for indices in chosen[1 : len(names)] for index in indices}
        chosen[0] = [index for index in range(count) if index not in others]
    pairs = list(zip(names, chosen, strict=False))
    left_out = [index for index in excepted if all(index not in its for _, its in pairs)]
    if left_out and names[0].role == "name":
        pairs.append((replace(names[0], role="denied"), left_out))
    return pairs


def listed(reading: Reading) -> list[Mention]:
    """The first name, with those that follow it as a list: "a cup, a bowl and a plate"."""
    names = reading.named()
    for at in range(1, len(names)):
        gap = reading.text[names[at - 1].end : names[at].start].lower()
        if not (_LIST_GAP.fullmatch(gap) and _LIST_MARK.search(gap)):
            return names[:at]
    return names


def rivals(reading: Reading, photos: int) -> list[Mention]:
    """The names that could each be a photo's.

    A later name is mostly more about the first ("a lime, it's a green fruit"), unless it is
    set against it or there is a photo for it.
    """
    names = listed(reading)
    heads = {words_of(name.text)[-1] for name in names}
    return names + [
        later
        for later in reading.named()
        if words_of(later.text)[-1] not in heads
        and (photos > 1 or _CONTRAST.search(reading.text[names[0].end : later.start].lower()))
    ]


def without_names(reading: Reading) -> str:
    """The text with names blanked, so that "7" or "first aid kit" points at nothing."""
    # Lowering a whole string can change its length, and with it the names' places.
    letters = [letter.lower()[0] for letter in reading.text]
    for mention in reading.mentions:
        letters[mention.start : mention.end] = "_" * (mention.end - mention.start)
    return "".join(letters)


def _number(word: str) -> int:
    for words in (_ORDINALS, _NUMBERS):
        if word in words:
            return words.index(word) + 1
    return int(re.sub(r"\D", "", word)[:9])


def _indices(text: str, count: int, taken: Sequence[int], digits: bool = True) -> list[int]:
    numbers: list[int] = []
    for found in _POINTER.finditer(text):
        if found["end"]:
            many = min(_number(found["count"]), count + 1)
            starts = {"first": 1, "next": max(taken, default=-1) + 2}
            first = starts.get(found["end"], max(count - many + 1, 1))
            numbers += range(first, first + many)
        elif found["rest"]:
            numbers += [n + 1 for n in range(count) if n not in taken] if taken else []
        elif found["side"]:
            sides = {"left": 1, "top": 1, "middle": (count + 1) // 2}
            numbers.append(sides.get(found["side"], count))
        elif found["low"] and digits:
            low, high = sorted(map(_number, found.group("low", "high")))
            numbers += [*range(low, min(high, count)), high]
        elif word := found["ordinal"] or found["numbered"] or (digits and found["digit"]):
            numbers.append(_number(word))
    for number in numbers:
        if not 1 <= number <= count:
            raise NoSuchPhoto(number)
    return [number - 1 for number in dict.fromkeys(numbers)]
