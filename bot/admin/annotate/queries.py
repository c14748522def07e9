"""Sets, their sentences and what was decided about them. See bot/store/annotation_schema.py."""

import json
import time
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlite_utils import Database

from bot.errors import TuteeError
from bot.store import label_words

#: Tutee read a message with low confidence if it gave it less than this.
LOW_CONFIDENCE = 0.7

_LISTED = "(SELECT value FROM json_each(?))"
# The intents left out are those of words that no language model reads: what a participant says to
# the study, the name of an imported file, and a share link's secret. An album with several captions
# is logged as a numbered list, which is no one sentence.
_TYPED = f"""
FROM turns JOIN conversations USING (chat_id)
WHERE id > :after AND id <= :until AND purpose = 'live' AND NOT pressed
AND text != '' AND text NOT LIKE '/%'
AND intent NOT IN ('study', 'import', 'receive', 'lesson_answer') AND instr(names, '"share-') = 0
AND NOT (photos != '[]' AND char(10) || text GLOB '*' || char(10) || '[0-9]*: *')
AND (:source = 'typed' OR turns.not_understood OR confidence < {LOW_CONFIDENCE})
"""


@dataclass(frozen=True)
class Set:
    id: int
    name: str
    source: str
    trains: bool
    baseline: bool
    revision: int
    read_to: int
    read_until: int
    at: float


@dataclass(frozen=True)
class Sentence:
    id: int
    twin: int
    text: str
    written: bool
    person_id: int | None
    turn_id: int | None
    example_id: int | None
    taught: str | None
    displaced: str | None


@dataclass(frozen=True)
class Mark:
    step: int
    kind: str
    label: str | None
    twin: int
    yes: bool


def add_set(db: Database, name: str, source: str, trains: bool, span: tuple[int, int]) -> int:
    return db.execute(
        "INSERT INTO annotation_sets (name, source, trains, read_to, read_until, at)"
        " VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
        (name, source, trains, *span, time.time()),
    ).fetchall()[0][0]


def get_set(db: Database, number: int) -> Set:
    for row in db.query("SELECT * FROM annotation_sets WHERE id = ?", (number,)):
        return Set(**row)
    raise TuteeError("There is no such set. It may have been deleted.")


def sets(db: Database) -> list[tuple[Set, int, int]]:
    """Newest first, each with how many different sentences it has, and how many are labelled."""
    count = (
        "SELECT count(DISTINCT twin), count(DISTINCT iif(yes, twin, NULL))"
        " FROM annotation_sentences LEFT JOIN annotation_marks ON sentence_id = id"
        " WHERE set_id = ? AND NOT written"
    )
    found = list(db.query("SELECT * FROM annotation_sets ORDER BY id DESC"))
    counts = [db.execute(count, (row["id"],)).fetchone() for row in found]
    return [(Set(**row), size, done) for row, (size, done) in zip(found, counts, strict=True)]


def update_set(db: Database, number: int, **fields: Any) -> None:
    columns = ", ".join(f"{column} = ?" for column in fields)
    db.execute(f"UPDATE annotation_sets SET {columns} WHERE id = ?", (*fields.values(), number))


def delete_set(db: Database, number: int) -> None:
    label_words.note_sources(db, "set_id = ?", number)
    db.execute("DELETE FROM annotation_sets WHERE id = ?", (number,))


def logged(db: Database, of: Set, limit: int) -> list[int]:
    """The next turns that the set has yet to take in."""
    span = {"after": of.read_to, "until": of.read_until, "source": of.source, "limit": limit}
    return [row[0] for row in db.execute(f"SELECT id {_TYPED} ORDER BY id LIMIT :limit", span)]


def before_newest(db: Database, source: str, until: int, count: int) -> int:
    """The turn after which only `count` messages of this kind were logged, or 0."""
    span = {"after": 0, "until": until, "source": source, "count": count}
    found = db.execute(f"SELECT id {_TYPED} ORDER BY id DESC LIMIT 1 OFFSET :count", span)
    return next((row[0] for row in found.fetchall()), 0)


