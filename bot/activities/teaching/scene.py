"""What is in view, and which photos a person's words are about."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bot.dialogue import Choice, Turn, Utterance
from bot.messages import MAX_PHOTOS
from nlu import cues, positions

# Photos sent within this time of each other count as shown together.
TOGETHER_SECONDS = 120
# After this long, words are not taken to be about a photo that nobody asked about,
# nor a photo to be the one that words announced.
STALE_SECONDS = 900
# Telegram cuts a larger selection into albums of this size.
ALBUM = 10
# The messages that an interruption is taken to last.
SETTLING = 3


@dataclass
class Scene:
    #: The photos that "these" and "the second one" refer to.
    view: list[int] = field(default_factory=list)
    #: The photos that "this" refers to.
    focus: list[int] = field(default_factory=list)
    focused_at: float = 0
    #: The photo sent before the latest.
    earlier: int | None = None
    #: How many photos the last message held, if it held nothing else.
    bare: int = 0
    #: The photos just named, which "sorry, it's a lime" corrects. Stored frames have this key.
    lesson: list[int] = field(default_factory=list)
    #: The concept last taught or recognised, which "it" refers to.
    concept: int | None = None
    #: The concept that "another one" refers to. A quiz or an unnamed photo ends that.
    again: int | None = None
    #: The grounds of the last answer: `photos`, their `concept`, and whether it was `named`.
    evidence: dict[str, Any] | None = None
    #: The unnamed photos being sorted into groups.
    pile: list[int] = field(default_factory=list)
    #: The last thing said about photos, and its turn, for "I meant the second one".
    last: dict[str, Any] | None = None
    last_turn: int = 0
    #: The turn last undone, the clock then, and the turn that undid it.
    undone: list[int] = field(default_factory=list)
    #: The example that Tutee showed last, so that it shows another next.
    shown: int = 0

    # Pacing. Time is counted in this person's messages.
    clock: int = 0
    #: `usual`, or `off` or `eager` at the person's wish.
    asking: str = "usual"
    asked_at: int = 0
    #: What the latest question was about: a photo, or a concept to be shown.
    asked_photo: int | None = None
    asked_concept: int | None = None
    #: Questions since the last one that got an answer.
    unanswered: int = 0
    #: Until when Tutee asks nothing unprompted, because another activity has just been left.
    quiet_until: int = 0
    #: Photos not to bring up again.
    dropped: list[int] = field(default_factory=list)
    #: Each concept that Tutee lately asked to see, with when.
    requested: list[list[int]] = field(default_factory=list)


def scene_of(turn: Turn) -> Scene:
    return turn.frame.state


def look(turn: Turn) -> None:
    """Bring the scene up to date at the start of a message."""
    scene, known = scene_of(turn), turn.knowledge
    scene.clock += 1
    scene.focus = present(turn, scene.focus)
    scene.lesson = present(turn, scene.lesson)
    if scene.concept not in known.concepts:
        scene.concept = None
    if scene.again not in known.concepts:
        scene.again = None
    question = turn.question
    if question and question.kind == "photo" and time.time() - question.at > STALE_SECONDS:
        turn.close_question()
    if turn.blind:
        # Their next words are about what Tutee did not see, not about the photo before it.
        scene.view, scene.last, scene.earlier = [], None, None
        focus_on(turn, [])
        if question and question.photos:
            turn.frame.question = None
    bare = len(turn.fresh) if all(said.reading.intent == "photo" for said, _ in turn.queue) else 0
    if turn.fresh:
        recent = time.time() - scene.focused_at < TOGETHER_SECONDS
        together = recent and bare and (scene.bare == ALBUM or scene.bare == bare == 1)
        if scene.view and not any(photo in known.named for photo in scene.view):
            scene.again = None
        scene.pile = scene.pile if together else []
        scene.earlier = scene.view[-1] if scene.view else None
        scene.view = list(dict.fromkeys([*(scene.view if together else ()), *turn.fresh]))
        scene.last = None
        focus_on(turn, turn.fresh)
    scene.bare = bare


def look_away(turn: Turn, result: Any) -> None:
    """After another activity, a late answer to it must not name a photo from before."""
    scene = scene_of(turn)
    scene.view, scene.pile, scene.last, scene.earlier, scene.again = [], [], None, None, None
    # A question about an old photo could be taken for the paused lesson's.
    scene.quiet_until = scene.clock + SETTLING
    focus_on(turn, [])
    turn.frame.question = None


def present(turn: Turn, photos: Iterable[int | None]) -> list[int]:
    """Those that have not been forgotten."""
    return [photo for photo in photos if photo is not None and photo in turn.knowledge]


def focus_on(turn: Turn, photos: Sequence[int]) -> None:
    scene = scene_of(turn)
    scene.focus, scene.focused_at, scene.lesson = list(photos), time.time(), []


def fresh_focus(turn: Turn) -> list[int]:
    """The photos that "this" refers to, unless that was too long ago."""
    scene = scene_of(turn)
    return present(turn, scene.focus) if time.time() - scene.focused_at < STALE_SECONDS else []


def put_on_show(turn: Turn, photos: Sequence[int]) -> None:
    """Make a numbered sheet of Tutee's what "these" and "number 3" refer to."""
    scene = scene_of(turn)
    scene.view, scene.earlier, scene.last = list(photos), None, None
    focus_on(turn, photos)


