"""The skills that change what Tutee knows about a photo."""

from collections.abc import Sequence

from bot.activities.teaching.scene import focus_on, scene_of
from bot.activities.teaching.wording import lead, thing, thing_of
from bot.dialogue import Turn
from bot.store import concepts
from bot.store.events import Edit
from nlu import Mention, names


def concept_named(turn: Turn, mention: Mention) -> int | None:
    """The concept with this name, made if it is new. None, with a refusal, if it cannot be."""
    if (known := turn.knowledge.vocabulary.find(mention.text)) is not None:
        return known
    if len(mention.text) > names.MAX_NAME:
        turn.say("name_too_long", "refuse", limit=names.MAX_NAME)
        return None
    with turn.edit("created") as edit:
        edit.event.concept = edit.insert(
            "concepts", knowledge_id=turn.ids.knowledge, name=mention.text, article=mention.article
        )
    return edit.event.concept


def teach(turn: Turn, photos: Sequence[int], concept: int) -> None:
    """Name photos, and say so."""
    known = turn.knowledge
    before = {known.named[photo] for photo in photos if photo in known.named}
    repeated = all(known.named.get(photo) == concept for photo in photos)
    replaced = [thing_of(turn, old) for old in before - {concept}]
    for photo in photos:
        name_photo(turn, photo, concept)
    turn.say(
        "already_known" if repeated else "learned" if len(photos) == 1 else "learned_several",
        "acknowledge",
        concept=known.concepts[concept].name,
        photos=photos,
        show=_needs_showing(turn, photos),
        lead=lead(turn, photos[0]) if len(photos) == 1 else "",
        thing=thing_of(turn, concept),
        count=len(photos),
    )
    if replaced:
        turn.add("replaced", things=", ".join(replaced))
    scene = scene_of(turn)
    _settle(turn, photos, concept)
    scene.lesson = [p for said in turn.replies if said.act == "acknowledge" for p in said.photos]
    scene.lesson = [photo for photo in dict.fromkeys(scene.lesson) if photo in known.named]
    scene.concept = concept


def deny(turn: Turn, photos: Sequence[int], concept: int) -> None:
    """Keep photos as counter-examples, and say so."""
    denied = turn.knowledge.concepts[concept]
    for photo in photos:
        with turn.edit("denied", concept, photo) as edit:
            _set_label(edit, photo, concept, truth=False)
    turn.say(
        "denied",
        "acknowledge",
        photos=photos,
        show=_needs_showing(turn, photos),
        details={"denied": denied.name},
        lead=lead(turn, photos[0]) if len(photos) == 1 else "",
        thing=thing(denied),
    )
    _settle(turn, photos)


def name_photo(turn: Turn, photo: int, concept: int) -> None:
    with turn.edit("named", concept, photo) as edit:
        _set_label(edit, photo, concept, truth=True)


def drop_if_empty(edit: Edit, concept: int) -> None:
    """A concept goes with its last example, unless the teacher has said more about it."""
    if concepts.has_examples(edit.db, concept) or concepts.facts_of(edit.db, concept):
        return
    for label in concepts.labels_of_concept(edit.db, concept):
        edit.delete("labels", label["id"])
    edit.delete("concepts", concept)


def _set_label(edit: Edit, photo: int, concept: int, truth: bool) -> None:
    labels = concepts.labels_of_photo(edit.db, photo)
    if any(label["concept_id"] == concept and label["truth"] == truth for label in labels):
        return
    outdated = [old for old in labels if old["concept_id"] == concept or (truth and old["truth"])]
    for label in outdated:
        edit.delete("labels", label["id"])
    edit.insert("labels", photo_id=photo, concept_id=concept, truth=int(truth))
    for label in outdated:
        if label["truth"]:
            drop_if_empty(edit, label["concept_id"])


def _needs_showing(turn: Turn, photos: Sequence[int]) -> bool:
    """Whether the person could doubt which photos their words were taken to be about."""
    obvious = [turn.fresh, list(turn.said.photos), scene_of(turn).focus]
    if turn.question:
        obvious.append(turn.question.photos)
    return list(photos) not in obvious and not (len(photos) == 1 and photos[0] in turn.fresh)


def _settle(turn: Turn, photos: Sequence[int], concept: int | None = None) -> None:
    """Close whatever question this lesson answered."""
    scene, question = scene_of(turn), turn.question
    if scene.asked_photo in photos or (concept is not None and scene.asked_concept == concept):
        scene.unanswered = 0
    if question and (not question.photos or set(question.photos) & set(photos)):
        turn.close_question()
    focus_on(turn, photos)
