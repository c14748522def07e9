"""When to see a class again: one `fsrs` card for each student and class.

FSRS expects one answer a day about a card, and a lesson gives many in minutes. So all the answers
of a sitting make one review, which is worked out afresh from the card as the sitting found it.
Times are seconds since 1970, as everywhere in the store, and reach `fsrs` in UTC.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timezone
from typing import Literal

from fsrs import Card, Rating, Scheduler
from sqlite_utils import Database

from bot.store import cards
from bot.store.cards import ClassKey, Sitting
from bot.store.identities import Ids

SITTING_SECONDS = 12 * 3600
#: A class counts as recalled if more than this share of a sitting's answers were right.
RECALLED = 0.5

# Steps of minutes would make a class due as its lesson ends, and fuzzing would scatter over
# several days the classes that have to be told apart.
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


@dataclass(frozen=True)
class Memory:
    """How a student stands with one class."""

    subject_key: str
    class_key: ClassKey
    name: str
    due: float
    #: The estimated chance of recalling it now.
    recall: float
    #: The answers of its latest sitting.
    correct: int
    asked: int

    @property
    def standing(self) -> Literal["shaky", "fading", "learning", "fresh"]:
        """FSRS puts recall at 100% just after any review, so the answers have to count too."""
        if self.correct <= RECALLED * self.asked:
            return "shaky"
        if self.recall < _SCHEDULER.desired_retention:
            return "fading"
        return "learning" if self.correct < self.asked else "fresh"


def record(
    db: Database,
    ids: Ids,
    subject_key: str,
    class_key: ClassKey,
    class_name: str,
    correct: bool,
    at: float,
) -> None:
    """Take in one answer. An int `class_key` is a concept's id, and its card follows it."""
    stored = cards.find(db, ids, subject_key, class_key)
    if stored is None:
        # Left to make up an id, fsrs would read the clock and sleep.
        sitting = Sitting(Card(card_id=0, due=_utc(at)).to_json(), at)
    elif at - stored.sitting.since >= SITTING_SECONDS:
        sitting = Sitting(stored.card, at)
    else:
        sitting = stored.sitting
    sitting.asked += 1
    sitting.correct += bool(correct)
    before = Card.from_json(sitting.before)
    card, _ = _SCHEDULER.review_card(before, _rating(sitting), _utc(sitting.since))
    after = cards.Stored(
        subject_key, class_key, class_name, card.to_json(), card.due.timestamp(), sitting
    )
    cards.save(db, ids, after)


def memories(db: Database, ids: Ids, now: float) -> list[Memory]:
    """Every class that this student has met in this chat, the first due first."""
    return [
        Memory(
            stored.subject,
            stored.key,
            stored.name,
            stored.due,
            _SCHEDULER.get_card_retrievability(Card.from_json(stored.card), _utc(now)),
            stored.sitting.correct,
            stored.sitting.asked,
        )
        for stored in cards.of_student(db, ids)
    ]


def due(db: Database, ids: Ids, now: float) -> list[Memory]:
    return [memory for memory in memories(db, ids, now) if memory.due <= now]


def discard(db: Database, ids: Ids, lost: Iterable[Memory]) -> None:
    """For classes that can no longer be asked about, which would otherwise be due for ever."""
    for memory in lost:
        cards.remove(db, ids, memory.subject_key, memory.class_key)


def _rating(sitting: Sitting) -> Rating:
    if sitting.correct == sitting.asked:
        return Rating.Good
    return Rating.Hard if sitting.correct > RECALLED * sitting.asked else Rating.Again


def _utc(moment: float) -> datetime:
    return datetime.fromtimestamp(moment, timezone.utc)
