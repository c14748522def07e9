"""Actions for yes and no. What they mean depends on what Tutee last said."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.activities.teaching import asking, describing, labelling
from bot.activities.teaching.scene import (
    about,
    in_question,
    pointed_at,
    remember,
    scene_of,
    wait_for_photo,
)
from bot.activities.teaching.wording import ask_choice, saying, thing_of
from bot.dialogue import Choice, Turn, Utterance, action
from nlu import Reading, positions

# These judge Tutee's answer ("correct", "wrong"), where a plain yes or no may judge the photo.
_JUDGING = ("praise", "wrong")

#: Photos, by the concept that Tutee took them for.
Guesses = dict[int, list[int]]


def confirm(turn: Turn) -> None:
    """Yes, with nothing open that it could answer."""
    if not _stands_alone(turn):
        if turn.said.reading.form == "too":
            describing.describe_again(turn)
        else:
            turn.say("tell_name" if turn.frame.expecting == "label" else "okay")


def reject(turn: Turn) -> None:
    """No, with nothing open that it could answer."""
    if _stands_alone(turn):
        return
    lesson = scene_of(turn).lesson
    if lesson and not turn.question:
        turn.say("what_instead", photos=lesson, show=False)
        turn.expect("label", lesson, renaming=True)
    else:
        asking.skip(turn)


def confirm_guess(turn: Turn) -> None:
    if _stands_alone(turn):
        return
    meant, excepted = _guesses(turn)
    if not meant:
        turn.say("which_is_wrong")
    for concept, photos in meant.items():
        turn.said = replace(turn.said, data={"concept": concept})
        remember(turn)
        labelling.teach(turn, photos, concept)
    for concept, photos in excepted.items() if meant else ():
        labelling.leave_out(turn, photos, concept)
    if turn.said.reading.form == "too":
        again = Reading("description", form="again")
        turn.then(Utterance(again, tuple(turn.fresh)))


def reject_guess(turn: Turn) -> None:
    if _stands_alone(turn):
        return
    assert turn.question
    alone = len(turn.question.photos) == 1
    if not (alone or pointed_at(turn) or positions.means_several(turn.said.reading)):
        turn.say("which_is_wrong")
        return
    for concept, photos in _guesses(turn, excepting=False)[0].items():
        _deny(turn, photos, concept)


def accept_request(turn: Turn) -> None:
    """Yes to "can you show me a mug?"."""
    if _stands_alone(turn):
        return
    assert turn.question
    concept = turn.question.concepts[0]
    turn.said = Utterance(Reading("description", form="next"), tuple(turn.fresh))
    if turn.fresh:
        describing.teach_known(turn, concept)
    else:
        turn.said = replace(turn.said, data={"concept": concept})
        wait_for_photo(turn, "send_photo_of", thing=thing_of(turn, concept))


def judge_verdict(turn: Turn) -> None:
    """Yes or no after Tutee answered "no" or "not sure" to "is this a mug?"."""
    if _stands_alone(turn):
        return
    assert turn.question
    question, reading = turn.question, turn.said.reading
    it_is, it_is_not = (Utterance.from_json(answer) for answer in question.data["answers"])
    agrees = reading.intent == "confirmation"
    if question.data["verdict"] == "no" and reading.form in _JUDGING:
        turn.then(it_is_not if agrees else it_is)
    elif question.data["verdict"] == "unsure" and reading.form not in _JUDGING:
        turn.then(it_is if agrees else it_is_not)
    else:
        # After "no, it isn't", people say "no" both to agree and to object.
        choices = [Choice("it_is", it_is), Choice("it_is_not", it_is_not)]
        values: dict[str, Any] = {
            "photos": question.photos,
            "show": False,
            "thing": question.data["thing"],
        }
        ask_choice(turn, "is_it_or_not", choices, **values)


def insist_on_buttons(turn: Turn) -> None:
    """A typed yes or no, where it could be about either of two photos."""
    if not _stands_alone(turn):
        turn.say("use_the_buttons")


def choose(turn: Turn) -> None:
    """A typed yes or no in place of a button."""
    assert turn.question
    # "Yes, forget the mug" answers a question about no photo, and names none.
    corrects = turn.said.reading.intent == "rejection" and scene_of(turn).lesson
    is_about_photos = (
        turn.question.photos or turn.fresh or (corrects and turn.question.data["optional"])
    )
    if is_about_photos and _stands_alone(turn):
        return
    if turn.said.reading.intent == "confirmation" and positions.makes_exceptions(turn.said.reading):
        turn.say("plain_yes_or_no")
        return
    yes, no = turn.question.data["answers"]
    turn.answer_with(Utterance.from_json(yes if turn.said.reading.intent == "confirmation" else no))


def _stands_alone(turn: Turn) -> bool:
    """Act on a yes or no that needs no open question: a button's, or one that holds a name."""
    said, question = turn.said, turn.question
    agrees = said.reading.intent == "confirmation"
    if "concept" in said.data:
        if agrees:
            describing.teach_known(turn, said.data["concept"])
        else:
            _deny(turn, said.photos, said.data["concept"])
    elif said.reading.names:
        _correct(turn)
    elif (
        said.photos
        and not turn.fresh
        and not set(said.photos) <= set(question.photos if question else ())
    ):
        # A reply to an older message, whose guess is no longer at hand.
        asking.react_to_photos(turn, said.photos)
    else:
        return False
    return True


