"""The lesson of a sitting, as its arm and its class set lay it down."""

from random import Random

from bot.activities.lesson import fixed
from bot.activities.study.progress import Standing
from bot.dialogue import Turn


def start(turn: Turn, standing: Standing) -> None:
    design, sitting, participant = standing.design, standing.sitting, standing.participant
    assert sitting.class_set is not None and design.learning.photos and design.testing.photos
    arm = design.arm(sitting.arm)
    # By place, so that a seed repeats a simulation. Previews and the excluded have none.
    who = f"id {participant.id}" if participant.place is None else participant.place
    fixed.start(
        turn,
        study=standing.study.id,
        preset=arm.preset,
        classes=design.class_sets[sitting.class_set],
        strategy=arm.strategy,
        teaching=design.learning.photos,
        testing=design.testing.photos,
        seed=Random(f"{design.seed} {who} {standing.step.position}").getrandbits(31),
        # A score would colour the ratings that follow, and the next lesson.
        show_score=False,
    )
