"""Choose what to show next, from the pool and the decisions so far."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from nlu.annotation.decisions import Decision, Screen, labels_of
from nlu.annotation.naming import computed_label

MAX_SENTENCES = 50_000
PIVOTS, SCREENFUL = 3, 10


@dataclass(frozen=True)
class Progress:
    total: int
    labelled: int
    #: Skipped, and not labelled since.
    skipped: int
    #: Sentences for each label, the commonest first.
    labels: dict[str, int]


class Annotator:
    """Cheap to make anew for each screen. Ids that have left the pool are ignored."""

    def __init__(
        self,
        ids: Sequence[int],
        texts: Sequence[str],
        vectors: np.ndarray,
        decisions: Iterable[Decision] = (),
        baseline: bool = False,
    ) -> None:
        self._ids, self._vectors, self._baseline = list(ids), vectors, baseline
        self._texts = dict(zip(ids, texts, strict=True))
        self.decisions = list(decisions)

    def record(self, decision: Decision) -> None:
        self.decisions.append(decision)

    def labels(self) -> dict[int, str]:
        return {at: label for at, label in labels_of(self.decisions).items() if at in self._texts}

    def examples(self) -> list[tuple[str, str]]:
        """Each labelled text with its label."""
        return [(self._texts[at], label) for at, label in self.labels().items()]

    def progress(self) -> Progress:
        labels = self.labels()
        counts = dict(Counter(labels.values()).most_common())
        return Progress(len(self._ids), len(labels), len(self._skipped() - set(labels)), counts)

    def _skipped(self) -> set[int]:
        return {at for d in self.decisions if d.label is None for at in d.no if at in self._texts}

    def next_screen(self) -> Screen | None:
        """None when every sentence is labelled or skipped."""
        done = self._skipped() | set(self.labels())
        free = [row for row, at in enumerate(self._ids) if at not in done]
        if not free:
            return None
        seed = free[np.random.default_rng(len(self.decisions)).integers(len(free))]
        if self._baseline:
            return Screen("single", (self._ids[seed],))
        last = self.decisions[-1] if self.decisions else Decision("single", None)
        rows = [row for row, at in enumerate(self._ids) if at in last.yes]
        centre = self._vectors[rows if last.kind == "cluster" and rows else [seed]].mean(axis=0)
        near = [self._ids[free[at]] for at in np.argsort(-self._vectors[free] @ centre)[:SCREENFUL]]
        if last.kind == "cluster" and last.label and rows:
            return Screen("neighbours", tuple(near), last.label, True)
        label = computed_label([self._texts[at] for at in near])
        return Screen("cluster", tuple(near[:PIVOTS]), label, size=len(near))
