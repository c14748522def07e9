"""Tutee's own questions: about a photo that came without words, and unprompted."""

from collections.abc import Sequence

from bot.activities.teaching import sorting
from bot.activities.teaching.facts import add_note
from bot.activities.teaching.guessing import judge, say_what_they_are
from bot.activities.teaching.scene import drop, focus_on, may_ask, pose, scene_of
from bot.activities.teaching.wording import lead, name_choices, percent, thing_of, verdict_choices
from bot.dialogue import Turn, action
from bot.messages import MAX_PHOTOS

# Each ignored question doubles the messages that Tutee lets pass before it asks unprompted.
FIRST_PAUSE = 3
MOST_DOUBLINGS = 4
# Fetching a photo is work for the teacher, so requests for one are spaced further.
BETWEEN_REQUESTS = 5
BETWEEN_REQUESTS_FOR_A_CONCEPT = 20
# After "ask me more", a question need be worth only this share of the threshold.
EAGER = 0.3

_SAME_SUBJECT = ("other", "clarification", "confirmation", "rejection", "why", "unsure", "help")
_ANSWERS = ("description", "confirmation", "rejection", "dont_know")


def see(turn: Turn) -> None:
    react_to_photos(turn, turn.said.photos)


def skip(turn: Turn) -> None:
    """The person cannot or will not answer."""
    scene, question = scene_of(turn), turn.question
    if turn.fresh:  # "I don't know what this is called" asks Tutee.
        say_what_they_are(turn, turn.fresh)
        return
    turn.say("skipped" if question or turn.said.photos else "okay")
    drop(turn, turn.said.photos)
    if question:
        drop(turn, question.photos)
        turn.close_question()
        if question.kind in ("label", "confirmation"):
            # Their next words are not about a photo that they have given up on.
            scene.focused_at = 0


def sort_pile(turn: Turn) -> None:
    """ "Sort these" """
    scene = scene_of(turn)
    scene.pile, scene.dropped = sorted(turn.knowledge.unnamed, reverse=True)[:MAX_PHOTOS], []
    if not _ask_about_pile(turn):
        turn.say("nothing_to_sort")


def ask_less(turn: Turn) -> None:
    scene = scene_of(turn)
    scene.asking, scene.pile = "off", []
    turn.frame.question = None
    turn.say("asking_off")


def ask_more(turn: Turn) -> None:
    scene = scene_of(turn)
    if not turn.policy.active:
        turn.say("set_not_to_ask")
        return
    scene.asking = "usual" if scene.asking == "off" else "eager"
    scene.unanswered, scene.requested, scene.dropped = 0, [], []
    turn.frame.question = None
    turn.say("asking_on")
    turn.why = _ask_unprompted(turn)


def react_to_photos(turn: Turn, photos: Sequence[int]) -> None:
    """Answer photos that came without words: guess at the one most worth asking about."""
    scene, known = scene_of(turn), turn.knowledge
    pool = known.pool(photos, fresh=photos)
    turn.why = "photos came without words"
    groups = turn.permissions.allows("grouping")
    if not turn.policy.active or (
        len(photos) >= sorting.PILE and not (may_ask(turn) and pool.photos)
    ):
        turn.say("seen" if len(photos) == 1 else "seen_several", photos=photos, count=len(photos))
    elif not pool.photos or not may_ask(turn):
        say_what_they_are(turn, photos)
    elif groups and (scene.pile or len(pool.photos) >= sorting.PILE):
        scene.pile = list(dict.fromkeys([*scene.pile, *photos]))[-MAX_PHOTOS:]
        scene.dropped = [photo for photo in scene.dropped if photo not in photos]
        _ask_about_pile(turn)
    else:
        best = turn.policy.worth(known.learner, pool).argmax() if len(pool.photos) > 1 else 0
        ask_about(turn, pool.photos[int(best)])


def _ask_about_pile(turn: Turn) -> bool:
    group = sorting.find_group(turn)
    if group and len(group.photos) > 1:
        sorting.show_group(turn, group)
    elif group:
        ask_about(turn, group.photos[0], unprompted=True)
    turn.why = "a pile is being sorted"
    return group is not None


def ask_about(turn: Turn, photo: int, unprompted: bool = False) -> None:
    """Put forward the best guess for a photo, or ask for its name."""
    scene = scene_of(turn)
    just_taught = scene.concept if unprompted and scene.lesson else None
    guess = judge(turn, photo)
    # "It's also called foxglove" is still about what was taught, and not about this guess.
    scene.concept = just_taught or scene.concept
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
        pose(turn, "label", [photo])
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
    if concept == guess.concept:
        add_note(turn, concept)
    pose(turn, "confirmation", [photo], [concept])


def ask_instead(turn: Turn, photos: Sequence[int]) -> None:
    """After "that's not a cup", ask what it is."""
    waiting = turn.question and turn.question.turn == turn.id
    if may_ask(turn) and not waiting and len(photos) == 1 and photos[0] in turn.knowledge.unnamed:
        if turn.knowledge.predict(photos[0]).sure:
            ask_about(turn, photos[0])
        else:
            turn.say("what_then", "label_query", photos=photos, show=False)
            pose(turn, "label", photos)


def follow_up(turn: Turn) -> None:
    """End a message: leave no photo unanswered, and ask one question if it is worth it."""
    mentioned = {photo for reply in turn.replies for photo in reply.photos}
    mentioned.update(photo for reply in turn.replies for photo in reply.details.get("among", ()))
    if turn.fresh and mentioned.isdisjoint(turn.fresh) and not scene_of(turn).pile:
        react_to_photos(turn, turn.fresh)
        focus_on(turn, turn.fresh)
    question, intent = turn.question, turn.said.reading.intent
    if question and question.turn != turn.id:
        # An older question gives way to new photos, though its buttons go on working. Only
        # Tutee's questions about photos outlast a change of subject: a later "yes" must not
        # confirm an old answer, or a deletion.
        lasting = question.kind in ("label", "confirmation", "demonstration")
        if turn.fresh or not (lasting or intent in _SAME_SUBJECT):
            turn.frame.question = None
    is_sorting = scene_of(turn).pile and not turn.question and intent in _ANSWERS
    if is_sorting and not _ask_about_pile(turn):
        turn.say("pile_done")
    turn.why = turn.why or _reason_to_keep_quiet(turn) or _ask_unprompted(turn)


def _reason_to_keep_quiet(turn: Turn) -> str | None:
    scene = scene_of(turn)
    if not may_ask(turn):
        return "asking is switched off"
    if turn.question:
        return "a question is open"
    if not turn.replies or turn.replies[-1].act != "acknowledge":
        return "nothing was taught"
    if scene.clock <= scene.quiet_until or any(f.kind == "routine" for f in turn.stack):
        return "another activity was put aside"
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
    policy = turn.policy
    if scene.asking == "eager":
        policy = policy.with_threshold(EAGER * policy.threshold)
    chosen = policy.choose(known.learner, known.pool(newest_first, scene.view, resting))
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
        pose(turn, "demonstration", [], [concept.id])
        scene.requested.append([concept.id, scene.clock])
    return chosen.reason


ACTIONS = [action(step) for step in (see, skip, sort_pile, ask_less, ask_more)]
