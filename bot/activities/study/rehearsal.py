"""A rough forecast of an arm's testing accuracy, from the learner and the policy alone.

The simulated teacher never errs and tests on photos that it did not teach. `simulation` is the
slower and truer pilot, which talks through the dialogue.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random
from statistics import mean

import numpy as np

from bot.activities.study.design import Arm, Design
from bot.activities.study.learned import Weights, policy_of
from bot.activities.teaching.wording import SLIM_CHANCE
from bot.store.studies import GalleryPhoto
from learner import Learner
from policies import Policy, Pool

TEACHERS = 200
#: Without a budget, a teacher names from so many to so many photos a class.
EFFORT = (3, 5)
#: How many unnamed photos an active learner has before it when it may ask.
SHOWN = 3

#: Each class's photos.
Vectors = Mapping[str, list[np.ndarray]]


def forecast(
    design: Design,
    arm: Arm,
    gallery: Sequence[GalleryPhoto],
    teachers: int = TEACHERS,
    weights: Weights | None = None,
) -> float:
    """The share of test queries answered rightly. Every arm gets the same teachers' classes."""
    vectors = defaultdict(list)
    for photo in sorted(gallery, key=lambda photo: photo.digest):
        vectors[photo.class_name].append(photo.vectors[arm.preset])
    policy, scores = policy_of(arm, weights or {}), []
    for number in range(teachers):
        teacher = _Teacher(design, arm, policy, vectors, Random(f"{design.seed} {number}"))
        teacher.teach()
        scores += teacher.test()
    return mean(scores)


class _Teacher:
    def __init__(
        self, design: Design, arm: Arm, policy: Policy, vectors: Vectors, rng: Random
    ) -> None:
        offered = rng.choice(design.class_sets) if design.class_sets else sorted(vectors)
        self._classes = rng.sample(offered, design.learning.classes)
        self._truth = [name for name in self._classes for _ in vectors[name]]
        self._vectors = np.concatenate([vectors[name] for name in self._classes])
        self._unnamed = rng.sample(range(len(self._truth)), len(self._truth))
        self._effort = design.learning.budget or rng.randint(*EFFORT) * len(self._classes)
        self._checklist = design.checklist
        self._learner = Learner(arm.preset)
        self._policy = policy
        self._rng = rng

    def teach(self) -> None:
        for _ in range(self._effort):
            photo = self._next_photo()
            if photo is None:
                return
            self._unnamed.remove(photo)
            self._learner.teach(photo, self._vectors[photo], self._truth[photo])

    def test(self) -> list[bool]:
        queries = {"label": self._label, "confirmation": self._confirm, "demonstration": self._pick}
        return [queries[kind]() for kind, count in self._checklist.items() for _ in range(count)]

    def _next_photo(self) -> int | None:
        """The one that the learner asks for, or else one of the class with the fewest so far."""
        # Each class keeps a photo back for the test.
        spare = [photo for name in self._classes for photo in self._unseen(name)[1:]]
        if not spare:
            return None
        counts, wanted = self._learner.counts, None
        shown = self._rng.sample(spare, min(SHOWN, len(spare)))
        if len(counts) == len(self._classes):
            question = self._policy.choose(self._learner, Pool(shown, self._vectors[shown], shown))
            if question and question.photo is not None:
                return question.photo
            wanted = question.concept if question else None
        return min(spare, key=lambda p: (self._truth[p] != wanted, counts.get(self._truth[p], 0)))

    def _unseen(self, name: str) -> list[int]:
        return [photo for photo in self._unnamed if self._truth[photo] == name]

    def _vector_of(self, name: str) -> np.ndarray:
        return self._vectors[self._rng.choice(self._unseen(name))]

    def _label(self) -> bool:
        name = self._rng.choice(self._classes)
        return self._learner.predict(self._vector_of(name)).concept == name

    def _confirm(self) -> bool:
        """Half of these ask for the right name."""
        name, *others = self._rng.sample(self._classes, len(self._classes))
        asked = others[0] if others and self._rng.random() < 0.5 else name
        verdict = self._learner.verify(self._vector_of(name), [asked])
        return verdict.answer == ("yes" if asked == name else "no")

    def _pick(self) -> bool:
        """Which of these, among one photo each of up to three classes."""
        names = self._rng.sample(self._classes, min(3, len(self._classes)))
        chances = [self._learner.verify(self._vector_of(n), names[:1]).chance for n in names]
        return chances[0] >= SLIM_CHANCE and all(chances[0] > other for other in chances[1:])
