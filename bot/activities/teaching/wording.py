"""Small pieces of speech that several actions share."""

from collections.abc import Sequence
from typing import Any

from bot.activities.teaching.scene import number_of, scene_of
from bot.dialogue import Choice, Turn, Utterance
from bot.store.concepts import Concept
from learner import Prediction
from nlu import Mention, Reading

SLIM_CHANCE = 0.05


def thing(named: Concept | Mention) -> str:
    """A name as it stands in a sentence. Quoted where we cannot know what article it takes."""
    name = named.name if isinstance(named, Concept) else named.text
    return f"{named.article} {name}" if named.article else f"“{name}”"


def thing_of(turn: Turn, concept: int) -> str:
    return thing(turn.knowledge.concepts[concept])


def percent(chance: float) -> int:
    """Never 100: only the teacher can be certain."""
    return min(round(100 * chance), 99)


def photo_count(turn: Turn, count: int) -> str:
    return turn.wording("one_photo" if count == 1 else "many_photos", count=count)


def lead(turn: Turn, photo: int) -> str:
    """What starts a sentence about one of several photos."""
    number = number_of(turn, photo)
    return turn.wording("number", number=number) if number else ""


def saying(intent: str, photos: Sequence[int] = (), **data: Any) -> Utterance:
    """What a button says."""
    reading = Reading(intent, form="okay" if intent == "other" else "")
    return Utterance(reading, tuple(photos), data | {"settled": True})


def undo_choice(turn: Turn) -> Choice:
    return Choice("undo", saying("undo", turn=turn.id))


def verdict_choices(turn: Turn, photo: int, concept: int, guess: Prediction) -> list[Choice]:
    """Yes, no, and the runner-up if there is one."""
    choices = [
        Choice("yes", saying("confirmation", [photo], concept=concept)),
        Choice("no", saying("rejection", [photo], concept=concept)),
    ]
    runners_up = [other for other, _ in guess.ranking[:2] if other != concept]
    return choices + [_name_choice(turn, photo, other) for other in runners_up[:1]]


def name_choices(turn: Turn, photo: int, guess: Prediction) -> list[Choice]:
    """Names that are too unlikely to say, but likely enough to save the teacher typing."""
    likely = [concept for concept, chance in guess.ranking[:2] if chance >= 2 * SLIM_CHANCE]
    return [_name_choice(turn, photo, concept) for concept in likely]


def _name_choice(turn: Turn, photo: int, concept: int) -> Choice:
    name = turn.knowledge.concepts[concept].name
    return Choice("name", saying("description", [photo], concept=concept), {"name": name})


def ask_choice(
    turn: Turn, response: str, choices: Sequence[Choice], optional: bool = False, **reply: Any
) -> None:
    """Offer buttons. A typed yes presses the first, and a typed no the last.

    Unless it is `optional`, the question is asked again after words that do not answer it.
    """
    turn.say(response, choices=choices, **reply)
    answers = [choices[0].says.to_json(), choices[-1].says.to_json()]
    concepts = [concept for choice in choices for concept in choice.says.concepts]
    data: dict[str, Any] = {"answers": answers, "optional": optional, "renaming": not optional}
    turn.expect("choice", reply.get("photos", ()), concepts, **data)


def offer_merge(turn: Turn, kept: int, gone: int, unasked: bool = False) -> None:
    """If it is Tutee's own idea, the person may pass over it."""
    choices = [
        Choice("the_same" if unasked else "merge_them", saying("merge", concept=kept, other=gone)),
        Choice("different" if unasked else "keep_apart", saying("other")),
    ]
    things: dict[str, Any] = {"kept": thing_of(turn, kept), "gone": thing_of(turn, gone)}
    ask_choice(
        turn, "same_or_different" if unasked else "merge_instead", choices, unasked, **things
    )


def report_change(turn: Turn, response: str, concept: int | None = None, **values: Any) -> None:
    if concept is not None:
        values |= {"concept": turn.knowledge.concepts[concept].name}
        values |= {"thing": thing_of(turn, concept)}
        scene_of(turn).concept = concept
    turn.say(response, "acknowledge", choices=[undo_choice(turn)], **values)
    # A "no" now objects to this, and not to the naming before it.
    answers = [saying("other").to_json(), saying("undo", turn=turn.id, ask=True).to_json()]
    turn.expect("choice", answers=answers, optional=True)
    scene_of(turn).lesson = []
    turn.why = "the teacher is tidying up"
