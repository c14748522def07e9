"""Actions for "this is a mug": which photos get which names."""

from collections.abc import Sequence
from dataclasses import replace

from bot.activities.teaching import asking, labelling, naming, overlapping
from bot.activities.teaching.scene import (
    about,
    numbered,
    present,
    remember,
    scene_of,
    to_be_named,
    wait_for_photo,
)
from bot.activities.teaching.wording import ask_choice, thing, thing_of
from bot.dialogue import Choice, Turn, Utterance, action
from nlu import Mention, positions

#: A name, and the photos that it is for.
Pair = tuple[Mention, list[int]]


def describe(turn: Turn) -> None:
    said = turn.said
    labelling.take_back_if_replaced(turn)
    if "concept" in said.data:
        teach_known(turn, said.data["concept"])
    elif said.reading.named() and (before := overlapping.thing_before(turn)):
        _name_or_file(turn, before)
    elif said.reading.named() or said.reading.named("denied"):
        apply_names(turn, to_be_named(turn))
    elif said.reading.form == "again":
        describe_again(turn)
    else:
        turn.say("name_missing")


def _name_or_file(turn: Turn, before: int) -> None:
    [name] = turn.said.reading.named()
    if overlapping.is_a_kind(turn, name):
        overlapping.ask_which(turn, before)
        return
    remember(turn)
    way_back = overlapping.meant(turn, before)
    naming.teach_name(turn, name, to_be_named(turn), [way_back])


def resume(turn: Turn) -> None:
    """A photo has come for words that were waiting for it."""
    assert turn.question
    words = Utterance.from_json(turn.question.data["words"])
    loose = turn.question.data["loose"]
    turn.close_question()
    meant = Utterance(words.reading, turn.said.photos, words.data | turn.said.data)
    if not loose:
        turn.then(meant)
        return
    choices = [Choice("yes", meant), Choice("no", turn.said)]
    named = " and ".join(map(thing, words.reading.named()))
    ask_choice(turn, "is_it_or_not", choices, optional=True, photos=meant.photos, thing=named)


def describe_again(turn: Turn) -> None:
    """ "Another one": the concept that Tutee asked to see, or else the last one taught."""
    scene, question = scene_of(turn), turn.question
    if question and question.kind == "example" and not turn.said.photos:
        turn.then(Utterance(replace(turn.said.reading, intent="demonstration_query")))
    elif question and question.kind == "demonstration":
        teach_known(turn, question.concepts[0])
    elif scene.again is not None:
        teach_known(turn, scene.again)
    elif not turn.fresh:  # A photo gets a guess at the end of the turn.
        turn.say("another_what")


def teach_known(turn: Turn, concept: int) -> None:
    if concept not in turn.knowledge.concepts:
        turn.say("another_what")
        return
    turn.said = replace(turn.said, data=turn.said.data | {"concept": concept})
    photos = to_be_named(turn)
    # "Another one" after a quiz announces a photo. It does not name the one just discussed.
    if photos and (turn.said.photos or scene_of(turn).last is None):
        remember(turn)
        naming.teach_name(turn, Mention(turn.knowledge.concepts[concept].name), photos)
    else:
        wait_for_photo(turn, "send_photo_of", thing=thing_of(turn, concept))


def apply_names(turn: Turn, photos: Sequence[int]) -> None:
    """Give the names in the sentence to `photos`, or to those that it points at."""
    pairs = _pair_up(turn, photos)
    if not pairs:
        return
    remember(turn)
    # The exceptions of "ferns, except 4" are a denial at the same place as the name.
    places = {mention.start for mention, _ in pairs if mention.role == "name"}
    exceptions = {m.start: its for m, its in pairs if m.role == "denied" and m.start in places}
    for mention, its_photos in pairs:
        if mention.role == "denied" and mention.start not in exceptions:
            _deny(turn, mention, its_photos)
    for mention, its_photos in pairs:
        if mention.role == "name":
            concept = naming.teach_name(turn, mention, its_photos)
            if concept is not None and mention.start in exceptions:
                labelling.leave_out(turn, exceptions[mention.start], concept)
    if not places:
        asking.ask_instead(turn, pairs[-1][1])


def _pair_up(turn: Turn, photos: Sequence[int]) -> list[Pair]:
    reading, counted = turn.said.reading, numbered(turn)
    if counted and (assigned := positions.assign(reading, len(counted))) is not None:
        pairs = [(name, present(turn, (counted[at] for at in ats))) for name, ats in assigned]
        if not any(its_photos for _, its_photos in pairs):
            turn.say("which_number")
        return [pair for pair in pairs if pair[1]]
    names, denied = positions.rivals(reading, len(photos)), reading.named("denied")
    if not photos:
        if names:
            wait_for_photo(turn, "send_photo_of", thing=" and ".join(map(thing, names)))
        else:
            wait_for_photo(turn, "send_photo")
        return []
    denials = [(mention, list(photos)) for mention in denied]
    if len(names) <= 1:
        return denials + [(name, list(photos)) for name in names]
    in_order = counted if turn.said.photos and counted else photos
    if len(names) == len(in_order):
        return [(name, [photo]) for name, photo in zip(names, in_order, strict=True) if photo]
    if len(photos) > 1:
        turn.say("names_mismatch", photos=photos, names=len(names), count=len(photos))
        return []
    choices = [
        Choice(
            "name",
            about(Utterance(replace(reading, mentions=(name,))), photos),
            {"name": name.text},
        )
        for name in names[:5]
    ]
    turn.say("one_name_a_photo", photos=photos, choices=choices)
    turn.expect("label", photos, renaming=True)
    return []


def _deny(turn: Turn, mention: Mention, photos: list[int]) -> None:
    concepts = turn.knowledge.vocabulary.answering_to(mention.text)
    for concept in concepts:
        labelling.deny(turn, photos, concept)
    if not (concepts or turn.said.reading.named() or naming.unclear(turn, mention, photos)):
        turn.say("denied_unknown", photos=photos, thing=thing(mention))


ACTIONS = [action(describe), action(resume)]