def is_asking(turn: Turn) -> bool:
    """Whether a question wants its answer. After a statement, one is open only to objections."""
    question = turn.question
    return bool(
        question and question.reply and question.reply["act"] not in ("answer", "acknowledge")
    )


def may_ask(turn: Turn) -> bool:
    return turn.policy.active and scene_of(turn).asking != "off"


def drop(turn: Turn, photos: Sequence[int]) -> None:
    """Do not bring these photos up again."""
    scene = scene_of(turn)
    scene.dropped = [*scene.dropped, *photos][-MAX_PHOTOS:]


def pose(turn: Turn, kind: str, photos: Sequence[int], concepts: Sequence[int] = ()) -> None:
    """Make the last reply an open question of Tutee's, which counts if it goes unanswered."""
    scene = scene_of(turn)
    scene.asked_at, scene.unanswered = scene.clock, scene.unanswered + 1
    scene.asked_photo = photos[0] if photos else None
    scene.asked_concept = None if photos else concepts[0]
    turn.expect(kind, photos, concepts)


def remember(turn: Turn) -> None:
    """Keep what is being said, in case it turns out to be about another photo."""
    scene = scene_of(turn)
    scene.last, scene.last_turn = turn.said.to_json(), turn.id


def about(said: Utterance, photos: Sequence[int], **data: Any) -> Utterance:
    """The same words, settled to be about exactly these photos."""
    kept = {key: value for key, value in said.data.items() if key != "as_sent"}
    return replace(said, photos=tuple(photos), data=kept | data | {"settled": True})


def numbered(turn: Turn) -> list[int | None]:
    """The photos that "the first" and "number 3" count along. Empty if there is no choice."""
    said, scene = turn.said, scene_of(turn)
    photos: list[int | None]
    if said.data.get("settled"):
        return []
    if said.photos:
        photos = said.data.get("as_sent") or list(said.photos)
    elif len(scene.view) == 1 and scene.earlier not in (None, *scene.view):
        photos = [scene.earlier, *scene.view]
    else:
        photos = list(scene.view)
    return photos if len(photos) > 1 else []


def number_of(turn: Turn, photo: int) -> int | None:
    """What to call a photo that is one of several in view."""
    counted = turn.said.data.get("as_sent") or scene_of(turn).view
    if len(counted) < 2 or photo not in counted:
        return None
    return turn.numbers.get(photo, counted.index(photo) + 1)


def pointed_at(turn: Turn) -> list[int]:
    counted = numbered(turn)
    if not counted:
        return []
    taken = [at for at, photo in enumerate(counted) if photo in scene_of(turn).focus]
    indices = positions.pointed_at(turn.said.reading, len(counted), taken)
    return present(turn, (counted[at] for at in indices))


def in_question(turn: Turn) -> list[int]:
    """The photos that a question to Tutee, or a correction, is about."""
    scene = scene_of(turn)
    if turn.said.photos:
        return list(turn.said.photos)
    if positions.means_several(turn.said.reading) and len(scene.view) > 1:
        return present(turn, scene.view)
    return turn.question.photos if turn.question and turn.question.photos else scene.focus


def to_be_named(turn: Turn) -> list[int]:
    """The photos that "this is a mug" names. None of them if it announces the next photo.

    A photo that has a name keeps it unless the person points at it or says that it is wrong.
    """
    scene, question, reading = scene_of(turn), turn.question, turn.said.reading
    if turn.said.photos:
        return list(turn.said.photos)
    if reading.form == "next":
        return []
    is_open = bool(question and question.photos and question.kind != "example")
    if not is_open and time.time() - scene.focused_at > STALE_SECONDS:
        return []
    several = positions.means_several(reading) or len(positions.listed(reading)) > 1
    if (
        several
        and len(scene.view) > 1
        and not (question and set(question.photos) - set(scene.view))
    ):
        photos = scene.view
    elif question and is_open:
        if question.data.get("renaming"):
            return question.photos
        photos = question.photos
    else:
        photos = scene.focus
    return [photo for photo in photos if photo in turn.knowledge.unnamed]


def wait_for_photo(turn: Turn, response: str, **values: Any) -> None:
    """Hold these words until their photo comes."""
    scene = scene_of(turn)
    could_be_last = scene.focus and turn.said.reading.form not in ("next", "again", "among")
    choices = (
        [Choice("i_meant_last", about(turn.said, scene.focus, corrects=True))]
        if could_be_last
        else []
    )
    turn.say(response, choices=choices, **values)
    # "It's a weed" may be one more thing about the last photo. The next is then asked about.
    reading = turn.said.reading
    loose = bool(could_be_last and reading.intent in ("description", "confirmation", "rejection"))
    loose = loose and bool(reading.named()) and not cues.announces(reading)
    # So may a bare name be one more answer to a lesson that has just been left.
    loose = loose or (reading.form == "bare" and scene.clock <= scene.quiet_until)
    loose = loose and turn.permissions.allows("challenges")
    turn.expect("photo", words=turn.said.to_json(), loose=loose)
