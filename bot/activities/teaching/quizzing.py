"""Actions for questions put to Tutee."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.activities.teaching.asking import may_ask
from bot.activities.teaching.scene import (
    about,
    focus_on,
    in_question,
    pointed_at,
    present,
    remember,
    scene_of,
    wait_for_photo,
)
from bot.activities.teaching.wording import (
    SLIM_CHANCE,
    lead,
    name_choices,
    percent,
    thing,
    thing_of,
    verdict_choices,
)
from bot.dialogue import Turn, Utterance, action
from learner import Verdict
from nlu import Mention, Reading, positions

RANKING = 5


def identify(turn: Turn) -> None:
    """ "What is this?" """
    photos = _asked_about(turn)
    if not photos:
        return
    guesses = {photo: say_what_it_is(turn, photo, len(photos) == 1) for photo in photos}
    named = {photo: concept for photo, concept in guesses.items() if concept is not None}
    if named:
        turn.expect("answer", list(named), list(named.values()))
    else:
        turn.expect("label", photos)


def say_what_it_is(turn: Turn, photo: int, alone: bool) -> int | None:
    known = turn.knowledge
    guess = known.predict(photo)
    ranking = [known.concepts[concept].name for concept, _ in guess.ranking[:RANKING]]
    details = {"ranking": ranking, "confidence": round(guess.confidence, 3)}
    reply: dict[str, Any] = {
        "photos": [photo],
        "show": False,
        "details": details,
        "lead": lead(turn, photo),
    }
    if guess.concept is None:
        invites = alone and may_ask(turn)
        choices = name_choices(turn, photo, guess) if invites else []
        turn.say("dont_know", "answer", choices=choices, **reply)
        if invites:
            turn.add("tell_me")
        return None
    taught = known.named.get(photo) == guess.concept
    checkable = alone and may_ask(turn) and not taught
    turn.say(
        "you_told_me" if taught else "answer_sure" if guess.sure else "answer_hedged",
        "answer",
        concept=known.concepts[guess.concept].name,
        choices=verdict_choices(turn, photo, guess.concept, guess) if checkable else (),
        thing=thing_of(turn, guess.concept),
        percent=percent(guess.confidence),
        **reply,
    )
    return guess.concept


def verify(turn: Turn) -> None:
    """ "Is this a mug?", "Is this a cup or a bowl?" """
    names = positions.listed(turn.said.reading)
    if not names:
        identify(turn)
        return
    photos = _asked_about(turn)
    results = {photo: _say_whether(turn, photo, names) for photo in photos}
    agreed = {photo: concept for photo, (_, concept) in results.items() if concept is not None}
    if agreed:
        turn.expect("answer", list(agreed), list(agreed.values()))
    elif len(photos) == len(names) == 1:
        it_is = Reading("description", mentions=(names[0],))
        it_is_not = Reading("rejection", mentions=(replace(names[0], role="denied"),))
        answers = [about(Utterance(reading), photos).to_json() for reading in (it_is, it_is_not)]
        verdict = results[photos[0]][0]
        turn.expect("verdict", photos, answers=answers, verdict=verdict, thing=thing(names[0]))
    elif photos:
        turn.expect("label", photos)


def _say_whether(turn: Turn, photo: int, names: list[Mention]) -> tuple[str, int | None]:
    """Answer for one photo. Returns the verdict, and the concept if it is yes."""
    known = turn.knowledge
    guess = known.predict(photo)
    options = [(name, known.answering_to(name.text)) for name in names]
    verdict, name, concepts = max(
        ((_verdict(turn, photo, concepts), name, concepts) for name, concepts in options),
        key=lambda option: (
            option[0].answer == "yes",
            option[0].answer == "unsure",
            option[0].chance,
        ),
    )
    concept = next((concept for concept, _ in guess.ranking if concept in concepts), None)
    agreed = concept if verdict.answer == "yes" else None
    if not concepts:
        response = "never_taught"
    elif len(names) > 1:
        response = {"yes": "answer_hedged", "no": "neither", "unsure": "verdict_unsure"}[
            verdict.answer
        ]
        response = "answer_sure" if agreed is not None and guess.sure else response
    else:
        response = f"verdict_{verdict.answer}"
    turn.say(
        response,
        "answer",
        concept=None if concept is None else known.concepts[concept].name,
        photos=[photo],
        show=False,
        details={"verdict": verdict.answer},
        lead=lead(turn, photo),
        thing=thing(name) if agreed is None else thing_of(turn, agreed),
        percent=percent(1 - verdict.chance if verdict.answer == "no" else verdict.chance),
    )
    if agreed is None and guess.concept is not None:
        turn.add("looks_like", thing=thing_of(turn, guess.concept))
    return verdict.answer, agreed


def demonstrate(turn: Turn) -> None:
    """ "Show me a mug", "Which of these is a mug?" """
    said, scene, known = turn.said, scene_of(turn), turn.knowledge
    name = next(iter(said.reading.named()), None)
    if name:
        concepts = known.answering_to(name.text)
    else:
        concepts = [] if scene.concept is None else [scene.concept]
    concepts = [concept for concept in concepts if concept in known.learner.counts]
    if not concepts:
        turn.say(
            "never_taught" if name else "show_what", "answer", lead="", thing=name and thing(name)
        )
        return
    wanted = thing(name) if name else thing_of(turn, concepts[0])
    among = said.reading.form == "among"
    if turn.fresh or (among and len(said.photos or scene.view) > 1):
        remember(turn)
        _pick(turn, present(turn, said.photos or scene.view), concepts, wanted)
    elif among and (positions.means_several(said.reading) or "which" in said.reading.text.lower()):
        wait_for_photo(turn, "send_photos")
    else:
        show_example(turn, concepts)


def show_example(turn: Turn, concepts: Sequence[int]) -> None:
    scene, known = scene_of(turn), turn.knowledge
    examples = sorted(photo for concept in concepts for photo in known.examples(concept))
    photo = scene.shown = next((photo for photo in examples if photo > scene.shown), examples[0])
    concept = known.concepts[known.named[photo]]
    turn.say(
        "here_is", "answer", concept=concept.name, photos=[photo], show=True, thing=thing(concept)
    )
    turn.expect("example", [photo], [concept.id])
    scene.concept, scene.lesson = concept.id, []


def _pick(turn: Turn, photos: list[int], concepts: list[int], wanted: str) -> None:
    known = turn.knowledge
    verdicts = {photo: _verdict(turn, photo, concepts) for photo in photos}
    likeliest = max(photos, key=lambda photo: verdicts[photo].chance, default=None)
    # The question says that one of them is, so a slim chance is enough to hedge on.
    if likeliest is None or verdicts[likeliest].chance < SLIM_CHANCE:
        turn.say("none_of_them", "answer", details={"among": photos}, thing=wanted)
        turn.frame.question = None
        return
    others = [photo for photo in photos if verdicts[photo].answer == "yes" and photo != likeliest]
    picked = [likeliest, *others]
    guessed = [
        next(c for c, _ in known.predict(photo).ranking if c in concepts) for photo in picked
    ]
    counted = turn.said.data.get("as_sent") or list(turn.said.photos or scene_of(turn).view)
    numbers = [counted.index(photo) + 1 for photo in picked]
    sure = verdicts[likeliest].answer == "yes"
    turn.say(
        "picked_several" if others else "picked" if sure else "picked_unsure",
        "answer",
        concept=known.concepts[guessed[0]].name,
        photos=picked,
        numbers=numbers,
        show=True,
        number=", ".join(map(str, sorted(numbers))),
        thing=wanted,
        percent=percent(verdicts[likeliest].chance),
    )
    focus_on(turn, picked)
    turn.expect("answer", picked, guessed)


def list_concepts(turn: Turn) -> None:
    """ "What do you know?" """
    known = turn.knowledge
    counts = known.learner.counts
    listed = sorted(known.concepts.values(), key=lambda concept: concept.name.casefold())
    rows = [{"name": concept.name, "photos": counts.get(concept.id, 0)} for concept in listed]
    lines = [
        turn.wording("concept_one" if row["photos"] == 1 else "concept_line", **row) for row in rows
    ]
    response = "know_these" if rows else "know_nothing"
    turn.say(response, "answer", details={"concepts": rows}, lines="\n".join(lines))


def _asked_about(turn: Turn) -> list[int]:
    """The photos that a question is about. With none yet, the question waits for one."""
    scene, said = scene_of(turn), turn.said
    photos = pointed_at(turn) or in_question(turn)
    # "And this one?" cannot be about a photo that has just been answered.
    if not photos or (said.reading.form == "again" and photos == scene.focus and scene.last):
        wait_for_photo(turn, "send_photo")
        return []
    remember(turn)
    focus_on(turn, photos)
    return photos


def _verdict(turn: Turn, photo: int, concepts: list[int]) -> Verdict:
    return turn.knowledge.learner.verify(turn.knowledge.vector(photo), concepts)


ACTIONS = [action(identify), action(verify), action(demonstrate), action(list_concepts)]
