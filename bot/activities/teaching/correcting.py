"""Actions for yes and no. What they mean depends on what Tutee last said."""

from dataclasses import replace

from bot.activities.teaching import asking, describing, lessons
from bot.activities.teaching.scene import (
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
    by_concept: dict[int, list[int]] = {}
    for photo, concept in _guesses(turn):
        by_concept.setdefault(concept, []).append(photo)
    for concept, photos in by_concept.items():
        turn.said = replace(turn.said, data={"concept": concept})
        remember(turn)
        lessons.teach(turn, photos, concept)
    if turn.said.reading.form == "too":
        again = Reading("description", form="again")
        turn.then(Utterance(again, tuple(turn.fresh)))


def reject_guess(turn: Turn) -> None:
    if _stands_alone(turn):
        return
    guesses = _guesses(turn)
    if len(guesses) > 1:
        turn.say("which_is_wrong")
    else:
        _deny(turn, *guesses[0])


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
        values = {"photos": question.photos, "show": False, "thing": question.data["thing"]}
        ask_choice(turn, "is_it_or_not", choices, **values)


def choose(turn: Turn) -> None:
    """A typed yes or no in place of a button."""
    if _stands_alone(turn):
        return
    assert turn.question
    yes, no = turn.question.data["answers"]
    turn.close_question()
    turn.then(Utterance.from_json(yes if turn.said.reading.intent == "confirmation" else no))


def _stands_alone(turn: Turn) -> bool:
    """Act on a yes or no that needs no open question: a button's, or one that holds a name."""
    said, question = turn.said, turn.question
    agrees = said.reading.intent == "confirmation"
    if "concept" in said.data:
        if agrees:
            describing.teach_known(turn, said.data["concept"])
        else:
            _deny(turn, said.photos[0], said.data["concept"])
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
    else:
        describing.apply_names(turn, photos)


def _guesses(turn: Turn) -> list[tuple[int, int]]:
    """The open guesses that this yes or no is about, each as (photo, concept)."""
    assert turn.question
    guesses = list(zip(turn.question.photos, turn.question.concepts, strict=True))
    meant = pointed_at(turn) if len(guesses) > 1 else []
    return [guess for guess in guesses if guess[0] in meant] or guesses


def _deny(turn: Turn, photo: int, concept: int) -> None:
    turn.said = saying("rejection", [photo], concept=concept)
    remember(turn)
    lessons.deny(turn, [photo], concept)
    asking.ask_instead(turn, [photo])


ACTIONS = [
    action(step)
    for step in (
        confirm,
        reject,
        confirm_guess,
        reject_guess,
        accept_request,
        judge_verdict,
        choose,
    )
]
