"""Actions that take away a thing, a fact or a photo. Each can be undone."""

from collections.abc import Sequence

from bot.activities.teaching import labelling
from bot.activities.teaching.naming import known_concept
from bot.activities.teaching.scene import focus_on, in_question, pointed_at, present, scene_of
from bot.activities.teaching.wording import ask_choice, photo_count, report_change, saying, thing_of
from bot.dialogue import Choice, Turn, action
from bot.store import concepts, routines
from bot.store.events import Edit
from nlu import positions

_EVERYTHING = (["everything"], ["all"])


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
        report_change(turn, "forgot_all" if chosen is None else "forgot", things=what)
    else:
        turn.say("nothing_to_forget")


def _forget_fact(turn: Turn, concept: int, fact: int) -> None:
    row = next((row for row in concepts.facts_of(turn.db, concept) if row["id"] == fact), None)
    if row is None:
        turn.say("nothing_to_forget")
        return
    with turn.edit("forgotten", concept) as edit:
        edit.delete("facts", fact)
        labelling.drop_if_empty(edit, concept)
    report_change(turn, "forgot", things=f"“{row['text']}”")


def remove_photo(turn: Turn) -> None:
    photos = pointed_at(turn)
    if not photos:
        photos = in_question(turn)
        several = positions.means_several(turn.said.reading) or turn.said.photos
        # Straight after a naming, Tutee may have brought up another photo.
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
    report_change(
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
                labelling.drop_if_empty(edit, label["concept_id"])


ACTIONS = [action(forget), action(remove_photo)]
