"""Where a student stands in a lesson, and which photo comes next."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any

import numpy as np

from bot.activities.lesson import queries
from bot.activities.lesson.library import labels_of, library_of
from bot.activities.lesson.records import Item, Lesson, Phase, Plan
from bot.activities.lesson.subjects import Catalogue, open_subject
from bot.dialogue import Turn
from policies.teaching import Subject, most_like, next_photo, split

#: Of a larger class, a lesson draws on this many photos.
PHOTOS_A_CLASS = 600
# A quiz encodes nothing beforehand, so after a mistake it compares only this many of a gallery's.
_COMPARED = 24


@dataclass
class Desk:
    """The state of a lesson's frame."""

    #: None while the student is still choosing.
    lesson: int | None = None
    #: While choosing: the request so far, which typed names add to.
    request: dict[str, Any] = field(default_factory=dict)
    #: And what each button says, by its words. A typed yes is among them if it presses one.
    buttons: dict[str, dict[str, Any]] = field(default_factory=dict)


def subject_of(turn: Turn, source: str) -> Catalogue | None:
    return open_subject(turn.db, turn.config.galleries, turn.ids.knowledge, source)


def divide(subject: Catalogue, keys: Sequence[str], plan: Plan) -> tuple[list[Item], list[Item]]:
    """Photos to teach from and to test on: the same for all students, who so share one Subject."""
    items = subject.items(keys, PHOTOS_A_CLASS)
    smallest = min(Counter(item.key for item in items).values())
    aside = max(smallest // 3, -(-plan.testing // len(keys))) if plan.testing else 0
    teaching, testing = split(labels_of(items), aside, 0)
    return [items[row] for row in teaching], [items[row] for row in testing]


class Sitting:
    """One turn's view of a lesson. Photos and classes may have gone since the last."""

    def __init__(self, turn: Turn, lesson: Lesson, subject: Catalogue) -> None:
        self.turn, self.lesson, self.plan, self.subject = turn, lesson, lesson.plan, subject
        self.keys = [key for key in self.plan.classes or subject.classes if key in subject.classes]
        self.trials = queries.trials(turn.db, lesson.id)

    @classmethod
    def of(cls, turn: Turn, subject: Catalogue | None = None) -> "Sitting | None":
        """None if too little of its subject is left. Pass a subject that is already open."""
        lesson = queries.lesson(turn.db, turn.frame.state.lesson)
        subject = subject or subject_of(turn, lesson.source)
        sitting = subject and cls(turn, lesson, subject)
        return sitting if sitting and len(sitting.keys) > 1 else None

    def name(self, key: str) -> str:
        return self.subject.classes[key].name

    def done(self, phase: str) -> int:
        return sum(trial.phase == phase for trial in self.trials)

    def random(self, purpose: str) -> Random:
        """The same until the next answer, so asking again gives nothing away."""
        return Random(f"{self.plan.seed} {len(self.trials)} {purpose}")

    def next(self) -> tuple[str, Item] | None:
        """The phase and the photo of the question to ask. None when the lesson is over."""
        shown = queries.pictures(self.turn.db, self.lesson.id)
        answered = {trial.number if self.subject.knowledge else trial.item for trial in self.trials}

        def is_new(item: Item) -> bool:
            # A taught photo keeps its number when it is given another name.
            return (item.number if self.subject.knowledge else item) not in answered

        asked = [picture for picture in shown if picture.role != "beside"]
        if asked and is_new(asked[-1].item) and asked[-1].item in self.subject:
            return asked[-1].role, asked[-1].item
        seen = {picture.item for picture in shown}
        if self.plan.quiz:
            due = [key for key in self.plan.due or self.keys if key in self.keys]
            return self._deal("quiz", self.plan.quiz, filter(is_new, self.subject.items(due)), seen)
        teaching, testing = self._division
        left = self.done("teaching") < self.plan.teaching and not self.done("testing")
        if left and not {trial.item for trial in self.trials}.issuperset(teaching):
            return "teaching", self._taught_next(seen)
        unseen = (item for item in testing if item not in seen and is_new(item))
        return self._deal("testing", self.plan.testing, unseen, seen)

    def look_alike(self, item: Item, key: str) -> Item:
        """The photo of that class that is most like this one. Never one that is kept for a test."""
        if not self.plan.quiz and item in (teaching := self._division[0]):
            return teaching[most_like(self._pool(), teaching.index(item), self.keys.index(key))]
        if self.plan.quiz:
            others = self.subject.items([key], _COMPARED if self.subject.gallery else None)
        else:
            others = [other for other in self._division[0] if other.key == key]
        items = [item, *others]
        vectors = library_of(self.turn).vectors(self.turn, self.subject, items)
        return items[most_like(Subject(vectors, np.array(labels_of(items))), 0, 1)]

    @cached_property
    def _division(self) -> tuple[list[Item], list[Item]]:
        return divide(self.subject, self.keys, self.plan)

    def _pool(self) -> Subject:
        library = library_of(self.turn)
        return library.subject(self.turn, self.subject, self._division[0], self.plan.strategy)

    def _taught_next(self, seen: set[Item]) -> Item:
        teaching = self._division[0]
        rows = {item: row for row, item in enumerate(teaching)}
        labels: dict[str | None, int] = {key: label for label, key in enumerate(self.keys)}
        answers = [(rows[t.item], labels.get(t.answer)) for t in self.trials if t.item in rows]
        pool = self._pool()
        row = next_photo(self.plan.strategy, pool, answers, self.plan.seed)
        if teaching[row] in seen:
            # It stood under its name beside a mistake, so its closest unseen kin takes its place.
            closest = np.argsort(np.linalg.norm(pool.vectors - pool.vectors[row], axis=1))
            kin = closest[pool.labels[closest] == pool.labels[row]]
            row = next((other for other in kin if teaching[other] not in seen), row)
        return teaching[row]

    def _deal(
        self, phase: Phase, total: int, left: Iterable[Item], seen: set[Item]
    ) -> tuple[str, Item] | None:
        """Each class gets an even share of the questions, and the order is one shuffle of all."""
        had = Counter(trial.truth for trial in self.trials if trial.phase == phase)
        photos: dict[str, list[Item]] = {}
        for item in left:
            photos.setdefault(item.key, []).append(item)
        random = self.random("deal")
        places = [
            (had[key] + n, random.random(), key)
            for key, items in photos.items()
            for n in range(min(len(items), total))
        ]
        to_come = sorted(places)[: max(0, total - had.total())]
        if not to_come:
            return None
        # A photo that has stood beside a mistake waits until the others have been asked.
        unseen = [place for place in to_come if not seen.issuperset(photos[place[2]])]
        items = photos[random.choice(unseen or to_come)[2]]
        return phase, random.choice([item for item in items if item not in seen] or items)
