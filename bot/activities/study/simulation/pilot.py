"""Sends simulated teachers through a frozen study."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bot.activities.study.design import Design
from bot.activities.study.enrolment import arrive
from bot.activities.study.simulation.line import Line, Stuck
from bot.activities.study.simulation.protocol import take_part
from bot.engine import Engine
from bot.store import studies
from bot.store.studies import Study

CHANNEL = "simulated"
#: Simulated teachers have no photos of their own, so they pick from this built-in gallery.
STAND_IN = "lookalikes"


@dataclass
class Pilot:
    completed: int = 0
    messages: int = 0
    #: Where each teacher who could not finish was stuck.
    stuck: list[str] = field(default_factory=list)


def for_piloting(design: Design, teachers: int) -> Design:
    gallery = STAND_IN if design.own_photos else design.gallery
    return design.copy(update={"participants": teachers, "gallery": gallery})


async def run_pilot(
    engine: Engine,
    study: Study,
    teachers: int,
    seed: int,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Pilot:
    """One teacher after another, so that a seed fixes who takes which place."""
    if study.purpose != "simulated":
        raise ValueError(f"Simulated teachers cannot join a {study.purpose} study.")
    store, pilot = engine.store, Pilot()
    truth = studies.classes(store.db, study.id)
    for number in range(1, teachers + 1):
        progress(number - 1, teachers)
        participant = await store.write(arrive, study, CHANNEL, f"teacher-{number}")
        line = Line(engine, participant)
        try:
            await take_part(line, truth, f"{seed} {number}")
            pilot.completed += 1
        except Stuck as stuck:
            pilot.stuck.append(f"Simulated teacher {number} was stuck {stuck}")
        pilot.messages += line.messages
    progress(teachers, teachers)
    return pilot