def messages(db: Database, turns: Sequence[int]) -> list[tuple[int, int, int, str]]:
    """The id, person, chat and text of those turns that are still in the log."""
    query = f"SELECT id, person_id, chat_id, text FROM turns WHERE id IN {_LISTED} ORDER BY id"
    return db.execute(query, (json.dumps(turns),)).fetchall()


def said(db: Database) -> Iterable[tuple[int, str]]:
    """All that real people typed, once for each sender in a chat, with its latest turn."""
    return db.execute(
        "SELECT max(id), text FROM turns JOIN conversations USING (chat_id)"
        " WHERE purpose = 'live' AND NOT pressed AND text != '' GROUP BY person_id, chat_id, text"
    )


def add_sentence(
    db: Database,
    number: int,
    text: str,
    sender: tuple[int, int, int] | tuple[None, None, None] = (None, None, None),
    written: bool = False,
) -> int:
    """Returns its twin. `sender` is a turn, its person and its chat.

    A repeat joins its twins and shares what was decided about them. One by the same sender only
    moves their row on to the newer turn, which stays longer in the log.
    """
    turn, person, chat = sender
    folded = " ".join(text.casefold().split())
    same = "FROM annotation_sentences WHERE set_id = ? AND folded = ? AND written = ?"
    key = (number, folded, written)
    own = db.execute(
        f"SELECT id, twin {same} AND person_id IS ? AND chat_id IS ?", (*key, person, chat)
    )
    for sentence, twin in own.fetchall():
        db.execute(
            "UPDATE annotation_sentences SET turn_id = ? WHERE id = ? AND example_id IS NULL",
            (turn, sentence),
        )
        return twin
    model, twin = db.execute(f"SELECT id, twin {same} LIMIT 1", key).fetchone() or (None, None)
    sentence = db.execute(
        "INSERT INTO annotation_sentences (set_id, folded, written, text, turn_id, person_id,"
        " chat_id, twin) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (*key, text, turn, person, chat, twin or 0),
    ).lastrowid
    assert sentence is not None
    if twin is None:
        db.execute("UPDATE annotation_sentences SET twin = id WHERE id = ?", (sentence,))
    else:
        db.execute(
            "INSERT INTO annotation_marks SELECT ?, step, place, kind, label, yes"
            " FROM annotation_marks WHERE sentence_id = ?",
            (sentence, model),
        )
    return twin or sentence


def size(db: Database, number: int) -> int:
    query = "SELECT count(*) FROM annotation_sentences WHERE set_id = ? AND NOT written"
    return db.execute(query, (number,)).fetchone()[0]


def sentences(db: Database, number: int, twins: Collection[int] | None = None) -> list[Sentence]:
    """Oldest first. One whose turn and example have both gone only waits to be swept."""
    only, values = (
        ("", []) if twins is None else (f"AND twin IN {_LISTED}", [json.dumps(list(twins))])
    )
    rows = db.execute(
        "SELECT id, twin, text, written, person_id, turn_id, example_id, taught, displaced"
        f" FROM annotation_sentences WHERE set_id = ? {only}"
        " AND (person_id IS NULL OR coalesce(turn_id, example_id) IS NOT NULL) ORDER BY id",
        (number, *values),
    )
    return [Sentence(*row) for row in rows]


def from_the_log(db: Database) -> list[Sentence]:
    """In every set."""
    numbers = db.execute("SELECT id FROM annotation_sets WHERE source != 'file'").fetchall()
    return [each for (number,) in numbers for each in sentences(db, number) if each.person_id]


def set_taught(
    db: Database, sentence: int, label: str | None, example: int | None, displaced: str | None
) -> None:
    db.execute(
        "UPDATE annotation_sentences SET taught = ?, example_id = ?, displaced = ? WHERE id = ?",
        (label, example, displaced, sentence),
    )


