"""From a sentence that an admin has given an intent, and perhaps names, to a training example."""

import re

from nlu.checks import Case
from nlu.grammar import Example, Span
from nlu.reader import BARE_NAME, Reader
from nlu.spans import find_mentions
from nlu.words import split_words

# The role of the name that comes second.
_SECOND = {"rename": "new", "alias": "alias", "kind": "kind", "note": "note"}
_DENYING = re.compile(r"(?:\bnot|n['’]?t|\bnever)(?: \w+ly| even)?(?: an?| the| my)? $", re.I)
_NAMING = ("description", "confirmation", "rejection")


def as_example(case: Case, reader: Reader) -> Example:
    """The shipped `reader` supplies what was left unsaid: the intent's form, and the names."""
    text, words = case.text, split_words(case.text)
    chances, tags = reader.opinion(reader.head, reader.hear(words))
    forms = {
        label: float(chance)
        for label, chance in zip(reader.head.named, chances, strict=True)
        if label.partition(".")[0] == case.intent
    }
    label = _form(case.intent, forms)
    share = reader.head.named.get(label, 0.0)
    if case.names is not None:
        spans = given_spans(case)
    elif share:
        found = find_mentions(text, words, tags, reader.roles, share > 0.8)
        spans = _with_roles(case, [(mention.start, mention.end) for mention in found])
    else:
        spans = ()
    if label in ("description", BARE_NAME) and spans:
        is_bare = text[spans[0].start : spans[0].end] == text.strip(" .!?")
        label = BARE_NAME if is_bare else "description"
    return Example(text, label, spans)


def given_spans(case: Case) -> tuple[Span, ...]:
    """A name that is not in the sentence as whole words is left out."""
    places: list[tuple[int, int]] = []
    for name in filter(str.strip, case.names or ()):
        for match in re.finditer(rf"(?<!\w){re.escape(name.strip())}(?!\w)", case.text, re.I):
            if all(match.end() <= start or end <= match.start() for start, end in places):
                places.append(match.span())
                break
    return _with_roles(case, places)


def _form(intent: str, forms: dict[str, float]) -> str:
    """The plain intent, unless it has no plain form, or another is clearly meant."""
    likeliest = max(forms, key=forms.__getitem__, default=intent)
    return likeliest if intent not in forms or forms[likeliest] > 0.5 else intent


def _with_roles(case: Case, places: list[tuple[int, int]]) -> tuple[Span, ...]:
    spans = []
    for at, (start, end) in enumerate(places):
        role = _SECOND.get(case.intent, "name") if at else "name"
        if case.intent in _NAMING and _DENYING.search(case.text[:start]):
            role = "denied"
        spans.append(Span(role, start, end))
    return tuple(sorted(spans, key=lambda span: span.start))
