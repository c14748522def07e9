"""Words that may have crossed with Tutee's question about an older photo.

After "a nettle", Tutee may bring up another photo at once. "It's a weed" is then either the answer,
or one more thing about the nettle.
"""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from bot.activities.teaching.scene import about, scene_of
from bot.activities.teaching.wording import thing, thing_of
from bot.dialogue import Choice, Turn, Utterance
from nlu import Mention, Reading, names, positions

_ABOUT_IT = re.compile(r"\W*(?:(?:and|oh|btw)\W+)*(?:it|they)(?:['’]?s|['’]?re| is| are)\b", re.I)


def thing_before(turn: Turn) -> int | None:
    """The concept that "it" could mean in place of the photo that Tutee has just asked about."""
    scene, question, said = scene_of(turn), turn.question, turn.said
    if said.photos or len(said.reading.mentions) != 1 or not _ABOUT_IT.match(said.reading.text):
        return None
    has_moved_on = question and question.photos and not set(question.photos) & set(scene.lesson)
    if not (has_moved_on and scene.lesson and scene.asked_at == scene.clock - 1):
        return None
    if not turn.permissions.allows("kind") or positions.has_number(said.reading):
        return None
    concept = turn.knowledge.named.get(scene.lesson[-1])
    is_the_same = concept == turn.knowledge.vocabulary.find(said.reading.mentions[0].text)
    return None if is_the_same else concept


def is_a_kind(turn: Turn, name: Mention) -> bool:
    """Whether people put things under this name more often than they call a photo by it."""
    known = turn.knowledge
    if known.vocabulary.find(name.text) is not None:
        return False
    own = (kind for concept in known.concepts.values() for kind in concept.facts.get("kind", ()))
    return any(names.same(name.text, kind) for kind in (*own, *_usual_kinds()))


def ask_which(turn: Turn, concept: int) -> None:
    """Only the buttons answer it. The photo's question stays open for another name."""
    assert turn.question
    kind, photos = thing(turn.said.reading.mentions[0]), turn.question.photos
    choices = [Choice("this_photo", about(turn.said, photos), {"kind": kind}), meant(turn, concept)]
    values: dict[str, Any] = {"thing": thing_of(turn, concept), "kind": kind}
    turn.say("this_or_that", photos=photos, show=False, choices=choices, **values)
    turn.expect("label", photos)


def meant(turn: Turn, concept: int) -> Choice:
    """A button that files the concept under the name, in place of what this turn did with it."""
    subject = Mention(turn.knowledge.concepts[concept].name)
    kind = replace(turn.said.reading.mentions[0], role="kind")
    data = {"concept": concept, "instead_of": turn.id}
    says = Utterance(Reading("kind", mentions=(subject, kind)), data=data)
    return Choice("that_thing", says, {"thing": thing_of(turn, concept)})


@cache
def _usual_kinds() -> list[str]:
    return yaml.safe_load(Path(__file__).with_name("kinds.yml").read_bytes())