def example_of(db: Database, sentence: Sentence) -> tuple[int, str] | tuple[None, None]:
    """The id and label of the training example that holds it, whoever made that."""
    values: list[object]
    if sentence.person_id is None:
        where, values = "person_id IS NULL AND text = ?", [sentence.text]
    else:
        where, values = "turn_id = ? OR id = ?", [sentence.turn_id, sentence.example_id]
    found = db.execute(f"SELECT id, intent FROM training_examples WHERE {where}", values)
    return next(((example, label) for example, label in found.fetchall()), (None, None))


def hand_over(db: Database, sentence: Sentence, example: int) -> str | None:
    """Leave its example to the other sets that have labelled it. Returns a label of theirs."""
    others = "example_id = ? AND id != ?"
    db.execute(
        f"UPDATE annotation_sentences SET displaced = ? WHERE displaced = ? AND {others}",
        (sentence.displaced, sentence.taught, example, sentence.id),
    )
    found = db.execute(
        f"SELECT max(taught) FROM annotation_sentences WHERE {others}", (example, sentence.id)
    )
    return found.fetchone()[0]


def relabel(db: Database, example: int, label: str) -> None:
    db.execute("UPDATE training_examples SET intent = ? WHERE id = ?", (label, example))


def unembedded(db: Database, number: int, limit: int) -> list[tuple[int, str]]:
    return db.execute(
        "SELECT id, text FROM annotation_sentences WHERE set_id = ? AND NOT written"
        " AND id NOT IN (SELECT sentence_id FROM annotation_vectors) LIMIT ?",
        (number, limit),
    ).fetchall()


def embedded(db: Database, number: int) -> int:
    return db.execute(
        "SELECT count(*) FROM annotation_sentences JOIN annotation_vectors ON sentence_id = id"
        " WHERE set_id = ?",
        (number,),
    ).fetchone()[0]


def add_vectors(db: Database, vectors: Iterable[tuple[int, bytes]]) -> None:
    """A sentence that was erased while it was embedded gets none."""
    db.conn.executemany(
        "INSERT OR IGNORE INTO annotation_vectors"
        " SELECT id, :vector FROM annotation_sentences WHERE id = :id",
        ({"id": sentence, "vector": vector} for sentence, vector in vectors),
    )


def vectors(db: Database, number: int) -> dict[int, bytes]:
    """By twin."""
    rows = db.execute(
        "SELECT twin, vector FROM annotation_sentences JOIN annotation_vectors ON sentence_id = id"
        " WHERE set_id = ?",
        (number,),
    )
    return dict(rows.fetchall())


def marks(db: Database, number: int) -> list[Mark]:
    """In the order in which they were made."""
    rows = db.execute(
        "SELECT DISTINCT step, kind, label, twin, yes, place FROM annotation_sentences"
        " JOIN annotation_marks ON sentence_id = id WHERE set_id = ? ORDER BY step, place",
        (number,),
    )
    return [Mark(*row[:5]) for row in rows]


def add_marks(db: Database, number: int, made: Sequence[Mark]) -> None:
    db.conn.executemany(
        "INSERT OR IGNORE INTO annotation_marks SELECT id, :step, :place, :kind, :label, :yes"
        " FROM annotation_sentences WHERE set_id = :set AND twin = :twin",
        (vars(mark) | {"set": number, "place": place} for place, mark in enumerate(made)),
    )


_OF_SET = "sentence_id IN (SELECT id FROM annotation_sentences WHERE set_id = :set)"


def drop_step(db: Database, number: int, step: int) -> None:
    db.execute(
        f"DELETE FROM annotation_marks WHERE step = :step AND {_OF_SET}",
        {"set": number, "step": step},
    )


def drop_unlabelled_written(db: Database, number: int) -> None:
    db.execute(
        "DELETE FROM annotation_sentences WHERE set_id = ? AND written"
        " AND id NOT IN (SELECT sentence_id FROM annotation_marks)",
        (number,),
    )


def rename(db: Database, number: int, old: str, new: str) -> None:
    db.execute(
        f"UPDATE annotation_marks SET label = :new WHERE label = :old AND {_OF_SET}",
        {"set": number, "old": old, "new": new},
    )
