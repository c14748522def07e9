"""Erasing a person, withdrawing their consent, and doing both again after a restore."""

import json
import re
from collections.abc import Iterator
from typing import Any

from sqlite_utils import Database

from bot.store import (
    collections,
    concepts,
    conversations,
    donations,
    inbox,
    label_words,
    ledger,
    participants,
    personal,
    reminders,
    search,
)
from bot.store.participants import Departure, Participant
from bot.store.personal import OWNED


def erase(db: Database, channel: str, address: str) -> None:
    """Delete all that is theirs, in every chat. `wiping.wipe` must follow the commit."""
    for participant in participants.known_as(db, channel, address):
        erase(db, participants.CHANNEL, participant.token)
    _erase(db, channel, address)
    ledger.record(db, "erased", f"{channel}:{address}")


def dismiss(db: Database, participant: Participant, kind: Departure = "left") -> None:
    """Delete one who asked for nothing: a preview, a simulation, or a visitor who went away."""
    _erase(db, participants.CHANNEL, participant.token, kind)


def withdraw(db: Database, person: int) -> None:
    _withdraw(db, person)
    ledger.record(db, "withdrawn", ":".join(personal.address(db, person)))


def catch_up(db: Database) -> int:
    """Obey the ledger's entries that are newer than this database. Returns how many."""
    owed = ledger.owed(db)
    for key, entries in owed.items():
        _obey(db, key, entries)
    return sum(map(len, owed.values()))


def _obey(db: Database, key: bytes, entries: list[ledger.Entry]) -> None:
    owed = {(entry.kind, entry.digest) for entry in entries}
    for person, channel, address in db.execute(
        "SELECT id, channel, address FROM people"
    ).fetchall():
        digest = ledger.digest(key, f"{channel}:{address}")
        if ("erased", digest) in owed:
            _erase(db, channel, address)
        elif ("withdrawn", digest) in owed:
            _withdraw(db, person)
    donations.obey(db, key, {digest for kind, digest in owed if kind == "undonated"})
    for (code,) in db.execute("SELECT code FROM shares").fetchall():
        if ("unshared", ledger.digest(key, code)) in owed:
            db.execute("DELETE FROM shares WHERE code = ?", (code,))
    for (code,) in db.execute("SELECT code FROM invites").fetchall():
        if ("uninvited", ledger.digest(key, code)) in owed:
            db.execute("UPDATE invites SET revoked = 1 WHERE code = ?", (code,))
        if ("shut-out", ledger.digest(key, code)) in owed:
            db.execute("UPDATE chats SET invite = NULL WHERE invite = ?", (code,))
    for entry in entries:
        ledger.mark_obeyed(db, entry.id, entry.kind)


def _withdraw(db: Database, person: int) -> None:
    db.execute("DELETE FROM consents WHERE person_id = ?", (person,))
    donations.remove(db, person)
    reminders.stop(db, person)


def _erase(db: Database, channel: str, address: str, kind: Departure | None = None) -> None:
    person = personal.find(db, channel, address)
    if channel in ("telegram", participants.CHANNEL):
        _clear_inbox(db, person, address)
    if person is None:
        return
    if participant := participants.of_person(db, person):
        usual: Departure = "declined" if participant.status == "arrived" else "withdrew"
        participants.depart(db, participant, kind or usual)
    learners = db.execute("SELECT knowledge_id FROM sittings WHERE person_id = ?", (person,))
    of_arms = learners.fetchall()
    chats = db.execute(
        "SELECT id, knowledge_id, channel = :channel AND address = :address FROM chats"
        " WHERE (channel = :channel AND address = :address)"
        " OR id IN (SELECT chat_id FROM turns WHERE person_id = :person"
        "  UNION SELECT chat_id FROM frames WHERE person_id = :person)"
        " OR knowledge_id IN (SELECT knowledge_id FROM events WHERE person_id = :person"
        "  UNION SELECT knowledge_id FROM photos WHERE person_id = :person)",
        {"channel": channel, "address": address, "person": person},
    ).fetchall()
    donations.remove(db, person)
    label_words.remove(db, person)
    words = _words(db, person)
    taught = db.execute(
        "SELECT knowledge_id FROM events WHERE person_id = :person"
        " UNION SELECT knowledge_id FROM photos WHERE person_id = :person",
        {"person": person},
    )
    touched = {row[0] for row in taught}
    for chat, knowledge, _ in chats:
        _hand_over(db, person, chat, knowledge)
    db.execute(
        "DELETE FROM turn_search WHERE rowid IN (SELECT id FROM turns WHERE person_id = ?)",
        (person,),
    )
    for table, owned in OWNED.items():
        db.execute(f"DELETE FROM {table} WHERE {owned}", {"person": person, "chat": None})
    for chat, knowledge, is_theirs in chats:
        # `tutee import` speaks under a group's own id, yet the group is not its alone.
        if is_theirs and not _in_use(db, chat, knowledge):
            db.execute("DELETE FROM chats WHERE id = ?", (chat,))
            db.execute("DELETE FROM knowledges WHERE id = ?", (knowledge,))
            continue
        if knowledge in touched:
            _clear_echoes(db, chat, knowledge, words)
        # An admin's note may quote them too.
        db.execute("UPDATE conversations SET note = '' WHERE chat_id = ?", (chat,))
        conversations.recount(db, chat)
    for (knowledge,) in of_arms:
        db.execute("DELETE FROM knowledges WHERE id = ?", (knowledge,))
    collections.sweep(db)


