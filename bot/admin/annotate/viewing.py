"""What a set's pages and downloads show, from one snapshot of the store."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from sqlite_utils import Database

from bot.admin.annotate import deciding, queries, training
from bot.admin.annotate.preparing import VECTOR
from bot.admin.annotate.queries import Sentence
from bot.admin.language import examples
from bot.config import Config
from nlu.annotation import Annotator, LeftOut, guidelines, labels_of, to_rasa_yaml

#: How many of a label's sentences its card shows.
SAMPLES = 5


@dataclass(frozen=True)
class Shown:
    twin: int
    text: str
    #: Whether it may train Tutee and be downloaded.
    allowed: bool


@dataclass(frozen=True)
class Tally:
    label: str
    sentences: int
    #: How many of those may train, and how many examples an admin wrote besides.
    allowed: int
    written: int


class View:
    """It reads as it is asked, so use it within the snapshot that it was made in."""

    def __init__(self, db: Database, config: Config, number: int) -> None:
        self._db, self._config = db, config
        self.set = queries.get_set(db, number)
        self._twins: dict[int, list[Sentence]] = defaultdict(list)
        for sentence in queries.sentences(db, number):
            self._twins[sentence.twin].append(sentence)
        self.marks = [mark for mark in queries.marks(db, number) if mark.twin in self._twins]
        self.decisions = deciding.decisions(self.marks)
        self._labels = labels_of(self.decisions)

    def annotator(self) -> Annotator:
        stored = queries.vectors(self._db, self.set.id)
        twins = sorted(stored.keys() & self._twins.keys())
        flat = np.frombuffer(b"".join(stored[twin] for twin in twins), VECTOR)
        vectors = flat.astype(np.float32).reshape(len(twins), -1 if twins else 1)
        texts = [self._twins[twin][0].text for twin in twins]
        made = deciding.decisions([mark for mark in self.marks if mark.kind != deciding.WRITTEN])
        return Annotator(twins, texts, vectors, made, baseline=bool(self.set.baseline))

    def shown(self, twin: int) -> Shown:
        """In the spelling of someone who allows it, if anyone does."""
        sent = self._twins[twin]
        free = next((s for s in sent if training.is_allowed(self._db, self._config, s)), None)
        return Shown(twin, (free or sent[0]).text, free is not None)

    def tallies(self) -> list[Tally]:
        """The commonest label first."""
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for twin, label in self._labels.items():
            if self._twins[twin][0].written:
                counts[label]["written"] += 1
            else:
                counts[label].update(sentences=1, allowed=int(twin in self._allowed))
        found = [Tally(k, c["sentences"], c["allowed"], c["written"]) for k, c in counts.items()]
        return sorted(found, key=lambda tally: (-tally.sentences, tally.label))

    def labelled(self, label: str, limit: int) -> list[Shown]:
        twins = [twin for twin, its in self._labels.items() if its == label]
        return [self.shown(twin) for twin in twins[:limit]]

    def rasa_yaml(self) -> tuple[str, list[LeftOut]]:
        return to_rasa_yaml((text, self._labels[twin]) for twin, text in self._allowed.items())

    def guidelines(self) -> str:
        """Near misses are quoted too, so they need leave as well."""
        seen = map(self.shown, {mark.twin for mark in self.marks})
        return guidelines(self.decisions, {s.twin: s.text for s in seen if s.allowed})

    @cached_property
    def _allowed(self) -> dict[int, str]:
        """The texts of the labelled sentences that may train."""
        return {each.twin: each.text for each in map(self.shown, self._labels) if each.allowed}


def screen_page(db: Database, config: Config, number: int) -> dict[str, Any]:
    view = View(db, config, number)
    annotator = view.annotator()
    screen = annotator.next_screen()
    return _frame(db, view) | {
        "screen": screen,
        "shown": [view.shown(twin) for twin in screen.ids] if screen else [],
        "progress": annotator.progress(),
        "last": view.decisions[-1] if view.decisions else None,
    }


def labels_page(db: Database, config: Config, number: int) -> dict[str, Any]:
    view = View(db, config, number)
    frame = _frame(db, view)
    samples = {tally.label: view.labelled(tally.label, SAMPLES) for tally in frame["tallies"]}
    return frame | {"samples": samples, "left_out": view.rasa_yaml()[1]}


def _frame(db: Database, view: View) -> dict[str, Any]:
    return {"set": view.set, "tallies": view.tallies(), "known": examples.labels(db)}
