"""What is kept of a lesson. Everything else is worked out from it, so any lesson can resume."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Phase = Literal["teaching", "testing", "quiz"]
Status = Literal["open", "finished", "dropped"]

#: The intent of an answer, typed or pressed. No language model is asked, or trained on one.
ANSWER = "lesson_answer"
#: Ids from here on are a lesson's pictures, and those below it a chat's own photos.
FIRST_PICTURE = 1_000_000_000


class Item(NamedTuple):
    """A photo of a subject."""

    #: Its class: a folder's name in a gallery or a study, and otherwise a concept's id.
    key: str
    #: Its place in that folder, its number in a study, or else its id.
    number: int


@dataclass(frozen=True)
class Plan:
    #: The keys of the classes to tell apart. None stands for all that the subject has.
    classes: list[str] | None
    seed: int
    strategy: str = ""
    #: How many photos each phase has in all. Test photos are dealt evenly among the classes.
    teaching: int = 0
    testing: int = 0
    quiz: int = 0
    #: In a review, the classes that are asked about.
    due: list[str] | None = None
    #: Run by a host: it cannot be paused or dropped, shows no look-alikes and schedules no reviews.
    fixed: bool = False
    show_score: bool = True


@dataclass(frozen=True)
class Lesson:
    id: int
    chat: int
    #: That chat's.
    knowledge: int
    source: str
    plan: Plan
    status: Status


@dataclass(frozen=True)
class Picture:
    id: int
    lesson: int
    role: str
    item: Item
    digest: str


@dataclass(frozen=True)
class Trial:
    """One answered question."""

    phase: Phase
    #: Within its phase, from 1.
    order: int
    #: As `Item.number`: in a study, the gallery's number.
    number: int
    #: Keys of classes. The answer is None for "no idea".
    truth: str
    answer: str | None
    #: None where the student was away.
    seconds: float | None
    typed: bool
    at: float

    @property
    def correct(self) -> bool:
        return self.answer == self.truth

    @property
    def item(self) -> Item:
        return Item(self.truth, self.number)


@dataclass(frozen=True)
class Result:
    """What the activity below a lesson is resumed with."""

    #: None if none began.
    lesson: int | None
    status: Literal["finished", "paused", "dropped"]
    right: int = 0
    asked: int = 0
