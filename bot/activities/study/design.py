"""What a study file says. `reading` makes one from YAML, and names what is wrong with it."""

from pathlib import PurePath
from typing import Literal

from pydantic import BaseModel, Extra, Field

from bot.activities.study.measures import LESSON_MEASURES, MEASURES

#: What a design may allow beyond the paper's dialogue acts.
Allowance = Literal[
    "switching", "challenges", "grouping", "knowledge", "managing", "import", "lessons", "routines"
]
#: Who teaches: the participant, or Tutee.
Kind = Literal["teaching", "lesson"]
Moment = Literal["before", "after_arm", "at_end"]

#: The value of `gallery` for participants who bring photos of their own.
OWN_PHOTOS = "own"
QUERY_KINDS = ("label", "confirmation", "demonstration")

#: Characters in a long text such as the consent, in a question, and on a button or in a name.
MAX_TEXT, MAX_QUESTION, MAX_LABEL = 20_000, 1_000, 60
#: Photos in each phase of a lesson.
MAX_LESSON = 100


class Part(BaseModel):
    class Config:
        extra = Extra.forbid
        allow_mutation = False
        allow_inf_nan = False


class Arm(Part):
    name: str = Field(max_length=MAX_LABEL)
    #: A teaching study needs a policy, by its name or its file, and a lesson study a strategy.
    policy: str = ""
    strategy: str = ""
    threshold: float | None = Field(default=None, ge=0)
    preset: str = "paper"

    @property
    def policy_name(self) -> str:
        """For results and descriptions, which should not name the experimenter's folders."""
        return PurePath(self.policy).name


class Question(Part):
    id: str = Field(max_length=MAX_LABEL)
    text: str = Field(max_length=MAX_QUESTION)
    #: A `learner` question offers the learners' neutral names, and then any `options`.
    type: Literal["choice", "likert", "number", "text", "learner"]
    options: list[str] = []
    #: A Likert scale runs from 1 to `points`, with words for its two ends.
    points: int = Field(default=5, ge=2, le=11)
    low: str = Field(default="", max_length=MAX_LABEL)
    high: str = Field(default="", max_length=MAX_LABEL)
    min: float | None = None
    max: float | None = None
    optional: bool = False
    #: The right answer, which makes this an attention check.
    expect: str | None = None

    def is_passed_by(self, value: str | float | None) -> bool:
        if value is None or self.expect is None:
            return False
        if self.type in ("number", "likert"):
            return float(value) == float(self.expect)
        return str(value).strip().casefold() == self.expect.strip().casefold()


class Questionnaires(Part):
    before: list[Question] = []
    after_arm: list[Question] = []
    at_end: list[Question] = []


class Learning(Part):
    instructions: str = Field(max_length=MAX_TEXT)
    classes: int = Field(default=3, ge=1, le=50)
    #: The phase ends once this many photos have a name. Without it, the teacher ends it.
    budget: int | None = Field(default=None, ge=1, le=1_000)
    #: How many photos a lesson teaches.
    photos: int | None = Field(default=None, ge=1, le=MAX_LESSON)


class Testing(Part):
    instructions: str = Field(max_length=MAX_TEXT)
    label: int = Field(default=2, ge=0, le=50)
    confirmation: int = Field(default=2, ge=0, le=50)
    demonstration: int = Field(default=2, ge=0, le=50)
    #: How many photos a lesson's test asks about.
    photos: int | None = Field(default=None, ge=1, le=MAX_LESSON)


class Consent(Part):
    version: str = Field(max_length=MAX_LABEL)
    text: str = Field(max_length=MAX_TEXT)


class Recruiting(Part):
    #: The parameter of the link that carries the recruiter's id for a participant.
    id_parameter: str = Field(default="PROLIFIC_PID", max_length=MAX_LABEL)
    require_id: bool = False
    completion_code: str | None = Field(default=None, max_length=MAX_LABEL)
    completion_link: str | None = Field(default=None, max_length=2_000)
    decline_code: str | None = Field(default=None, max_length=MAX_LABEL)
    decline_link: str | None = Field(default=None, max_length=2_000)


class Design(Part):
    kind: Kind = "teaching"
    name: str = Field(max_length=MAX_LABEL)
    title: str = Field(max_length=200)
    participants: int = Field(ge=1, le=100_000)
    seed: int = 1
    design: Literal["within", "between"] = "within"
    timeout_minutes: float = Field(default=30, gt=0, le=525_600)
    arms: list[Arm]
    #: What each arm's learner is called, by the order in which a participant meets them.
    learner_names: list[str] = ["Learner A", "Learner B", "Learner C", "Learner D"]
    gallery: str
    #: Lists of the gallery's classes, rotated over the arms. Empty for a free choice.
    class_sets: list[list[str]] = []
    allow: list[Allowance] = []
    consent: Consent
    instructions: str = Field(max_length=MAX_TEXT)
    learning: Learning
    testing: Testing
    questionnaires: Questionnaires = Questionnaires()
    debriefing: str = Field(max_length=MAX_TEXT)
    #: A measure of the report, or the id of an `after_arm` question.
    primary_outcome: str = "testing_accuracy"
    recruiting: Recruiting = Recruiting()

    @property
    def own_photos(self) -> bool:
        return self.gallery == OWN_PHOTOS

    @property
    def is_lesson(self) -> bool:
        return self.kind == "lesson"

    @property
    def arms_each(self) -> int:
        """How many arms one participant meets."""
        return len(self.arms) if self.design == "within" else 1

    @property
    def neutral_names(self) -> list[str]:
        """What participants know their first, second, ... arm as."""
        if not self.is_lesson:
            return self.learner_names
        return [f"Lesson {n + 1}" for n in range(self.arms_each)]

    @property
    def measures(self) -> dict[str, str]:
        return LESSON_MEASURES if self.is_lesson else MEASURES

    @property
    def checklist(self) -> dict[str, int]:
        """How many test queries of each kind."""
        return {kind: getattr(self.testing, kind) for kind in QUERY_KINDS}

    def differences(self, other: "Design") -> list[str]:
        """The keys, of the top level, whose values are not the same."""
        return [key for key, value in self if value != getattr(other, key)]

    def arm(self, name: str) -> Arm:
        return next(arm for arm in self.arms if arm.name == name)

    def questions(self, moment: Moment) -> list[Question]:
        return getattr(self.questionnaires, moment)
