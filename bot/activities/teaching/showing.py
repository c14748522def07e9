"""Actions that show what Tutee knows, and why it answered as it did."""

from itertools import accumulate
from typing import Any

from bot.activities.teaching.naming import subject
from bot.activities.teaching.scene import present, put_on_show, scene_of
from bot.activities.teaching.wording import photo_count, saying, thing_of
from bot.dialogue import Choice, Turn, action
from bot.store import concepts
from learner import Standing
from policies.grouping import SHEET

# A page of the list: at most this many lines, and what fits one Telegram message.
PAGE_LINES, PAGE_UNITS = 50, 3800
# In a large knowledge, each line takes a solved head of its own.
LARGE_PAGE_LINES = 25


def list_concepts(turn: Turn) -> None:
    """ "What do you know?", a page at a time. Its data always lists everything."""
    known = turn.knowledge
    counts = known.learner.counts
    listed = sorted(known.concepts.values(), key=lambda concept: concept.name.casefold())
    rows = [{"name": c.name, "photos": counts.get(c.id, 0)} for c in listed]
    # By name, not by number, so that what is taught between two pages shifts nothing.
    rest = [c for c in listed if c.name.casefold() > turn.said.data.get("after", "")]
    page = rest[: PAGE_LINES if known.learner.exact else LARGE_PAGE_LINES]
    report = known.learner.report(c.id for c in page)
    lines = [
        turn.wording("concept_line", name=c.name, standing=_standing(turn, report.get(c.id)))
        for c in page
    ]
    lengths = accumulate(len(line.encode("utf-16")) // 2 for line in lines)
    shown = sum(length <= PAGE_UNITS for length in lengths)
    more = []
    if left := len(rest) - shown:
        lines[shown:] = [turn.wording("and_more", count=left)]
        more = [Choice("more", saying("knowledge_query", after=rest[shown - 1].name.casefold()))]
    response = "know_these" if rows else "know_nothing"
    turn.say(response, "answer", details={"concepts": rows}, choices=more, lines="\n".join(lines))


def describe_concept(turn: Turn) -> None:
    """ "What do you know about mugs?" """
    if (concept := subject(turn)) is None:
        return
    name = turn.knowledge.concepts[concept].name
    standing = _standing(turn, turn.knowledge.learner.report([concept]).get(concept))
    lines, choices = [""], [Choice("see_photos", saying("photos_query", concept=concept))]
    for fact in concepts.facts_of(turn.db, concept):
        lines.append(turn.wording(f"fact_{fact['role']}", text=fact["text"]))
        says = saying("forget", concept=concept, fact=fact["id"])
        label = "drop_note" if fact["role"] == "note" else "drop_fact"
        choices.append(Choice(label, says, {"text": fact["text"]}))
    values: dict[str, Any] = {"name": name, "standing": standing, "facts": "\n".join(lines)}
    turn.say("concept_card", "answer", concept=name, choices=choices, **values)
    scene_of(turn).concept = concept


def show_photos(turn: Turn) -> None:
    """ "Show me all the photos of mugs", a numbered sheet at a time."""
    data = turn.said.data
    if (concept := data["concept"] if "concept" in data else subject(turn)) is None:
        return
    examples = turn.knowledge.examples(concept)
    rest = [photo for photo in examples if photo > data.get("after", 0)]
    page = rest[:SHEET]
    more = (
        [Choice("more", saying("photos_query", concept=concept, after=page[-1]))]
        if rest[SHEET:]
        else []
    )
    name = turn.knowledge.concepts[concept].name
    turn.say(
        "photos_of" if page else "no_photos",
        "answer",
        concept=name,
        photos=page,
        numbers=range(1, len(page) + 1),
        show=True,
        choices=more,
        name=name,
        photos_held=photo_count(turn, len(examples)),
    )
    put_on_show(turn, page)
    turn.frame.question = None
    scene_of(turn).concept = concept


def give_reasons(turn: Turn) -> None:
    """ "Why?" """
    evidence = scene_of(turn).evidence
    if evidence is None:
        turn.say("no_answer_yet")
        return
    photos, concept = present(turn, evidence["photos"]), evidence["concept"]
    if not photos or concept not in turn.knowledge.concepts:
        turn.say("because_nothing", "answer")
        return
    turn.say(
        "because_alike" if evidence["named"] else "because_unlike",
        "answer",
        concept=turn.knowledge.concepts[concept].name,
        photos=photos,
        show=True,
        thing=thing_of(turn, concept),
    )


def _standing(turn: Turn, standing: Standing | None) -> str:
    parts = [photo_count(turn, standing.photos if standing else 0)]
    parts.append(turn.wording(f"known_{standing.grade if standing else 'barely'}"))
    if standing and standing.confused_with is not None:
        parts.append(turn.wording("confused_with", thing=thing_of(turn, standing.confused_with)))
    return ", ".join(parts)


ACTIONS = [action(step) for step in (list_concepts, describe_concept, show_photos, give_reasons)]
