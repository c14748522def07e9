"""An admin's label may be made of a person's words, and must not keep them past their erasure."""

import re
from itertools import count

from sqlite_utils import Database

from bot.intents import INTERNAL, OWN
from bot.store import search, versions

_PLACES = (
    ("annotation_marks", "label"),
    ("annotation_sentences", "taught"),
    ("annotation_sentences", "displaced"),
    ("training_examples", "intent"),
    ("fixed_replies", "label"),
)
# A computed label leaves out a word's apostrophes, and all after this many letters.
_LONGEST_WORD = 20


def note_sources(db: Database, which: str, *values: object) -> None:
    """Before these annotated sentences are deleted, note whose words the labels have."""
    query = f"SELECT person_id, text FROM annotation_sentences WHERE person_id NOT NULL AND {which}"
    sentences = db.execute(query, values).fetchall()
    used = {word for label in _labels(db) for word in _words(label)} if sentences else set()
    db.conn.executemany(
        "INSERT OR IGNORE INTO label_words VALUES (?, ?)",
        {(person, word) for person, text in sentences for word in _words(text) & used},
    )


def remove(db: Database, person: int) -> None:
    """Rename each label that has a word which only this person's sentences had."""
    note_sources(db, "person_id = ?", person)
    found = db.execute(
        "SELECT word FROM label_words GROUP BY word HAVING min(person_id = ?)", (person,)
    )
    theirs = {word for (word,) in found}
    if not theirs:
        return
    for table in ("annotation_sentences", "training_examples"):
        for (text,) in db.execute(f"SELECT text FROM {table} WHERE person_id IS NOT ?", (person,)):
            theirs -= _words(text)
    for label in sorted(_labels(db)):
        parts = label.split("_")
        if (kept := [part for part in parts if not _words(part) & theirs]) != parts:
            _rename(db, label, _unused(db, "_".join(kept) or "label"))


def _words(text: str) -> set[str]:
    spellings = text + " " + re.sub("['’]", "", text)
    runs = re.split(r"[\d_]+", " ".join(search.terms(spellings)))
    return {word[:_LONGEST_WORD] for run in runs for word in run.split()}


def _labels(db: Database) -> set[str]:
    """Those that admins made."""
    query = " UNION ".join(f"SELECT {column} FROM {table}" for table, column in _PLACES)
    return {label for (label,) in db.execute(query) if label} - {*OWN, *INTERNAL}


def _unused(db: Database, stem: str) -> str:
    """So that no two labels become one."""
    taken = {*_labels(db), *OWN, *INTERNAL}
    names = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if name not in taken)


def _rename(db: Database, old: str, new: str) -> None:
    trained = db.execute(
        "SELECT version_id FROM trained_on JOIN training_examples ON id = example_id"
        " WHERE intent = :old"
        " UNION SELECT model.id FROM model_versions AS model, json_tree(readings)"
        " WHERE atom = :old",
        {"old": old},
    ).fetchall()
    for table, column in (*_PLACES, ("turns", "corrected_intent")):
        db.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (new, old))
    read = db.execute("UPDATE turns SET intent = ? WHERE intent = ? RETURNING id", (new, old))
    for (turn,) in read.fetchall():
        search.index(db, turn, turn)
    for (version,) in trained:
        versions.recall(db, version)
