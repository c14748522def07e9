"""A simulated student in a lesson. It looks at each photo, and presses or types a name."""

from collections.abc import Mapping
from random import Random

import numpy as np

from bot.activities.lesson.subjects import spoken
from bot.activities.study.design import Design
from bot.activities.study.simulation.line import Line, Stuck
from bot.config import Config
from bot.encoders import load_preset_encoder
from bot.errors import TuteeError
from bot.galleries import GalleryVectors
from bot.store import Store, studies
from bot.store.studies import Study
from learner import PRESETS
from media import PhotoError, work_through
from policies.teaching import students

#: The share of answers that are typed rather than pressed.
TYPED = 0.2

#: What students see in each photo, by its number in the gallery.
Sight = Mapping[int, np.ndarray]


def eyes_for(design: Design) -> str:
    """A preset that no arm has: students who shared a teacher's features would flatter it."""
    taken = {PRESETS[arm.preset].encoder for arm in design.arms}
    for preset in dict.fromkeys(("light", *PRESETS)):
        if PRESETS[preset].encoder not in taken:
            return preset
    raise TuteeError(
        "Simulated students must see through an encoder that no arm uses, and the arms use them"
        " all. Simulate a copy of the file with one preset fewer."
    )


def look(config: Config, store: Store, study: Study, preset: str) -> Sight:
    numbers, sight = studies.classes(store.db, study.id), {}
    vectors = GalleryVectors(store, load_preset_encoder(config, preset), len(numbers))

    def see(number: int) -> np.ndarray:
        return vectors.of(studies.jpeg(store.db, study.id, number) or b"")

    for done, (number, vector) in enumerate(work_through(see, numbers), 1):
        if isinstance(vector, PhotoError):
            raise vector
        sight[number] = vector
        vectors.keep(done)
    return sight


async def take_lesson(line: Line, truth: Mapping[int, str], sight: Sight, rng: Random) -> None:
    """The truth stands in for reading the feedback, so it is used only after a teaching photo."""
    truth = {number: spoken(folder) for number, folder in truth.items()}
    names = sorted({button.text for button in line.replies[-1].buttons} & {*truth.values()})
    rows = {number: row for row, number in enumerate(n for n in truth if truth[n] in names)}
    if not rows:
        raise Stuck(f"in a lesson that offers no class, last told: {line.replies[-1].text}")
    vectors = np.array([sight[number] for number in rows])
    kind = rng.choice(sorted(students.KINDS))
    student = students.make_student(kind, vectors, len(names), rng.getrandbits(31))
    while line.view.stage == "lesson" and line.view.lesson:
        question, before = line.replies[-1], line.view.lesson
        if question.act != "lesson_question":
            await line.say("/start")
            continue
        number = line.recognise(question.photos[0])
        name = names[student.answer(rows[number])]
        if rng.random() < TYPED:
            await line.say(name)
        else:
            await line.press(next(button for button in question.buttons if button.text == name))
        if before.phase == "learning" and line.view.lesson != before:
            student.learn(rows[number], names.index(truth[number]))
