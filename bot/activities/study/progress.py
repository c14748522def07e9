"""The steps of a protocol, and where in them a participant stands."""

from dataclasses import dataclass
from functools import cached_property

from sqlite_utils import Database

from bot.activities.lesson import queries as lesson_queries
from bot.activities.study import queries
from bot.activities.study.assignment import Sitting
from bot.activities.study.design import Design, Moment, Question
from bot.activities.study.enrolment import cell_of
from bot.activities.study.opening import design_of
from bot.store import frames, identities, studies
from bot.store.identities import Ids
from bot.store.participants import Participant

#: The stages in which the participant talks to a learner.
PHASES = ("learning", "testing")
#: The stage in which they are taught and tested themselves.
LESSON = "lesson"
#: The activities that a design may allow within teaching, which "done" and "stop" are then for.
DETOURS = ("lesson", "routine")


@dataclass
class Bookmark:
    """The state of a study's frame. The step itself is in the participant's row."""

    #: The turn with which this step began, and when.
    since: int = 0
    at: float = 0
    #: The gallery's sheet that was sent last.
    sheet: int = 0
    #: Whether the study's last words asked if they really want to withdraw.
    withdrawing: bool = False


@dataclass(frozen=True)
class Step:
    stage: str
    #: Which of the participant's learners it is about.
    position: int | None = None
    moment: Moment | None = None
    question: Question | None = None


def steps(design: Design, learners: int) -> list[Step]:
    def asking(moment: Moment, position: int | None = None) -> list[Step]:
        return [
            Step("question", position, moment, question)
            for question in design.questions(moment)
            if question.type != "learner" or learners > 1
        ]

    plan = [Step("consent"), Step("instructions"), *asking("before")]
    test = ("testing", "tested") if any(design.checklist.values()) else ()
    sitting = (LESSON,) if design.is_lesson else ("learning", *test)
    for position in range(learners):
        plan += [Step(stage, position) for stage in ("introduction", *sitting)]
        plan += asking("after_arm", position)
    return [*plan, *asking("at_end"), Step("finished")]


@dataclass(frozen=True)
class LessonProgress:
    #: learning or testing.
    phase: str
    #: How many of the phase's photos are answered, and how many it has.
    done: int
    photos: int


class Standing:
    """A participant's place in their study. Make a new one when the participant changes."""

    def __init__(self, db: Database, participant: Participant) -> None:
        self.db, self.participant = db, participant
        self.study = studies.get(db, participant.study_id)
        self.design = design_of(self.study)
        self.cell = cell_of(participant)
        self.steps = steps(self.design, len(self.cell) or self.design.arms_each)
        self.step = self.steps[participant.step]

    @property
    def sitting(self) -> Sitting:
        assert self.step.position is not None
        return self.cell[self.step.position]

    @cached_property
    def sitting_id(self) -> int:
        """0 outside an arm, and before its learner has been made."""
        return queries.sitting(self.db, self.participant.person_id, self.step.position) or 0

    @property
    def ids(self) -> Ids:
        ids = identities.find(self.db, self.participant.address)
        assert ids is not None
        return ids

    @property
    def bookmark(self) -> Bookmark:
        """As the last turn left it."""
        stack = frames.load(self.db, self.ids)
        return Bookmark(**stack[0]["state"]) if stack else Bookmark()

    @property
    def has_place(self) -> bool:
        return self.participant.status != "timed_out"

    @property
    def learner(self) -> str | None:
        position = self.step.position
        # An only lesson needs no name.
        if position is None or (self.design.is_lesson and len(self.cell) == 1):
            return None
        return self.design.neutral_names[position]

    def lesson(self) -> LessonProgress:
        """Of the sitting's lesson, which is the participant's latest."""
        *_, latest = lesson_queries.lessons_of(self.db, self.ids.person, self.ids.chat)
        done, taught = len(lesson_queries.trials(self.db, latest)), self.design.learning.photos or 0
        if done < taught:
            return LessonProgress("learning", done, taught)
        return LessonProgress("testing", done - taught, self.design.testing.photos or 0)

    @cached_property
    def gallery(self) -> list[int]:
        """The numbers of the photos that may be picked now."""
        if self.step.stage not in PHASES:
            return []
        classes, which = studies.classes(self.db, self.study.id), self.sitting.class_set
        offered = None if which is None else self.design.class_sets[which]
        return [number for number, name in classes.items() if offered is None or name in offered]

    def taught(self) -> tuple[int, int]:
        """How many concepts have examples, and how many photos have a name."""
        examples = [its for _, its, truth in queries.labels(self.db, self.ids.knowledge) if truth]
        return len(set(examples)), len(examples)

    def checklist(self) -> dict[str, list[int]]:
        """For each kind of test query, how many are done and how many are wanted."""
        done = queries.query_counts(self.db, self.sitting_id)
        return {kind: [done[kind], n] for kind, n in self.design.checklist.items() if n}


@dataclass(frozen=True)
class View:
    """All that a participant may know of where they stand."""

    title: str
    purpose: str
    stage: str
    step: int
    steps: int
    learner: str | None
    own_photos: bool
    gallery: list[int]
    instructions: str
    classes: int
    taught: int
    named: int
    budget: int | None
    checklist: dict[str, list[int]]
    lesson: LessonProgress | None
    question: Question | None
    code: str | None
    link: str | None
    #: Show this turn's last reply, and every later turn.
    since: int


def view(db: Database, participant: Participant) -> View:
    standing = Standing(db, participant)
    design, step = standing.design, standing.step
    taught, named = standing.taught() if step.stage in PHASES else (0, 0)
    lesson = standing.lesson() if step.stage == LESSON else None
    phase = lesson.phase if lesson else step.stage
    instructions = {"learning": design.learning, "testing": design.testing}.get(phase)
    finished = step.stage == "finished"
    return View(
        title=design.title,
        purpose=standing.study.purpose,
        stage=step.stage if standing.has_place else "timed_out",
        step=participant.step,
        steps=len(standing.steps),
        learner=standing.learner,
        own_photos=design.own_photos,
        gallery=standing.gallery,
        instructions=getattr(instructions, "instructions", ""),
        classes=design.learning.classes,
        taught=taught,
        named=named,
        budget=design.learning.budget,
        checklist=standing.checklist(),
        lesson=lesson,
        question=step.question and step.question.copy(update={"expect": None}),
        code=design.recruiting.completion_code if finished else None,
        link=design.recruiting.completion_link if finished else None,
        since=standing.bookmark.since,
    )
