"""Sends simulated teachers or students through a frozen study."""

from dataclasses import dataclass, field

from bot.activities.study.design import Design
from bot.activities.study.enrolment import arrive
from bot.activities.study.opening import design_of
from bot.activities.study.simulation.line import Line, Stuck
from bot.activities.study.simulation.protocol import take_part
from bot.activities.study.simulation.student import Sight, eyes_for, look
from bot.engine import Engine
from bot.store import studies
from bot.store.studies import Study
from media import Progress, no_progress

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
    progress: Progress = no_progress,
    sight: Sight | None = None,
) -> Pilot:
    """One teacher after another, so that a seed fixes who takes which place.

    Students see the `sight` given, or else through an encoder that no arm uses.
    """
    if study.purpose != "simulated":
        raise ValueError(f"Simulated teachers cannot join a {study.purpose} study.")
    store, pilot = engine.store, Pilot()
    truth = studies.classes(store.db, study.id)
    design = design_of(study)
    who = "student" if design.is_lesson else "teacher"
    if design.is_lesson and sight is None:
        sight = look(engine.config, store, study, eyes_for(design))
    for number in range(1, teachers + 1):
        progress(number - 1, teachers)
        participant = await store.write(arrive, study, CHANNEL, f"{who}-{number}")
        line = Line(engine, participant)
        try:
            await take_part(line, truth, f"{seed} {number}", sight or {})
            pilot.completed += 1
        except Stuck as stuck:
            pilot.stuck.append(f"Simulated {who} {number} was stuck {stuck}")
        pilot.messages += line.messages
    progress(teachers, teachers)
    return pilot
