"""What is shown, and what is decided about it. Both name sentences by id."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal

#: "neighbours" asks yes or no for a given label. The others ask for a label: of a cluster's
#: pivots, of an outlier, or of the baseline's single sentence.
Kind = Literal["cluster", "neighbours", "outlier", "single"]


@dataclass(frozen=True)
class Decision:
    kind: Kind
    #: None if the screen was skipped. Its sentences are then all in `no`.
    label: str | None
    yes: tuple[int, ...] = ()
    no: tuple[int, ...] = ()


@dataclass(frozen=True)
class Screen:
    kind: Kind
    #: The most typical first.
    ids: tuple[int, ...]
    #: The label that neighbours are asked about; otherwise a suggestion, empty in the baseline.
    label: str = ""
    #: Whether that label exists already, or was computed from the words.
    known: bool = False
    #: How many unlabelled sentences the pivots stand for.
    size: int = 1

    def answer(self, label: str | None = None, refused: Collection[int] = ()) -> Decision:
        """Give `label`, by default the one shown, to all but the refused sentences."""
        label = self.label if label is None else label
        if not label.strip():
            raise ValueError("A label cannot be empty.")
        yes = tuple(each for each in self.ids if each not in refused)
        return Decision(self.kind, label, yes, tuple(each for each in self.ids if each in refused))

    def skip(self) -> Decision:
        return Decision(self.kind, None, no=self.ids)


def labels_of(decisions: Iterable[Decision]) -> dict[int, str]:
    """The label of each labelled id, in the order given. The last word on a sentence stands."""
    labels: dict[int, str] = {}
    for decision in decisions:
        if decision.label is None:
            continue
        labels.update(dict.fromkeys(decision.yes, decision.label))
        for each in decision.no:
            if labels.get(each) == decision.label:
                del labels[each]
    return labels
