"""The skills that change what Tutee knows about a photo."""

from collections.abc import Sequence

from bot.activities.teaching import following
from bot.activities.teaching.scene import focus_on, number_of, scene_of
from bot.activities.teaching.wording import lead, thing, thing_of, undo_choice
from bot.dialogue import Choice, Turn
from bot.store import concepts, events
from bot.store.events import Edit
from nlu import Mention, names

# How many of the photos named at once are checked against what Tutee knew, or shown back.
CHECKED = 10


def concept_named(turn: Turn, mention: Mention) -> int | None:
    """The concept with this name, made if it is new. None, with a refusal, if it cannot be."""
    if (known := turn.knowledge.vocabulary.find(mention.text)) is not None:
        concept = turn.knowledge.concepts[known]
        # Begun as "ferns", it reads better as "a fern" once the teacher has said that.
        is_singular = names.key(concept.name) in names.plural_keys(mention.text) and mention.article
        if is_singular and turn.permissions.may_rename(known):
            rename(turn, known, mention)
        return known
    if len(mention.text) > names.MAX_NAME:
        turn.say("too_long_to_keep", "refuse", limit=names.MAX_NAME)
        return None
    if len(turn.knowledge.concepts) >= turn.config.max_concepts:
        turn.say("concepts_full", "refuse", limit=turn.config.max_concepts)
        return None
    with turn.edit("created") as edit:
        edit.event.concept = edit.insert(
            "concepts", knowledge_id=turn.ids.knowledge, name=mention.text, article=mention.article
        )
    return edit.event.concept


def rename(turn: Turn, concept: int, new: Mention) -> list[str]:
    """Returns the names of the routines that changed with it."""
    old = turn.knowledge.concepts[concept]
    article = new.article or (names.indefinite(new.text) if old.article in ("a", "an") else "")
    with turn.edit("renamed", concept) as edit:
        edit.update("concepts", concept, name=new.text, article=article)
        for fact in concepts.facts_of(turn.db, concept):
            if fact["role"] == "alias" and names.same(fact["text"], new.text):
                edit.delete("facts", fact["id"])
        return following.rename_in_routines(turn, edit, concept, new.text)


def take_back_if_replaced(turn: Turn) -> None:
    """A button may say something `instead_of` what a turn did, while that is the last change."""
    replaced = turn.said.data.get("instead_of")
    if replaced and replaced == events.last_undoable(turn.db, turn.ids):
        turn.knowledge.undo(replaced)


def teach(turn: Turn, photos: Sequence[int], concept: int, choices: Sequence[Choice] = ()) -> None:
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
        choices=choices,
    )
    if replaced:
        turn.add("replaced", things=", ".join(replaced))
    scene = scene_of(turn)
    _settle(turn, photos, concept)
    scene.lesson = [p for said in turn.replies if said.act == "acknowledge" for p in said.photos]
    scene.lesson = [photo for photo in dict.fromkeys(scene.lesson) if photo in known.named]
    scene.concept = scene.again = concept


def deny(turn: Turn, photos: Sequence[int], concept: int) -> None:
    """Keep photos as counter-examples, and say so."""
    denied = turn.knowledge.concepts[concept]
    had_name = any(turn.knowledge.named.get(photo) == concept for photo in photos)
    deny_photos(turn, photos, concept)
    turn.say(
        "denied",
        "acknowledge",
        photos=photos,
        show=_needs_showing(turn, photos),
        details={"denied": denied.name},
        choices=[undo_choice(turn)] if had_name else [],
        lead=lead(turn, photos[0]) if len(photos) == 1 else "",
        thing=thing(denied),
    )
    if concept not in turn.knowledge.concepts:
        turn.add("last_photo_gone")
    _settle(turn, photos)


def name_photo(turn: Turn, photo: int, concept: int) -> None:
    with turn.edit("named", concept, photo) as edit:
        _set_label(edit, photo, concept, truth=True)


def deny_photos(turn: Turn, photos: Sequence[int], concept: int) -> None:
    for photo in photos:
        if concept in turn.knowledge.concepts:  # It goes with its last example.
            with turn.edit("denied", concept, photo) as edit:
                _set_label(edit, photo, concept, truth=False)


def leave_out(turn: Turn, photos: Sequence[int], concept: int) -> None:
    """Keep the exceptions of "these are ferns, except 4" as counter-examples."""
    deny_photos(turn, photos, concept)
    numbers = [str(number) for photo in photos if (number := number_of(turn, photo))]
    if numbers:
        turn.add("left_out", which=", ".join(numbers))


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
    if turn.question and len(turn.question.photos) > 1 and {*photos} < {*turn.question.photos}:
        return False  # The sheet is just above.
    return list(photos) not in obvious and not (len(photos) == 1 and photos[0] in turn.fresh)


def _settle(turn: Turn, photos: Sequence[int], concept: int | None = None) -> None:
    """Close whatever question these words answered."""
    scene, question = scene_of(turn), turn.question
    if scene.asked_photo in photos or (concept is not None and scene.asked_concept == concept):
        scene.unanswered = 0
    if question and (question.kind in ("demonstration", "photo") or {*question.photos} & {*photos}):
        turn.close_question()
    focus_on(turn, photos)