def _hand_over(db: Database, person: int, chat: int, knowledge: int) -> None:
    """Leave to the others a photo that they sent too, and a name that they have used."""
    place = {"person": person, "chat": chat, "knowledge": knowledge}
    for photo, sender in db.execute(
        "SELECT value, person_id FROM turns, json_each(turns.photos)"
        " WHERE chat_id = :chat AND person_id != :person",
        place,
    ).fetchall():
        db.execute(
            "UPDATE photos SET person_id = ? WHERE id = ? AND person_id = ?",
            (sender, photo, person),
        )
    db.execute("DELETE FROM photos WHERE knowledge_id = :knowledge AND person_id = :person", place)
    for concept in concepts.concepts(db, knowledge):
        rows = [row for row in concepts.labels_of_concept(db, concept) if row["truth"]]
        others = [row["person_id"] for row in rows + concepts.facts_of(db, concept)]
        if heir := next((other for other in others if other != person), None):
            db.execute(
                "UPDATE concepts SET person_id = ? WHERE id = ? AND person_id = ?",
                (heir, concept, person),
            )
        else:
            db.execute("DELETE FROM labels WHERE concept_id = ?", (concept,))
            db.execute("DELETE FROM facts WHERE concept_id = ?", (concept,))
            db.execute("DELETE FROM concepts WHERE id = ?", (concept,))


def _in_use(db: Database, chat: int, knowledge: int) -> bool:
    places = [(table, "chat_id", chat) for table in ("turns", "frames", "buttons")]
    taught = ("photos", "concepts", "routines", "events", "shares")
    places += [(table, "knowledge_id", knowledge) for table in taught]
    return any(
        db.execute(f"SELECT 1 FROM {table} WHERE {column} = ?", (value,)).fetchone()
        for table, column, value in places
    )


def _words(db: Database, person: int) -> set[str]:
    """The names, facts and steps that they have given."""
    found = db.execute(
        "SELECT name FROM concepts WHERE person_id = :person"
        " UNION SELECT text FROM facts WHERE person_id = :person"
        " UNION SELECT atom FROM routines, json_tree(tree)"
        "  WHERE person_id = :person AND key IN ('name', 'text', 'ask')"
        " UNION SELECT value FROM turns, json_each(names) WHERE person_id = :person",
        {"person": person},
    )
    return {row[0] for row in found}


def _clear_echoes(db: Database, chat: int, knowledge: int, words: set[str]) -> None:
    """In a chat that goes on, remove what Tutee itself has made of an erased person's words."""
    db.execute("UPDATE events SET changes = NULL WHERE knowledge_id = ?", (knowledge,))
    concepts.advance_revision(db, knowledge)
    # Any reply or button may quote a name of theirs, even one that has long been forgotten.
    db.execute("UPDATE turns SET text = '', names = '[]' WHERE chat_id = ? AND pressed", (chat,))
    db.execute("UPDATE turns SET learned = '[]' WHERE chat_id = ?", (chat,))
    db.execute(
        "DELETE FROM replies WHERE turn_id IN (SELECT id FROM turns WHERE chat_id = ?)"
        " AND turn_id NOT IN (SELECT turn_id FROM outbox)",
        (chat,),
    )
    # What the others are still waiting on goes only if it does.
    gone = words - {concept.name for concept in concepts.concepts(db, knowledge).values()}
    for table, content, where in (
        ("frames", "stack", "chat_id = ?"),
        ("buttons", "json_array(text, json(data))", "chat_id = ?"),
        ("replies", "body", "turn_id IN (SELECT turn_id FROM outbox WHERE chat_id = ?)"),
    ):
        found = db.execute(f"SELECT rowid, {content} FROM {table} WHERE {where}", (chat,))
        for row, stored in found.fetchall():
            texts = "\n".join(v for v in _leaves(json.loads(stored)) if isinstance(v, str))
            # As whole words, or a "hat" would take with it every "What is it?".
            if any(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", texts) for word in gone):
                db.execute(f"DELETE FROM {table} WHERE rowid = ?", (row,))
    for (turn,) in db.execute("SELECT id FROM turns WHERE chat_id = ?", (chat,)).fetchall():
        search.index(db, turn, turn)


def _clear_inbox(db: Database, person: int | None, address: str) -> None:
    """Their updates keep their ids, so that one which Telegram offers again is recognised."""
    found = db.execute(
        "SELECT id FROM inbox WHERE person_id = ?"
        " OR CAST(json_extract(payload, '$.person') AS TEXT) = ? OR instr(album, ?)",
        (person, address, f":{address}:"),
    )
    inbox.discard(db, [row[0] for row in found.fetchall()])


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item)
    else:
        yield value
