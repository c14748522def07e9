"""Simulated chats in which photos arrive one at a time, and the policy may keep quiet."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from benchmarks.figures import draw_curves
from benchmarks.imitation_trials import (
    GROUPS,
    PRESET,
    SETS,
    Trial,
    held_out_policy,
    new_learner,
    paired,
    pooled,
)
from benchmarks.photo_sets import REPORTED_SEEDS
from benchmarks.tables import print_table
from bot.activities.teaching.asking import BETWEEN_REQUESTS, BETWEEN_REQUESTS_FOR_A_CONCEPT
from bot.knowledge import POOL
from learner import Concept
from policies import Policy, Pool, Question, comparison

POLICIES = ("entropy", "herding", "imitation")
MESSAGES = 60
# The share of photos that come with their name. The first always does.
VOLUNTEERED = 0.2
TESTED_EVERY = 5  # messages


@dataclass(frozen=True)
class Outcome:
    accuracy: np.ndarray  # (%) on unseen photos, after every fifth message
    asked: np.ndarray  # the questions so far, at the same moments
    kinds: Counter[str]


def chat(policy: Policy, name: str, seed: int) -> Outcome:
    """One chat about a photo set. The seed fixes what the teacher sends, whatever is asked."""
    trial, random = Trial.draw(name, seed), np.random.default_rng([seed, 3])
    photos = random.permutation(trial.pile).tolist()
    teacher = _Teacher(trial, spare=photos[MESSAGES:])
    accuracy, asked = [], []
    for clock, photo in enumerate(photos[:MESSAGES], 1):
        teacher.send(photo, named=random.random() < VOLUNTEERED or clock == 1)
        if question := policy.choose(teacher.learner, teacher.pool(photo, clock)):
            teacher.answer(question, clock)
        if clock % TESTED_EVERY == 0:
            accuracy.append(teacher.test())
            asked.append(teacher.kinds.total())
    return Outcome(np.array(accuracy), np.array(asked), teacher.kinds)


class _Teacher:
    """Answers every question truthfully, and keeps what the bot would keep of the chat."""

    def __init__(self, trial: Trial, spare: list[int]) -> None:
        self.learner = new_learner(trial.photos.name)
        self.kinds: Counter[str] = Counter()
        self._vectors, self._truth = trial.photos.vectors(PRESET), trial.photos.labels.tolist()
        self._test, self._test_truth = self._vectors[trial.test], trial.photos.labels[trial.test]
        self._spare = spare
        self._unnamed: list[int] = []  # newest first
        self._requested: dict[Concept, int] = {}
        self._ids: dict[int, int] = {}

    def send(self, photo: int, named: bool) -> None:
        # The learner takes a photo's id for its age.
        self._ids.setdefault(photo, len(self._ids))
        if named:
            self.learner.teach(self._ids[photo], self._vectors[photo], self._truth[photo])
        else:
            self._unnamed.insert(0, photo)

    def pool(self, fresh: int, clock: int) -> Pool:
        ago = {concept: clock - when for concept, when in self._requested.items()}
        resting = [c for c, since in ago.items() if since < BETWEEN_REQUESTS_FOR_A_CONCEPT]
        if any(since < BETWEEN_REQUESTS for since in ago.values()):
            resting = self.learner.by_age()
        photos = self._unnamed[:POOL]
        return Pool(photos, self._vectors[photos], [fresh], resting)

    def answer(self, question: Question, clock: int) -> None:
        self.kinds[question.kind] += 1
        if question.photo is None:
            self._requested[question.concept] = clock
            for photo in [p for p in self._spare if self._truth[p] == question.concept][:1]:
                self._spare.remove(photo)
                self.send(photo, named=True)
            return
        if question.kind == "confirmation" and question.concept != self._truth[question.photo]:
            vector = self._vectors[question.photo]
            self.learner.deny(self._ids[question.photo], vector, question.concept)
            # A bare "no" brings "What is it, then?".
            self.kinds["label"] += 1
        self._unnamed.remove(question.photo)
        self.send(question.photo, named=True)

    def test(self) -> float:
        return 100 * comparison.accuracy(self.learner, self._test, self._test_truth)


def main() -> None:
    chats = {
        p: {n: [chat(held_out_policy(p, n), n, seed) for seed in REPORTED_SEEDS] for n in SETS}
        for p in POLICIES
    }

    def read(figure: Callable[[Outcome], object]) -> dict[str, dict[str, np.ndarray]]:
        return {
            policy: pooled({name: np.array([figure(o) for o in its]) for name, its in sets.items()})
            for policy, sets in chats.items()
        }

    figures = {
        "Mean accuracy (%)": read(lambda outcome: outcome.accuracy.mean()),
        "Final accuracy (%)": read(lambda outcome: outcome.accuracy[-1]),
        "Questions": read(lambda outcome: outcome.asked[-1]),
    }
    rows = [
        [title, group, *(by[p][group].mean() for p in POLICIES)]
        + [paired(by["imitation"][group], by[rival][group]) for rival in POLICIES[:2]]
        for title, by in figures.items()
        for group in GROUPS
    ]
    headings = [*(f"`{p}`" for p in POLICIES), *(f"Against `{p}`" for p in POLICIES[:2])]
    print_table(f"Chats of {MESSAGES} photos", ["Figure", "Sets", *headings], rows)
    kinds = ("label", "confirmation", "demonstration")
    counts = read(lambda outcome: [outcome.kinds[kind] for kind in kinds])
    rows = [[f"`{p}`", *counts[p]["All sets"].mean(axis=0)] for p in POLICIES]
    print_table("Questions a chat, by kind", ["Policy", *map(str.capitalize, kinds)], rows)
    along = {"Accuracy (%)": read(lambda o: o.accuracy), "Questions": read(lambda o: o.asked)}
    lines = {title: {p: by[p]["All sets"] for p in POLICIES} for title, by in along.items()}
    sent = np.arange(TESTED_EVERY, MESSAGES + 1, TESTED_EVERY)
    draw_curves("imitation-chats", lines, sent, "Photos sent", "")


if __name__ == "__main__":
    main()
