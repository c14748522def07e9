"""Marking where a search's words stand in a text, and the parts of a routine."""

import re
from itertools import groupby

from markupsafe import Markup, escape

from bot.store.search import pieces, terms

_PARTS = {"DECL": "declaration", "SPEC": "steps", "MISC": "other"}


def highlight(text: str, phrases: list[list[str]]) -> Markup:
    wanted = {term for forms in phrases for form in forms for term in form.split()}
    if not wanted:
        return escape(text)
    runs = groupby(pieces(text), lambda piece: not wanted.isdisjoint(terms(piece)))
    return Markup().join(
        Markup("<mark>{}</mark>").format("".join(run)) if is_hit else "".join(run)
        for is_hit, run in runs
    )


def colour_parts(text: str, tags: str) -> Markup:
    """Each run of words with one tag, under a label, so that colour is never the only sign."""
    words = re.findall(r"\s*\S+\s*", text)
    if len(words) != len(tags.split()):
        return escape(text)
    part = Markup('<span class="part {0}"><small>{0}</small> {1}</span>')
    return Markup().join(
        part.format(_PARTS[tag], "".join(word for word, _ in run))
        for tag, run in groupby(zip(words, tags.split(), strict=True), lambda pair: pair[1])
    )
