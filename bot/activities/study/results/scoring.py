"""The measures of one sitting, and its learning curve, from a replay of what was taught."""

from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple
from weakref import WeakKeyDictionary

from bot.activities.study.design import QUERY_KINDS
from bot.activities.study.measures import MEASURES
from bot.activities.study.results.records import Label, Sitting
from bot.activities.study.truth import meanings
from learner import Learner

#: Everything that `scores` gives. Those beyond `MEASURES` are described, and never tested.
TITLES = MEASURES | {
    "unseen_forced_accuracy": "Accuracy on unseen photos, forced choice",
    "untaught_testing_accuracy": "Testing accuracy on photos not taught",
    "unseen_photos": "Number of unseen photos",
    "learning_turns": "Teacher turns while teaching",
    "learner_questions": "Questions asked by the learner",
}


class Accuracy(NamedTuple):
    #: "I don't know" is wrong.
    answered: float
    #: The likeliest name stands in for "I don't know".
    forced: float


def scores(sitting: Sitting) -> dict[str, float | None]:
    """Each of `TITLES`, with accuracies from 0 to 1. None where there is nothing to measure."""
    return _replay(sitting).scores


def curve(sitting: Sitting, counts: Iterable[int] | None = None) -> dict[int, Accuracy]:
    """Accuracy on the unseen photos at these numbers of descriptions, or at every number.

    Numbers that the teacher never reached are left out.
    """
    replay = _replay(sitting)
    reached = range(1, replay.descriptions + 1) if replay.unseen else range(0)
    return {n: replay.accuracy(n) for n in (reached if counts is None else counts) if n in reached}


def _named(labels: Iterable[Label]) -> dict[int, int]:
    return {photo: concept for photo, concept, truth in labels if truth}


def _share(outcomes: Iterable[bool | None]) -> float | None:
    known = [outcome for outcome in outcomes if outcome is not None]
    return fmean(known) if known else None


class _Replay:
    def __init__(self, sitting: Sitting) -> None:
        self._preset, self._vectors = sitting.preset, sitting.vectors
        self._classes = sitting.classes
        #: The labels at the last moment when so many photos had a name.
        self._states: dict[int, frozenset[Label]] = {0: frozenset()}
        self._accuracies: dict[int, Accuracy] = {}
        self.descriptions = 0
        labels: set[Label] = set()
        seen: list[int] = []
        teaching = [turn for turn in sitting.turns if turn.phase == "learning"]
        for turn in teaching:
            labels.difference_update(turn.lost)
            # A turn that names several photos gives the curve a point for each.
            for label in turn.gained:
                labels.add(label)
                if (count := len(_named(labels))) > self.descriptions:
                    self._states[count] = frozenset(labels)
            self.descriptions = len(_named(labels))
            self._states[self.descriptions] = frozenset(labels)
            seen += [*turn.photos, *turn.reply_photos, *(photo for photo, _, _ in turn.gained)]
        # Ties fall by photo id, in the learner and in `meanings`, and ids were given in this order.
        self._ids = {photo: index for index, photo in enumerate(dict.fromkeys(seen))}
        taught = set().union(*self._meanings(self.descriptions).values())
        # Leaving out only the named photos would flatter a learner that asks about the hard ones.
        self.unseen = [
            p for p, its in self._classes.items() if its in taught and p not in self._ids
        ]
        asked = sum(act.endswith("_query") for turn in teaching for act in turn.reply_acts)
        self.scores: dict[str, float | None] = {
            **self._testing(sitting),
            **self._learning(),
            "teacher_turns": len(sitting.turns),
            "descriptions": self.descriptions,
            "unseen_photos": len(self.unseen) if self._classes else None,
            "learning_turns": len(teaching),
            "learner_questions": asked,
        }

    def accuracy(self, descriptions: int) -> Accuracy:
        if descriptions not in self._accuracies:
            learner, meant = self._learner(descriptions), self._meanings(descriptions)
            answered = forced = 0
            for photo in self.unseen:
                guess = learner.predict(self._vectors[photo])
                right = {concept for concept, its in meant.items() if self._classes[photo] in its}
                answered += guess.concept in right
                forced += any(concept in right for concept, _ in guess.ranking[:1])
            size = len(self.unseen)
            self._accuracies[descriptions] = Accuracy(answered / size, forced / size)
        return self._accuracies[descriptions]

    @staticmethod
    def _testing(sitting: Sitting) -> dict[str, float | None]:
        asked = sitting.queries
        return {
            "testing_accuracy": _share(query.correct for query in asked),
            "untaught_testing_accuracy": _share(q.correct for q in asked if not q.taught),
            **{
                f"{kind}_accuracy": _share(q.correct for q in asked if q.kind == kind)
                for kind in QUERY_KINDS
            },
        }

    def _learning(self) -> dict[str, float | None]:
        learner = self._learner(self.descriptions)
        named = _named(self._kept(self.descriptions))
        # A concept's only photo has no recall, and is missed: without it the concept is unknown.
        recalled = sum((each.recall or 0) * each.photos for each in learner.report().values())
        unseen = self.accuracy(self.descriptions) if self.unseen else (None, None)
        return {
            "learning_accuracy": _share(
                learner.predict(self._vectors[photo]).concept == concept
                for photo, concept in named.items()
            ),
            "leave_one_out_accuracy": round(recalled) / len(named) if len(named) > 1 else None,
            "unseen_accuracy": unseen[0],
            "unseen_forced_accuracy": unseen[1],
        }

    def _kept(self, descriptions: int) -> list[Label]:
        """A photo that the teacher had deleted has no vector any more."""
        return sorted(label for label in self._states[descriptions] if label[0] in self._vectors)

    def _meanings(self, descriptions: int) -> dict[int, set[str]]:
        named = _named(self._states[descriptions])
        return meanings(
            {self._ids[photo]: concept for photo, concept in named.items()},
            {self._ids[photo]: self._classes[photo] for photo in named if photo in self._classes},
        )

    def _learner(self, descriptions: int) -> Learner:
        learner = Learner(self._preset)
        for photo, concept, truth in self._kept(descriptions):
            learn = learner.teach if truth else learner.deny
            learn(self._ids[photo], self._vectors[photo], concept)
        return learner


_REPLAYS: WeakKeyDictionary[Sitting, _Replay] = WeakKeyDictionary()


def _replay(sitting: Sitting) -> _Replay:
    if sitting not in _REPLAYS:
        _REPLAYS[sitting] = _Replay(sitting)
    return _REPLAYS[sitting]
