"""What a routine may take a photo to show, and the routines that a recognition sets off."""

from collections.abc import Iterable

from bot.activities.routine.state import KIND
from bot.activities.teaching.scene import ALBUM, present
from bot.dialogue import Turn
from bot.store import routines


def recognised(turn: Turn, photo: int) -> int | None:
    """The photo's concept, if Tutee was told it or is sure. A hedged guess is none."""
    if photo in turn.knowledge.named:
        return turn.knowledge.named[photo]
    guess = turn.knowledge.predict(photo)
    return guess.concept if guess.sure else None


def shown(turn: Turn) -> list[int]:
    """The photos that this message asked about, or sent without a name. None if it taught."""
    if any(reply.act == "acknowledge" for reply in turn.replies):
        return []
    photos = [
        photo
        for reply in turn.replies
        if reply.act == "answer" and {"ranking", "verdict"} & reply.details.keys()
        for photo in reply.photos
    ]
    # More than an album is a pile to be sorted.
    if turn.said.reading.intent in ("photo", "other") and len(turn.fresh) <= ALBUM:
        photos += turn.fresh
    return present(turn, dict.fromkeys(photos))


def set_off(turn: Turn, photos: list[int]) -> Iterable[tuple[str, int, int]]:
    """Each routine that these photos trigger, once, with its photo and concept.

    One that is running, or has begun during this message, is left out.
    """
    if not (photos and turn.permissions.allows(KIND)):
        return []
    begun = {frame.state.name for frame in turn.stack if frame.kind == KIND}
    begun |= {reply.details.get("running") for reply in turn.replies}
    wanted = {
        name: turn.knowledge.vocabulary.answering_to(str(routine.trigger))
        for name, routine in routines.read(turn.db, turn.ids.knowledge, triggered=True).items()
        if name not in begun
    }
    found: dict[str, tuple[str, int, int]] = {}
    for photo in photos if wanted else ():
        if (concept := recognised(turn, photo)) is not None:
            for name in (name for name, concepts in wanted.items() if concept in concepts):
                found.setdefault(name, (name, photo, concept))
    return found.values()
