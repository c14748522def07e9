"""Naming a pile of photos a sheet at a time."""

from bot.activities.teaching.scene import pose, put_on_show, scene_of
from bot.activities.teaching.wording import photo_count, saying, thing_of
from bot.dialogue import Choice, Turn
from policies.grouping import Group, next_group

# Fewer unnamed photos than this are asked about one at a time.
PILE = 8


def find_group(turn: Turn) -> Group | None:
    """The next sheet from the pile, which is left holding only what still needs a name."""
    scene, known = scene_of(turn), turn.knowledge
    dropped = set(scene.dropped)
    scene.pile = [p for p in scene.pile if p in known.unnamed and p not in dropped]
    return next_group(known.learner, known.pool(scene.pile))


def show_group(turn: Turn, group: Group) -> None:
    photos, concept = group.photos, group.concept
    choices = [Choice("skip", saying("dont_know", photos))]
    if concept is not None:
        choices.insert(0, Choice("all_of_them", saying("confirmation", photos, concept=concept)))
    turn.say(
        "name_group" if concept is None else "confirm_group",
        "label_query" if concept is None else "confirmation_query",
        concept=None if concept is None else turn.knowledge.concepts[concept].name,
        photos=photos,
        numbers=range(1, len(photos) + 1),
        show=True,
        choices=choices,
        count=len(photos),
        left=photo_count(turn, len(scene_of(turn).pile)),
        thing=None if concept is None else thing_of(turn, concept),
    )
    put_on_show(turn, photos)
    if concept is None:
        pose(turn, "label", photos)
    else:
        pose(turn, "confirmation", photos, [concept] * len(photos))
