"""Actions that reshape what was taught. Each can be undone."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.activities.teaching import facts, lessons
from bot.activities.teaching.naming import known_concept
from bot.activities.teaching.scene import (
    focus_on,
    in_question,
    pointed_at,
    present,
    scene_of,
    to_be_named,
)
from bot.activities.teaching.wording import ask_choice, photo_count, saying, thing_of, undo_choice
from bot.dialogue import Choice, Turn, action
from bot.store import concepts, routines
from bot.store.events import Edit
from nlu import names, positions


def subject(turn: Turn) -> int | None:
    """The concept that was named, or else the one just discussed. None, with a reply, if none."""
    if named := turn.said.reading.named():
        return known_concept(turn, named[0])
    replied = {turn.knowledge.named.get(photo) for photo in turn.said.photos} - {None}
    concept = replied.pop() if len(replied) == 1 else scene_of(turn).concept
    if concept is None:
        turn.say("which_thing")
    return concept


def tell_fact(turn: Turn) -> None:
    """ "Also called digitalis", "nettles are weeds", "note: water on Sundays" """
    said, known = turn.said, turn.knowledge
    role, named = said.reading.intent, said.reading.named()
    facts_said = said.reading.named(role)
    if _is_a_lesson(turn):
        # With no other name, "it's a kind of fern" is the best name there is.
        mentions = said.reading.mentions if named else (replace(facts_said[0], role="name"),)
        turn.then(
            replace(said, reading=replace(said.reading, intent="description", mentions=mentions))
        )
        return
    if not facts_said:
        turn.say(f"how_to_{role}")
        return
    subjects = [] if named else [subject(turn)]
    for name in named:
        # "Weeds are plants" is true of every weed.
        members = known.vocabulary.answering_to(name.text) if role == "kind" else []
        subjects += members or [known_concept(turn, name)]
    for concept in filter(None, subjects):
        for fact in facts_said:
            other = known.vocabulary.find(fact.text) if role == "alias" else None
            if other is not None and other != concept:
                _offer_merge(turn, concept, other)
                continue
            replaces = role == "note" and known.concepts[concept].facts.get("note")
            if facts.keep(turn, concept, fact):
                _done(
                    turn, "replaced_note" if replaces else f"kept_{role}", concept, text=fact.text
                )


def _is_a_lesson(turn: Turn) -> bool:
    """Whether a fact also names the photo in view, as "foxglove, also called digitalis" does."""
    reading = turn.said.reading
    named, told = reading.named(), reading.named(reading.intent)
    if named and turn.fresh:
        return True
    if not told or not to_be_named(turn):
        return False
    if not named:
        return reading.intent == "kind" and not scene_of(turn).lesson
    states_a_fact = {"is", "are"} & {*reading.text[named[0].end : told[0].start].lower().split()}
    is_new = not turn.knowledge.vocabulary.answering_to(named[0].text)
    return reading.intent == "alias" and is_new and not states_a_fact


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
            _offer_merge(turn, other, concept)
            return
        old = turn.knowledge.concepts[concept].name
        lessons.rename(turn, concept, new[0])
        _done(turn, "renamed", concept, old=old, name=new[0].text)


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
    _done(turn, "merged", kept, old=old, photos_held=photo_count(turn, len(known.examples(kept))))


def forget(turn: Turn) -> None:
    said, known = turn.said, turn.knowledge
    if "fact" in said.data:
        _forget_fact(turn, said.data["concept"], said.data["fact"])
    elif said.data.get("confirmed"):
        _forget(turn, said.data["concepts"])
    elif said.reading.form == "all" or [n.lower() for n in said.reading.names] in _EVERYTHING:
        _confirm_forgetting(turn, None)
    elif not said.reading.named():
        turn.say("how_to_forget")
    else:
        chosen = [known_concept(turn, name) for name in positions.listed(said.reading)]
        if all(concept in known.concepts for concept in chosen):
            _confirm_forgetting(turn, list(dict.fromkeys(filter(None, chosen))))


_EVERYTHING = (["everything"], ["all"])


def _confirm_forgetting(turn: Turn, chosen: list[int] | None) -> None:
    known = turn.knowledge
    its_routines = _routines_among(turn, chosen)
    turn.permissions.check_forgetting(chosen or known.concepts, its_routines)
    choices = [
        Choice("forget_it", saying("forget", concepts=chosen, confirmed=True)),
        Choice("keep_it", saying("other")),
    ]
    count = len(known) if chosen is None else sum(len(known.examples(c)) for c in chosen)
    what = " and ".join(f"“{known.concepts[concept].name}”" for concept in chosen or ())
    response = "really_forget_all" if chosen is None else "really_forget"
    held, also = photo_count(turn, count), turn.wording("and_routines") if its_routines else ""
    ask_choice(turn, response, choices, things=what, photos_held=held, routines=also)


def _routines_among(turn: Turn, chosen: list[int] | None) -> list[int]:
    """They go only with everything."""
    return list(routines.ids(turn.db, turn.ids.knowledge).values()) if chosen is None else []


def _forget(turn: Turn, chosen: list[int] | None) -> None:
    known = turn.knowledge
    gone = [concept for concept in known.concepts if chosen is None or concept in chosen]
    what = " and ".join(f"“{known.concepts[concept].name}”" for concept in gone)
    with turn.edit("forgotten", gone[0] if len(gone) == 1 else None) as edit:
        for concept in gone:
            for label in concepts.labels_of_concept(turn.db, concept):
                edit.delete("labels", label["id"])
                if label["truth"]:
                    edit.update("photos", label["photo_id"], removed=turn.id)
            for fact in concepts.facts_of(turn.db, concept):
                edit.delete("facts", fact["id"])
            edit.delete("concepts", concept)
        for photo in known.unnamed if chosen is None else ():
            edit.update("photos", photo, removed=turn.id)
        for routine in _routines_among(turn, chosen):
            edit.delete("routines", routine)
    if edit.event.changes:
        _done(turn, "forgot_all" if chosen is None else "forgot", things=what)
    else:
        turn.say("nothing_to_forget")


def _forget_fact(turn: Turn, concept: int, fact: int) -> None:
    row = next((row for row in concepts.facts_of(turn.db, concept) if row["id"] == fact), None)
    if row is None:
        turn.say("nothing_to_forget")
        return
    with turn.edit("forgotten", concept) as edit:
        edit.delete("facts", fact)
        lessons.drop_if_empty(edit, concept)
    _done(turn, "forgot", things=f"“{row['text']}”")


def remove_photo(turn: Turn) -> None:
    photos = pointed_at(turn)
    if not photos:
        photos = in_question(turn)
        several = positions.means_several(turn.said.reading) or turn.said.photos
        # Straight after a lesson, Tutee may have brought up another photo.
        lesson = scene_of(turn).lesson
        either = lesson and lesson != photos and not turn.said.photos
        if positions.has_number(turn.said.reading) or either or (len(photos) > 1 and not several):
            photos = []
    if not photos:
        turn.say("remove_which")
        return
    held = {turn.knowledge.named.get(photo) for photo in photos}
    of = thing_of(turn, concept) if len(held) == 1 and (concept := held.pop()) else None
    with turn.edit("removed", photo=photos[0] if len(photos) == 1 else None) as edit:
        _remove(edit, photos, turn.id)
    turn.fresh = present(turn, turn.fresh)
    turn.close_question()
    focus_on(turn, [])
    _done(
        turn, "removed_of" if of else "removed", of=of, photos_held=photo_count(turn, len(photos))
    )


def _remove(edit: Edit, photos: Sequence[int], turn: int) -> None:
    for photo in photos:
        labels = concepts.labels_of_photo(edit.db, photo)
        for label in labels:
            edit.delete("labels", label["id"])
        edit.update("photos", photo, removed=turn)
        for label in labels:
            if label["truth"]:
                lessons.drop_if_empty(edit, label["concept_id"])


def _offer_merge(turn: Turn, kept: int, gone: int) -> None:
    choices = [
        Choice("merge_them", saying("merge", concept=kept, other=gone)),
        Choice("keep_apart", saying("other")),
    ]
    ask_choice(turn, "merge_instead", choices, one=thing_of(turn, kept), other=thing_of(turn, gone))


def _done(turn: Turn, response: str, concept: int | None = None, **values: Any) -> None:
    if concept is not None:
        values |= {"concept": turn.knowledge.concepts[concept].name}
        values |= {"thing": thing_of(turn, concept)}
        scene_of(turn).concept = concept
    turn.say(response, "acknowledge", choices=[undo_choice(turn)], **values)
    # A "no" now objects to this, and not to the lesson before it.
    answers = [saying("other").to_json(), saying("undo", turn=turn.id, ask=True).to_json()]
    turn.expect("choice", answers=answers, optional=True)
    scene_of(turn).lesson = []
    turn.why = "the teacher is tidying up"


ACTIONS = [action(step) for step in (tell_fact, rename, merge, forget, remove_photo)]
