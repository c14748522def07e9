"""Tutee's own questions: about a photo that came without words, and unprompted."""

from collections.abc import Sequence
from typing import Any

from bot.activities.teaching.scene import focus_on, scene_of
from bot.activities.teaching.wording import lead, name_choices, percent, thing_of, verdict_choices
from bot.dialogue import Turn, action
from bot.knowledge import POOL

# Each ignored question doubles the messages that Tutee lets pass before it asks unprompted.
FIRST_PAUSE = 3
MOST_DOUBLINGS = 4
# Fetching a photo is work for the teacher, so requests for one are spaced further.
BETWEEN_REQUESTS = 5
BETWEEN_REQUESTS_FOR_A_CONCEPT = 20


def may_ask(turn: Turn) -> bool:
    return turn.policy.active


def see(turn: Turn) -> None:
    react_to_photos(turn, turn.said.photos)


def skip(turn: Turn) -> None:
    """The person cannot or will not answer."""
    scene, question = scene_of(turn), turn.question
    turn.say("skipped" if question else "okay")
    if question:
        drop(turn, question.photos)
        turn.close_question()
        if question.kind in ("label", "confirmation"):
            # Their next words are not about a photo that they have given up on.
            scene.focused_at = 0


def drop(turn: Turn, photos: Sequence[int]) -> None:
    scene = scene_of(turn)
    scene.dropped = [*scene.dropped, *photos][-POOL:]


def react_to_photos(turn: Turn, photos: Sequence[int]) -> None:
    """Answer photos that came without words: guess at the one most worth asking about."""
    known = turn.knowledge
    pool = known.pool(photos, fresh=photos)
    if not turn.policy.active:
        turn.say("seen" if len(photos) == 1 else "seen_several", photos=photos, count=len(photos))
    elif not pool.photos:
        for photo in photos:
            concept = known.concepts[known.named[photo]]
            values: dict[str, Any] = {
                "lead": lead(turn, photo),
                "thing": thing_of(turn, concept.id),
            }
            details = {"ranking": [concept.name], "confidence": 1.0}
            turn.say(
                "you_told_me",
                "answer",
                concept=concept.name,
                photos=[photo],
                details=details,
                **values,
            )
        turn.expect("answer", photos, [known.named[photo] for photo in photos])
    else:
        best = turn.policy.worth(known.learner, pool).argmax() if len(pool.photos) > 1 else 0
        turn.why = "a photo came without words"
        ask_about(turn, pool.photos[int(best)])


def ask_about(turn: Turn, photo: int, unprompted: bool = False) -> None:
    """Put forward the best guess for a photo, or ask for its name."""
    guess = turn.knowledge.predict(photo)
    concept, question = guess.concept, turn.question
    earlier = unprompted and photo not in turn.fresh
    opening = lead(turn, photo) or (turn.wording("about_earlier") if earlier else "")
    response = "guess_sure" if guess.sure else "guess_hedged"
    if question and question.kind == "demonstration" and concept in (None, question.concepts[0]):
        # It may be what Tutee asked for, or the teacher may have moved on.
        concept, response = question.concepts[0], "guess_requested"
    if concept is None:
        choices = name_choices(turn, photo, guess)
        turn.say("what_is_it", "label_query", photos=[photo], choices=choices, lead=opening)
        _pose(turn, "label", [photo])
        return
    turn.say(
        response,
        "confirmation_query",
        concept=turn.knowledge.concepts[concept].name,
        photos=[photo],
        choices=verdict_choices(turn, photo, concept, guess),
        lead=opening,
        thing=thing_of(turn, concept),
        percent=percent(guess.confidence),
    )
    _pose(turn, "confirmation", [photo], [concept])


def ask_instead(turn: Turn, photos: Sequence[int]) -> None:
    """After "that's not a cup", ask what it is."""
    if may_ask(turn) and len(photos) == 1 and photos[0] in turn.knowledge.unnamed:
        turn.say("what_then", "label_query", photos=photos, show=False)
        _pose(turn, "label", photos)


def follow_up(turn: Turn) -> None:
    """End a message: leave no photo unanswered, and ask one question if it is worth it."""
    mentioned = {photo for reply in turn.replies for photo in reply.photos}
    mentioned.update(photo for reply in turn.replies for photo in reply.details.get("among", ()))
    if turn.fresh and mentioned.isdisjoint(turn.fresh):
        react_to_photos(turn, turn.fresh)
        focus_on(turn, turn.fresh)
    question = turn.question
    if question and question.turn != turn.id:
        # An older question gives way to new photos, though its buttons go on working.
        # A mere answer can be corrected only until the subject changes.
        changed = turn.said.reading.intent not in ("other", "clarification", "rejection")
        if turn.fresh or (changed and question.kind in ("answer", "example", "verdict")):
            turn.frame.question = None
    turn.why = turn.why or _reason_to_keep_quiet(turn) or _ask_unprompted(turn)


def _reason_to_keep_quiet(turn: Turn) -> str | None:
    scene = scene_of(turn)
    if not may_ask(turn):
        return "asking is switched off"
    if turn.question:
        return "a question is open"
    if not turn.replies or turn.replies[-1].act != "acknowledge":
        return "nothing was taught"
    pause = FIRST_PAUSE << min(scene.unanswered - 1, MOST_DOUBLINGS) if scene.unanswered else 0
    if scene.clock - scene.asked_at < pause:
        return f"{scene.unanswered} questions went unanswered"
    return None


def _ask_unprompted(turn: Turn) -> str:
    scene, known = scene_of(turn), turn.knowledge
    scene.requested = [
        entry
        for entry in scene.requested
        if scene.clock - entry[1] < BETWEEN_REQUESTS_FOR_A_CONCEPT
    ]
    too_soon = any(scene.clock - when < BETWEEN_REQUESTS for _, when in scene.requested)
    resting = known.concepts if too_soon else [concept for concept, _ in scene.requested]
    dropped = set(scene.dropped)
    newest_first = (photo for photo in sorted(known.unnamed, reverse=True) if photo not in dropped)
    chosen = turn.policy.choose(known.learner, known.pool(newest_first, scene.view, resting))
    if chosen is None:
        return "no question is worth more than the threshold"
    if chosen.photo is not None:
        drop(turn, [chosen.photo])
        ask_about(turn, chosen.photo, unprompted=True)
    elif chosen.concept is not None:
        concept = known.concepts[chosen.concept]
        turn.say(
            "show_me", "demonstration_query", concept=concept.name, thing=thing_of(turn, concept.id)
        )
        _pose(turn, "demonstration", [], [concept.id])
        scene.requested.append([concept.id, scene.clock])
    return chosen.reason


def _pose(turn: Turn, kind: str, photos: Sequence[int], concepts: Sequence[int] = ()) -> None:
    scene = scene_of(turn)
    scene.asked_at, scene.unanswered = scene.clock, scene.unanswered + 1
    scene.asked_photo = photos[0] if photos else None
    scene.asked_concept = None if photos else concepts[0]
    turn.expect(kind, photos, concepts)


ACTIONS = [action(see), action(skip)]
