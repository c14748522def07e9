"""Actions that rename a thing, or make two things one. Each can be undone."""

import re

from bot.activities.teaching import following, labelling
from bot.activities.teaching.naming import known_concept, subject
from bot.activities.teaching.wording import offer_merge, photo_count, report_change
from bot.dialogue import Turn, action
from bot.store import concepts
from nlu import names


def rename(turn: Turn) -> None:
    new = turn.said.reading.named("new")
    reading = turn.said.reading
    # With the old name missed, the concept last discussed must not be renamed in its place.
    if not new or not (reading.named() or re.search(r"\b(its?|this|that)\b", reading.text.lower())):
        turn.say("how_to_rename")
    elif len(new[0].text) > names.MAX_NAME:
        turn.say("too_long_to_keep", "refuse", limit=names.MAX_NAME)
    elif (concept := subject(turn)) is not None:
        other = turn.knowledge.vocabulary.find(new[0].text)
        if other is not None and other != concept:
            offer_merge(turn, other, concept)
            return
        old = turn.knowledge.concepts[concept].name
        followed = labelling.rename(turn, concept, new[0])
        report_change(turn, "renamed", concept, old=old, name=new[0].text)
        _mention_routines(turn, followed)


def merge(turn: Turn) -> None:
    said, known = turn.said, turn.knowledge
    if "other" in said.data:
        _merge(turn, said.data["concept"], said.data["other"])
        return
    named = said.reading.named()[:2]
    if len(named) < 2:
        turn.say("how_to_merge")
        return
    first = known_concept(turn, named[0])
    second = first and known_concept(turn, named[1])
    if first is None or second is None:
        return
    if first == second:
        turn.say("already_one")
        return
    between = said.reading.text[named[0].end : named[1].start].lower().split()
    counts = known.learner.counts
    into = said.reading.form == "into" or "into" in between or "to" in between
    if into or counts.get(second, 0) > counts.get(first, 0):
        first, second = second, first
    _merge(turn, first, second)


def _merge(turn: Turn, kept: int, gone: int) -> None:
    known = turn.knowledge
    old = known.concepts[gone].name
    with turn.edit("merged", kept) as edit:
        for label in concepts.labels_of_concept(turn.db, gone):
            twins = concepts.labels_of_photo(turn.db, label["photo_id"])
            twin = next((row for row in twins if row["concept_id"] == kept), None)
            # "Not a cup, a mug" no longer holds once the two are one. The name wins.
            if twin and not label["truth"]:
                edit.delete("labels", label["id"])
                continue
            if twin:
                edit.delete("labels", twin["id"])
            edit.update("labels", label["id"], concept_id=kept)
        for fact in concepts.facts_of(turn.db, gone):
            edit.update("facts", fact["id"], concept_id=kept)
        edit.insert("facts", concept_id=kept, role="alias", text=old)
        edit.delete("concepts", gone)
        followed = following.rename_in_routines(turn, edit, gone, known.concepts[kept].name)
    report_change(
        turn, "merged", kept, old=old, photos_held=photo_count(turn, len(known.examples(kept)))
    )
    _mention_routines(turn, followed)


def _mention_routines(turn: Turn, followed: list[str]) -> None:
    if followed:
        turn.add("routines_follow", names=", ".join(f"“{name}”" for name in followed))


ACTIONS = [action(rename), action(merge)]
