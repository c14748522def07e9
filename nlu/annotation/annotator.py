"""What to show next, from the pool and the decisions so far."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np

from nlu.annotation.choosing import Chooser
from nlu.annotation.decisions import Decision, Kind, Screen, labels_of
from nlu.annotation.graph import Graph
from nlu.annotation.naming import computed_label

MAX_SENTENCES = 50_000
# A larger pool is seen through a window, which bounds a screen's time and memory. It holds a
# fixed random order's first open sentences, and so moves on as they are labelled.
_OPEN, _SETTLED = 1500, 1000
_OUTLIER_EVERY = 5
# After this many visits in a row find no new label, more and more screens go to neighbours.
_PATIENCE, _MOST_NEIGHBOURS = 4, 10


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
        if len(ids) > MAX_SENTENCES:
            raise ValueError(f"A pool holds at most {MAX_SENTENCES:,} sentences.")
        self._rows = {each: row for row, each in enumerate(ids)}
        if not len(self._rows) == len(ids) == len(texts) == len(vectors):
            raise ValueError("Each sentence needs an id of its own, a text and a vector.")
        self._texts = dict(zip(ids, texts, strict=True))
        self._order = sorted(ids, key=lambda each: (crc32(b"%d" % each), each))
        self._vectors, self._baseline = vectors, baseline
        self._graph: tuple[list[int], Graph] | None = None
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
        return Progress(len(self._order), len(labels), len(self._skipped() - set(labels)), counts)

    def next_screen(self) -> Screen | None:
        """None when every sentence is labelled or skipped."""
        labels, skipped = self.labels(), self._skipped()
        free = [at for at in self._order if at not in labels and at not in skipped]
        if not free:
            return None
        if self._baseline:
            return Screen("single", (free[0],))
        window = self._window(free, labels, skipped)
        rows = {at: row for row, at in enumerate(window)}
        names = sorted({labels[at] for at in window if at in labels})
        chooser = self._chooser(rows, names, labels, skipped)

        def screen(kind: Kind, shown: np.ndarray, label: int) -> Screen:
            return Screen(kind, tuple(window[row] for row in shown), names[label], known=True)

        last = self.decisions[-1] if self.decisions else None
        if last and last.kind != "neighbours" and last.label in names:
            label, pivots = names.index(last.label), [rows[at] for at in last.yes if at in rows]
            if pivots and len(near := chooser.neighbours(label, np.array(pivots))):
                return screen("neighbours", near, label)
        due = self._due()
        if due == "neighbours" and (more := chooser.more_neighbours()):
            return screen("neighbours", more[1], more[0])
        cluster = chooser.outlier() if due == "outlier" else chooser.cluster()
        shown = chooser.pivots(cluster)
        fitting = chooser.fitting(shown)
        words = computed_label([self._texts[window[row]] for row in cluster])
        ids = tuple(window[row] for row in shown)
        name = self._renamed(words, ids, labels) if fitting is None else names[fitting]
        kind: Kind = "cluster" if len(cluster) > 1 else "outlier"
        return Screen(kind, ids, name, name in names, len(cluster))

    def _renamed(self, words: str, shown: tuple[int, ...], labels: dict[int, str]) -> str:
        """The one label whose first sentences share these two words too, or else the words."""
        firsts: dict[str, list[str]] = {}
        for at, label in labels.items():
            firsts.setdefault(label, []).append(self._texts[at])
        refused = {d.label for d in self.decisions if not set(shown).isdisjoint(d.no)}
        same = [label for label, texts in firsts.items() if computed_label(texts[:6]) == words]
        return same[0] if "_" in words and len(same) == 1 and same[0] not in refused else words

    def _due(self) -> Kind:
        """Explore while that finds new labels; once it stops, explore ever more seldom."""
        seen: set[str] = set()
        visits = misses = since = 0
        for decision in self.decisions:
            if decision.kind == "neighbours":
                since += 1
                continue
            visits, since = visits + 1, 0
            if decision.label is not None:
                misses = misses + 1 if decision.label in seen else 0
                seen.add(decision.label)
        if misses > _PATIENCE and since <= min(misses - _PATIENCE, _MOST_NEIGHBOURS):
            return "neighbours"
        return "outlier" if (visits + 1) % _OUTLIER_EVERY == 0 else "cluster"

    def _skipped(self) -> set[int]:
        """Those left with no label when one was asked for. Skipped neighbours stay in the pool."""
        passed = (d for d in self.decisions if d.kind != "neighbours" and not d.yes)
        return {at for decision in passed for at in decision.no if at in self._texts}

    def _window(self, free: list[int], labels: dict[int, str], skipped: set[int]) -> list[int]:
        if len(self._order) <= _OPEN + _SETTLED:
            return self._order
        # The latest of every label come before the earlier ones of any.
        counts: Counter[str | None] = Counter()
        age = {}
        for at in [*reversed(labels), *sorted(skipped - set(labels))]:
            counts[labels.get(at)] += 1
            age[at] = counts[labels.get(at)]
        return free[:_OPEN] + sorted(age, key=age.__getitem__)[:_SETTLED]

    def _chooser(
        self, rows: dict[int, int], names: list[str], labels: dict[int, str], skipped: set[int]
    ) -> Chooser:
        window = list(rows)
        if self._graph is None or self._graph[0] != window:
            self._graph = window, Graph(self._vectors[[self._rows[at] for at in window]])
        columns = {name: column for column, name in enumerate(names)}
        given, refused = np.zeros((2, len(window), len(names)), bool)
        for at in labels.keys() & rows.keys():
            given[rows[at], columns[labels[at]]] = True
        for decision in self.decisions:
            if decision.label in columns:
                no = [rows[at] for at in decision.no if at in rows]
                refused[no, columns[decision.label]] = True
        unasked = [at for d in self.decisions if d.label is None for at in d.no]
        aside = np.isin(window, list(skipped - labels.keys()))
        return Chooser(self._graph[1], given, refused, aside, np.isin(window, unasked))
