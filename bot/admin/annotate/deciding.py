"""An admin's decisions about a set. Each function is one change to the store."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import cast

from sqlite_utils import Database

from bot.admin.annotate import queries, training
from bot.admin.annotate.queries import Mark, Set
from bot.config import Config
from bot.errors import TuteeError
from nlu.annotation import Decision, Kind, labels_of

#: The kind of a step at which an admin wrote examples. The method never sees those.
WRITTEN = "written"


class Stale(TuteeError):
    """The page that this came from no longer shows the set as it is."""


def decisions(marks: Sequence[Mark]) -> list[Decision]:
    made = []
    for _, grouped in groupby(marks, lambda mark: mark.step):
        step = list(grouped)
        yes, no = (tuple(m.twin for m in step if m.yes == answer) for answer in (True, False))
        kind = "single" if step[0].kind == WRITTEN else cast(Kind, step[0].kind)
        made.append(Decision(kind, step[0].label, yes, no))
    return made


def decide(db: Database, config: Config, number: int, revision: int, decision: Decision) -> None:
    of = _claim(db, number, revision)
    _record(db, config, of, decision.kind, decision.label, decision.yes, decision.no)


def write(
    db: Database, config: Config, number: int, revision: int, label: str, texts: Sequence[str]
) -> None:
    of = _claim(db, number, revision)
    twins = [queries.add_sentence(db, number, text, written=True) for text in texts]
    _record(db, config, of, WRITTEN, label, twins, ())


def undo(db: Database, config: Config, number: int, revision: int) -> bool:
    """Whether there was a step to take back."""
    of = _claim(db, number, revision)
    marks = queries.marks(db, number)
    if not marks:
        return False
    queries.drop_step(db, number, marks[-1].step)
    settle(db, config, of, {mark.twin for mark in marks if mark.step == marks[-1].step})
    queries.drop_unlabelled_written(db, number)
    return True


def rename(db: Database, config: Config, number: int, revision: int, old: str, new: str) -> None:
    """To a label that the set already has, this merges the two."""
    of = _claim(db, number, revision)
    twins = {mark.twin for mark in queries.marks(db, number) if mark.label == old}
    if not twins:
        raise TuteeError(f"This set has no label {old}.")
    queries.rename(db, number, old, new)
    settle(db, config, of, twins)


def switch_mode(db: Database, number: int, revision: int) -> None:
    queries.update_set(db, number, baseline=not _claim(db, number, revision).baseline)


def delete(db: Database, config: Config, number: int, untrain: bool) -> None:
    for sentence in queries.sentences(db, number) if untrain else ():
        training.teach(db, config, sentence, None)
    queries.delete_set(db, number)


def settle(db: Database, config: Config, of: Set, twins: Collection[int]) -> None:
    """Make the training examples agree with these sentences' labels."""
    if of.trains:
        labels = labels_of(decisions(queries.marks(db, of.id)))
        for sentence in queries.sentences(db, of.id, twins):
            training.teach(db, config, sentence, labels.get(sentence.twin))


def unsettled(db: Database, config: Config, of: Set) -> list[int]:
    """Labelled sentences that have come to be allowed to train since they were labelled."""
    labels = labels_of(decisions(queries.marks(db, of.id)))
    return [
        each.twin
        for each in (queries.sentences(db, of.id, labels) if of.trains else ())
        if each.taught is None and training.is_allowed(db, config, each)
    ]


def _claim(db: Database, number: int, revision: int) -> Set:
    """Each revision admits one change, so a form sent twice, or from two tabs, counts once."""
    of = queries.get_set(db, number)
    if of.revision != revision:
        raise Stale(
            "That screen had already been answered, here or in another tab, so nothing was"
            " changed. This is where the set stands now."
        )
    queries.update_set(db, number, revision=revision + 1)
    return of


def _record(
    db: Database,
    config: Config,
    of: Set,
    kind: str,
    label: str | None,
    yes: Sequence[int],
    no: Sequence[int],
) -> None:
    made = [Mark(of.revision, kind, label, twin, twin in yes) for twin in (*yes, *no)]
    queries.add_marks(db, of.id, made)
    settle(db, config, of, {*yes, *no})
