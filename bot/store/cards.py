"""Each student's review cards."""

from dataclasses import dataclass
from sqlite3 import Row

from sqlite_utils import Database

from bot.store.identities import Ids

#: A concept's id, or the name of a class that is no concept, such as a gallery's.
ClassKey = int | str

# A forgotten concept's card is out of sight at once, and comes back if that is undone.
# So are those of a collection that is no longer shared, which nobody could review.
_UNSHARED = "(subject GLOB 'share:*' AND subject NOT IN (SELECT 'share:' || code FROM shares))"
_LIVE = f"""
SELECT cards.*, coalesce(concepts.name, cards.name) AS called
FROM cards LEFT JOIN concepts ON concepts.id = concept_id
WHERE cards.person_id = ? AND chat_id = ? AND called IS NOT NULL AND NOT {_UNSHARED}
"""


@dataclass
class Sitting:
    #: The card as the sitting found it.
    before: str
    since: float
    asked: int = 0
    correct: int = 0


@dataclass(frozen=True)
class Stored:
    subject: str
    key: ClassKey
    name: str
    card: str
    due: float
    sitting: Sitting


def find(db: Database, ids: Ids, subject: str, key: ClassKey) -> Stored | None:
    query = f"{_LIVE} AND subject = ? AND class = ?"
    row = db.execute(query, (ids.person, ids.chat, subject, str(key))).fetchone()
    return _stored(row) if row else None


def of_student(db: Database, ids: Ids) -> list[Stored]:
    rows = db.execute(f"{_LIVE} ORDER BY due, called", (ids.person, ids.chat))
    return [_stored(row) for row in rows]


def save(db: Database, ids: Ids, stored: Stored) -> None:
    # A concept's name is not copied, so that it goes wherever the concept does.
    concept, name = (stored.key, None) if isinstance(stored.key, int) else (None, stored.name)
    sitting = stored.sitting
    db.execute(
        "INSERT OR REPLACE INTO cards (person_id, chat_id, subject, class, concept_id, name, card,"
        " due, before, since, asked, correct) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(ids.person, ids.chat, stored.subject, str(stored.key), concept, name, stored.card),
            *(stored.due, sitting.before, sitting.since, sitting.asked, sitting.correct),
        ),
    )


def remove(db: Database, ids: Ids, subject: str, key: ClassKey) -> None:
    db.execute(
        "DELETE FROM cards WHERE person_id = ? AND chat_id = ? AND subject = ? AND class = ?",
        (ids.person, ids.chat, subject, str(key)),
    )


def sweep(db: Database) -> None:
    """Delete the cards of concepts that undo can no longer bring back, and of revoked shares."""
    db.execute(f"DELETE FROM cards WHERE {_UNSHARED}")
    db.execute(
        "DELETE FROM cards WHERE concept_id IS NOT NULL"
        " AND concept_id NOT IN (SELECT id FROM concepts) AND concept_id NOT IN ("
        "  SELECT coalesce(value ->> '$[1].id', value ->> '$[2].id')"
        "  FROM events, json_each(changes)"
        "  WHERE changes IS NOT NULL AND value ->> '$[0]' = 'concepts')"
    )


def _stored(row: Row) -> Stored:
    sitting = Sitting(row["before"], row["since"], row["asked"], row["correct"])
    key = row["concept_id"] or row["class"]
    return Stored(row["subject"], key, row["called"], row["card"], row["due"], sitting)