def _correct(turn: Turn) -> None:
    said, scene, question = turn.said, scene_of(turn), turn.question
    guessed = question.concepts if question and question.photos else []
    # "No, it's a lime" objects to something, and "what is this one?" has claimed nothing.
    if said.reading.intent == "rejection" and scene.lesson and not (said.photos or guessed):
        photos, guessed = scene.lesson, [turn.knowledge.named.get(p, 0) for p in scene.lesson]
    else:
        photos = in_question(turn)
    # After several different answers, it must not rename them all.
    mixed = len(photos) > 1 and len(set(guessed)) > 1 and not said.photos
    if mixed and not (pointed_at(turn) or positions.means_several(said.reading)):
        turn.say("which_is_wrong")
    elif _agrees_with_another_name(turn, guessed):
        [name], concept = said.reading.named(), turn.knowledge.concepts[guessed[0]]
        renamed = about(Utterance(Reading("description", mentions=(name,))), photos)
        choices = [
            Choice(
                "name", saying("confirmation", photos, concept=concept.id), {"name": concept.name}
            ),
            Choice("name", renamed, {"name": name.text}),
        ]
        ask_choice(turn, "one_name_a_photo", choices, photos=photos, show=False)
    else:
        describing.apply_names(turn, photos)


def _agrees_with_another_name(turn: Turn, guessed: list[int]) -> bool:
    """ "Yes, pepperoni" to "is that pizza?" may add a detail or give a better name."""
    reading, vocabulary = turn.said.reading, turn.knowledge.vocabulary
    if reading.intent != "confirmation" or turn.fresh or not guessed or len(reading.named()) != 1:
        return False
    name = reading.named()[0].text
    related = [relative.concept for relative in vocabulary.relatives(name)]
    return guessed[0] not in (*vocabulary.answering_to(name), *related, vocabulary.near(name))


def _guesses(turn: Turn, excepting: bool = True) -> tuple[Guesses, Guesses]:
    """The open guesses that this yes or no is about, and those that it excepts."""
    assert turn.question
    photos, reading = turn.question.photos, turn.said.reading
    pointed = [photo for photo in pointed_at(turn) if photo in photos] if len(photos) > 1 else []
    excepts = excepting and len(photos) > 1 and positions.makes_exceptions(reading)
    meant: Guesses = {}
    excepted: Guesses = {}
    for photo, concept in zip(photos, turn.question.concepts, strict=True):
        if excepts and pointed:
            (excepted if photo in pointed else meant).setdefault(concept, []).append(photo)
        elif not excepts and (photo in pointed or not pointed):
            meant.setdefault(concept, []).append(photo)
    return meant, excepted


def _deny(turn: Turn, photos: Sequence[int], concept: int) -> None:
    turn.said = saying("rejection", photos, concept=concept)
    remember(turn)
    labelling.deny(turn, photos, concept)
    asking.ask_instead(turn, photos)


ACTIONS = [
    action(step)
    for step in (
        confirm,
        reject,
        confirm_guess,
        reject_guess,
        accept_request,
        judge_verdict,
        insist_on_buttons,
        choose,
    )
]
