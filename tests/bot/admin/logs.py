"""Turns written straight to the log, for tests of what reads it."""

import time

from bot.activities.study.reading import TEMPLATE, read_design
from bot.messages import Address, Reply
from bot.store import identities, log


def add_turn(db, who, text, reply="Fine.", channel="telegram", age=0, study=None, **entry):
    """Returns its chat and its id. `study` is a purpose and an arm."""
    ids = identities.ensure(db, Address("study" if study else channel, who, who), "light")
    if study:
        _enrol(db, ids, who, channel, *study)
    turn = log.open_turn(db, ids)
    db.execute("UPDATE turns SET at = ? WHERE id = ?", (time.time() - age, turn))
    log.close_turn(db, ids, turn, log.Entry(text, **entry), [Reply("say", reply)])
    return ids.chat, turn


def _enrol(db, ids, who, channel, purpose, arm):
    db.execute("INSERT OR IGNORE INTO language_models VALUES ('none', '')")
    db.execute(
        "INSERT OR IGNORE INTO studies (id, name, purpose, design, code, secret, language,"
        " encoders, version, opened_at, closed_at)"
        " VALUES (NULL, 'pilot', ?1, ?2, ?1, 'secret', 'none', '{}', '0', 0, 1)",
        (purpose, read_design(TEMPLATE).json()),
    )
    db.execute(
        "INSERT INTO participants (study_id, person_id, chat_id, pseudonym, channel, outside_id,"
        " status, arrived_at, seen_at) SELECT id, ?, ?, ?, ?, ?, 'completed', 0, 0"
        " FROM studies WHERE purpose = ?",
        (ids.person, ids.chat, f"p-{ids.person}", channel, who, purpose),
    )
    db.execute(
        "INSERT INTO sittings (person_id, position, arm, knowledge_id, began_at)"
        " VALUES (?, 0, ?, ?, 0)",
        (ids.person, arm, ids.knowledge),
    )
