"""Marking where a search's words stand in a text."""

from itertools import groupby

from markupsafe import Markup, escape

from bot.store.search import pieces, terms


def highlight(text: str, phrases: list[list[str]]) -> Markup:
    wanted = {term for forms in phrases for form in forms for term in form.split()}
    if not wanted:
        return escape(text)
    runs = groupby(pieces(text), lambda piece: not wanted.isdisjoint(terms(piece)))
    return Markup().join(
        Markup("<mark>{}</mark>").format("".join(run)) if is_hit else "".join(run)
        for is_hit, run in runs
    )
