"""The skill of saying what a photo shows."""

from collections.abc import Sequence
from typing import Any

from bot.activities.teaching.facts import add_note
from bot.activities.teaching.scene import may_ask, scene_of
from bot.activities.teaching.wording import lead, name_choices, percent, thing_of, verdict_choices
from bot.dialogue import Turn
from learner import Prediction

RANKING = 5


def judge(turn: Turn, photo: int) -> Prediction:
    """Tutee's opinion of a photo, with the grounds kept in case it is asked why."""
    guess, scene = turn.knowledge.predict(photo), scene_of(turn)
    closest = guess.ranking[0][0] if guess.ranking else None
    named = guess.concept is not None
    scene.evidence = {"photos": guess.nearest, "concept": closest, "named": named}
    scene.concept = guess.concept if named else scene.concept
    return guess


def say_what_they_are(turn: Turn, photos: Sequence[int]) -> None:
    guesses = {photo: _say_what_it_is(turn, photo, len(photos) == 1) for photo in photos}
    named = {photo: concept for photo, concept in guesses.items() if concept is not None}
    if named:
        turn.expect("answer", list(named), list(named.values()))
    else:
        turn.expect("label", photos)


def _say_what_it_is(turn: Turn, photo: int, alone: bool) -> int | None:
    known, guess = turn.knowledge, judge(turn, photo)
    ranking = [known.concepts[concept].name for concept, _ in guess.ranking[:RANKING]]
    reply: dict[str, Any] = {
        "photos": [photo],
        "show": False,
        "details": {"ranking": ranking, "confidence": round(guess.confidence, 3)},
        "lead": lead(turn, photo),
    }
    invites = alone and may_ask(turn)
    if guess.concept is None:
        choices = name_choices(turn, photo, guess) if invites else []
        turn.say("dont_know", "answer", choices=choices, **reply)
        if invites:
            turn.add("tell_me")
        return None
    taught = known.named.get(photo) == guess.concept
    turn.say(
        "you_told_me" if taught else "answer_sure" if guess.sure else "answer_hedged",
        "answer",
        concept=known.concepts[guess.concept].name,
        choices=verdict_choices(turn, photo, guess.concept, guess)
        if invites and not taught
        else (),
        thing=thing_of(turn, guess.concept),
        percent=percent(guess.confidence),
        **reply,
    )
    add_note(turn, guess.concept)
    return guess.concept
