"""The fixed test sentences, which no model is trained on, and how two models compare on them."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

SENTENCES = Path(__file__).with_name("sentences")


@dataclass(frozen=True)
class Case:
    """A sentence, with what it means or with what a model made of it."""

    text: str
    intent: str
    #: None where they are not known.
    names: Sequence[str] | None = None
    confidence: float = 1.0

    def agrees(self, other: "Case") -> bool:
        if self.names is None or other.names is None:
            return self.intent == other.intent
        return (self.intent, _folded(self.names)) == (other.intent, _folded(other.names))


@dataclass(frozen=True)
class Row:
    truth: Case
    before: Case
    after: Case

    @property
    def gain(self) -> int:
        return self.truth.agrees(self.after) - self.truth.agrees(self.before)


@dataclass(frozen=True)
class Comparison:
    rows: Sequence[Row]

    @classmethod
    def of(cls, truth: Sequence[Case], old: Sequence[Case], new: Sequence[Case]) -> "Comparison":
        return cls([Row(*cases) for cases in zip(truth, old, new, strict=True)])

    @property
    def before(self) -> int:
        """How many sentences the old model gets right, in intent and in every name."""
        return sum(row.truth.agrees(row.before) for row in self.rows)

    @property
    def after(self) -> int:
        return sum(row.truth.agrees(row.after) for row in self.rows)

    @property
    def changed(self) -> list[Row]:
        """The losses come first."""
        rows = (row for row in self.rows if not row.before.agrees(row.after))
        return sorted(rows, key=lambda row: row.gain)

    @property
    def missed(self) -> list[Row]:
        """Those that both get wrong in the same way."""
        alike = (row for row in self.rows if row.before.agrees(row.after))
        return [row for row in alike if not row.truth.agrees(row.after)]

    @property
    def is_worse(self) -> bool:
        return self.after < self.before


@cache
def fixed_cases() -> list[Case]:
    return [case for file in sorted(SENTENCES.glob("*.tsv")) for case in read_cases(file)]


def read_cases(file: Path) -> list[Case]:
    with file.open(encoding="utf-8", newline="") as lines:
        return [
            Case(row["text"], row["intent"], [n for n in (row["names"] or "").split("|") if n])
            for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
        ]


def _folded(names: Sequence[str]) -> list[str]:
    return [name.casefold() for name in names]
