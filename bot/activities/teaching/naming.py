"""From a name as typed to a concept, asking where a wrong choice would teach the wrong thing."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.activities.teaching import facts, labelling
from bot.activities.teaching.scene import about, may_ask, scene_of
from bot.activities.teaching.wording import ask_choice, offer_merge, saying, thing, thing_of
from bot.dialogue import Choice, Turn, Utterance
from learner import Prediction
from nlu import Mention, Reading
from nlu.vocabulary import Relative


def teach_name(
    turn: Turn, mention: Mention, photos: Sequence[int], choices: Sequence[Choice] = ()
) -> int | None:
    """Give photos a name. Returns its concept, or None if a question has to come first."""
    known = turn.knowledge
    concept = known.vocabulary.find(mention.text)
    is_new = concept is None and not turn.said.data.get("as_typed")
    if is_new and _ask_about_near_miss(turn, mention, _naming(turn, mention, photos), photos):
        return None
    relatives = known.vocabulary.relatives(mention.text) if is_new else []
    relatives = [r for r in relatives if not _is_only_these(turn, r.concept, photos)]
    sorts = [r.concept for r in relatives if not r.longer and r.extra != "other"]
    if len(set(sorts)) > 1 and not turn.permissions.allows("challenges"):
        relatives = []
    elif len(set(sorts)) > 1:
        _ask_which_sort(turn, mention, photos, sorts)
        return None
    if relatives and _is_the_same_thing(turn, mention, photos, relatives[0]):
        return _fold(turn, mention, photos, relatives[0])
    doubt = _objection(turn, photos, concept, relatives)
    concept = labelling.concept_named(turn, mention)
    if concept is None:
        return None
    labelling.teach(turn, photos, concept, choices)
    facts.keep_those_said(turn, concept)
    if doubt:
        _challenge(turn, concept, *doubt)
    elif relatives and _may_be_the_same(turn, relatives[0]):
        offer_merge(turn, relatives[0].concept, concept, unasked=True)
    return concept


def _is_only_these(turn: Turn, concept: int, photos: Sequence[int]) -> bool:
    examples = turn.knowledge.examples(concept)
    return (
        turn.said.reading.intent in ("description", "rejection")
        and {*photos} >= {*examples} > set()
    )


def _naming(turn: Turn, mention: Mention, photos: Sequence[int], **data: Any) -> Utterance:
    """What a button says to give these photos this name."""
    extras = [m for m in turn.said.reading.mentions if m.role in facts.ROLES]
    return about(Utterance(Reading("description", mentions=(mention, *extras))), photos, **data)


def _ask_about_near_miss(
    turn: Turn, mention: Mention, said: Utterance, photos: Sequence[int]
) -> bool:
    near = turn.knowledge.vocabulary.near(mention.text)
    # "Oops, I meant chair" mends the only photo of "chiar", and needs no asking.
    if near is None or (photos and _is_only_these(turn, near, photos)):
        return False
    meant = turn.knowledge.concepts[near]
    mentions = [replace(m, text=meant.name) if m == mention else m for m in said.reading.mentions]
    corrected = replace(said, reading=replace(said.reading, mentions=tuple(mentions)))
    as_typed = replace(said, data=said.data | {"as_typed": True})
    choices = [
        Choice("yes_name", corrected, {"name": meant.name}),
        Choice("no_name", as_typed, {"name": mention.text}),
    ]
    ask_choice(turn, "did_you_mean", choices, photos=photos, show=False, thing=thing(meant))
    return True


def unclear(turn: Turn, mention: Mention, photos: Sequence[int] = ()) -> bool:
    """Ask "did you mean?" if a name that should be known is a slip away from one that is."""
    if turn.said.data.get("as_typed") or turn.knowledge.vocabulary.answering_to(mention.text):
        return False
    said = about(turn.said, photos) if photos else turn.said
    return _ask_about_near_miss(turn, mention, said, photos)


def _ask_which_sort(turn: Turn, mention: Mention, photos: Sequence[int], sorts: list[int]) -> None:
    """ "A mug", where a red mug and a blue mug are known."""
    concepts = [turn.knowledge.concepts[sort] for sort in dict.fromkeys(sorts)][:4]
    choices = [
        Choice("name", saying("description", photos, concept=concept.id), {"name": concept.name})
        for concept in concepts
    ]
    apart = _naming(turn, mention, photos, as_typed=True)
    choices.append(Choice("just_name", apart, {"name": mention.text}))
    turn.say("which_sort", photos=photos, show=False, choices=choices, name=mention.text)
    turn.expect("label", photos, renaming=True)


def _is_the_same_thing(
    turn: Turn, mention: Mention, photos: Sequence[int], relative: Relative[int]
) -> bool:
    """Whether the extra words only describe, as in "a ripe yellow banana" and "a banana"."""
    known = turn.knowledge
    # Objecting to "banana" with "an unripe banana" insists on the difference.
    if relative.extra == "other" or turn.said.reading.intent == "rejection":
        return False
    name = known.concepts[relative.concept].name
    if relative.longer and any(
        not sibling.longer and sibling.extra == relative.extra
        for sibling in known.vocabulary.relatives(name)
    ):
        return False  # This teacher tells such things apart.
    if relative.extra == "state":
        return True
    verdicts = (known.learner.verify(known.vector(photo), [relative.concept]) for photo in photos)
    return relative.longer and all(verdict.answer != "no" for verdict in verdicts)


def _fold(turn: Turn, mention: Mention, photos: Sequence[int], relative: Relative[int]) -> int:
    longer = mention.text if relative.longer else turn.knowledge.concepts[relative.concept].name
    if not relative.longer and turn.permissions.may_rename(relative.concept):
        labelling.rename(turn, relative.concept, mention)
    apart = _naming(turn, mention, photos, as_typed=True, instead_of=turn.id)
    labelling.teach(turn, photos, relative.concept, [Choice("keep_apart", apart)])
    turn.add("folded", longer=longer)
    facts.keep_those_said(turn, relative.concept)
    return relative.concept


def _may_challenge(turn: Turn) -> bool:
    return may_ask(turn) and turn.permissions.allows("challenges")


def _may_be_the_same(turn: Turn, relative: Relative[int]) -> bool:
    """Whether to ask if "ground ivy" is "ivy". Never in the middle of a pile."""
    is_close = relative.longer or relative.extra != "other"
    is_free = _may_challenge(turn) and not scene_of(turn).pile
    return is_close and is_free and relative.concept in turn.knowledge.concepts


def _objection(
    turn: Turn, photos: Sequence[int], concept: int | None, relatives: list[Relative[int]]
) -> tuple[int, Mention, Prediction] | None:
    """A photo that Tutee is sure is something else, with what it takes it for."""
    known, question = turn.knowledge, turn.question
    # A teacher who is answering or correcting Tutee has already heard what it thinks.
    told = question.photos if question and question.concepts else ()
    said = turn.said
    corrects = (
        said.reading.intent == "rejection" or "corrects" in said.data or not said.reading.text
    )
    if corrects or not _may_challenge(turn) or len(turn.replies) > 1:
        return None
    agreeable = {concept, *(relative.concept for relative in relatives)}
    for photo in photos[: labelling.CHECKED]:
        guess = known.predict(photo)
        if guess.sure and guess.concept not in agreeable and photo not in told:
            rival = known.concepts[guess.ranking[0][0]]
            return photo, Mention(rival.name, article=rival.article), guess
    return None


def _challenge(turn: Turn, concept: int, photo: int, rival: Mention, guess: Prediction) -> None:
    """The name stands, but either it or an earlier one may be a slip."""
    earlier = [] if photo in guess.nearest[:1] else guess.nearest[:1]
    taught = thing_of(turn, concept)
    choices = [Choice("name_is_right", saying("other"))]
    for other in earlier:
        says = saying("description", [other], concept=concept)
        choices.append(Choice("earlier_is", says, {"thing": taught}))
    revert = about(Utterance(Reading("description", mentions=(rival,))), [photo], as_typed=True)
    choices.append(Choice("new_is", revert, {"thing": thing(rival)}))
    response = "challenge" if earlier else "challenge_same"
    turn.say(response, photos=earlier, choices=choices, thing=thing(rival))
    # Only the buttons answer this: a typed "no" could mean either photo.
    turn.expect("notice")


def known_concept(turn: Turn, mention: Mention) -> int | None:
    """The one concept that a name refers to. None, with a reply, if there is not exactly one."""
    vocabulary = turn.knowledge.vocabulary
    if (concept := vocabulary.find(mention.text)) is not None:
        return concept
    if unclear(turn, mention):
        return None
    several = [turn.knowledge.concepts[c].name for c in vocabulary.answering_to(mention.text)]
    if not several:
        turn.say("never_taught", lead="", thing=thing(mention))
        return None
    said, choices = turn.said, []
    for name in several[:5]:
        mentions = [replace(m, text=name) if m == mention else m for m in said.reading.mentions]
        reading = replace(said.reading, mentions=tuple(mentions))
        choices.append(Choice("name", replace(said, reading=reading), {"name": name}))
    turn.say("which_concept", choices=choices)
    return None


def subject(turn: Turn) -> int | None:
    """The concept that was named, or else the one just discussed. None, with a reply, if none."""
    if named := turn.said.reading.named():
        return known_concept(turn, named[0])
    replied = {turn.knowledge.named.get(photo) for photo in turn.said.photos} - {None}
    concept = replied.pop() if len(replied) == 1 else scene_of(turn).concept
    if concept is None:
        turn.say("which_thing")
    return concept
