"""Actions for questions put to Tutee."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.activities.teaching.facts import add_note
from bot.activities.teaching.guessing import judge, say_what_they_are
from bot.activities.teaching.naming import unclear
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
    percent,
    thing,
    thing_of,
)
from bot.dialogue import Turn, Utterance, action
from learner import Verdict
from nlu import Mention, Reading, positions


def identify(turn: Turn) -> None:
    """ "What is this?" """
    if photos := _asked_about(turn):
        say_what_they_are(turn, photos)


def verify(turn: Turn) -> None:
    """ "Is this a mug?", "Is this a cup or a bowl?" """
    names = positions.listed(turn.said.reading)
    if not names:
        identify(turn)
        return
    photos = _asked_about(turn)
    if photos and any(unclear(turn, name, photos) for name in names):
        return
    results = {photo: _say_whether(turn, photo, names) for photo in photos}
    agreed = {photo: concept for photo, (_, concept) in results.items() if concept is not None}
    if agreed:
        turn.expect("answer", list(agreed), list(agreed.values()))
    elif len(photos) == len(names) == 1:
        it_is = Reading("description", mentions=(names[0],))
        it_is_not = Reading("rejection", mentions=(replace(names[0], role="denied"),))
        answers = [about(Utterance(reading), photos).to_json() for reading in (it_is, it_is_not)]
        verdict = results[photos[0]][0]
        if verdict == "unsure" and turn.knowledge.predict(photos[0]).concept is not None:
            verdict = "mixed"  # Tutee offered another name, which a yes could also mean.
        turn.expect("verdict", photos, answers=answers, verdict=verdict, thing=thing(names[0]))
    elif photos:
        turn.expect("label", photos)


def _say_whether(turn: Turn, photo: int, names: list[Mention]) -> tuple[str, int | None]:
    """Answer for one photo. Returns the verdict, and the concept if it is yes."""
    known = turn.knowledge
    guess = judge(turn, photo)
    options = [(name, _meant_by(turn, name)) for name in names]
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
        details={"verdict": verdict.answer} | _asked(turn, [c for _, cs in options for c in cs]),
        lead=lead(turn, photo),
        thing=thing(name) if agreed is None else thing_of(turn, agreed),
        percent=percent(1 - verdict.chance if verdict.answer == "no" else verdict.chance),
    )
    if agreed is None and guess.concept is not None:
        turn.add("looks_like", thing=thing_of(turn, guess.concept))
    elif agreed is not None:
        add_note(turn, agreed)
    return verdict.answer, agreed


def demonstrate(turn: Turn) -> None:
    """ "Show me a mug", "Which of these is a mug?" """
    said, scene, known = turn.said, scene_of(turn), turn.knowledge
    name = next(iter(said.reading.named()), None)
    if name and unclear(turn, name, turn.fresh):
        return
    meant = _meant_by(turn, name) if name else [scene.concept or 0]
    concepts = [concept for concept in meant if concept in known.learner.counts]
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
        "here_is",
        "answer",
        concept=concept.name,
        photos=[photo],
        show=True,
        details=_asked(turn, concepts),
        thing=thing(concept),
    )
    turn.expect("example", [photo], [concept.id])
    scene.concept, scene.lesson = concept.id, []


def _pick(turn: Turn, photos: list[int], concepts: list[int], wanted: str) -> None:
    known = turn.knowledge
    verdicts = {photo: _verdict(turn, photo, concepts) for photo in photos}
    details = {"among": photos} | _asked(turn, concepts)
    likeliest = max(photos, key=lambda photo: verdicts[photo].chance, default=None)
    # The question says that one of them is, so a slim chance is enough to hedge on.
    if likeliest is None or verdicts[likeliest].chance < SLIM_CHANCE:
        turn.say("none_of_them", "answer", details=details, thing=wanted)
        turn.frame.question = None
        return
    others = [photo for photo in photos if verdicts[photo].answer == "yes" and photo != likeliest]
    picked = [likeliest, *others]
    guessed = [
        next(c for c, _ in known.predict(photo).ranking if c in concepts) for photo in picked
    ]
    counted = turn.said.data.get("as_sent") or list(turn.said.photos or scene_of(turn).view)
    numbers = [turn.numbers.get(photo, counted.index(photo) + 1) for photo in picked]
    sure = verdicts[likeliest].answer == "yes"
    turn.say(
        "picked_several" if others else "picked" if sure else "picked_unsure",
        "answer",
        concept=known.concepts[guessed[0]].name,
        photos=picked,
        numbers=numbers,
        show=True,
        details=details,
        number=", ".join(map(str, sorted(numbers))),
        thing=wanted,
        percent=percent(verdicts[likeliest].chance),
    )
    focus_on(turn, picked)
    judge(turn, likeliest)
    turn.expect("answer", picked, guessed)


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
    scene.again = None
    return photos


def _meant_by(turn: Turn, name: Mention) -> list[int]:
    """What answers to a name in a question, where "a ripe banana" may ask about bananas."""
    vocabulary = turn.knowledge.vocabulary
    broader = [r for r in vocabulary.relatives(name.text) if r.longer and r.extra != "other"]
    return vocabulary.answering_to(name.text) or [relative.concept for relative in broader[:1]]


def _asked(turn: Turn, concepts: Sequence[int]) -> dict[str, Any]:
    """For a reply's details: what the question was taken to be about."""
    return {"asked": [turn.knowledge.concepts[concept].name for concept in concepts]}


def _verdict(turn: Turn, photo: int, concepts: list[int]) -> Verdict:
    return turn.knowledge.learner.verify(turn.knowledge.vector(photo), concepts)


def decline_to_judge(turn: Turn) -> None:
    turn.say("cannot_judge_safety", photos=turn.fresh, show=False)


ACTIONS = [action(step) for step in (identify, verify, demonstrate, decline_to_judge)]
