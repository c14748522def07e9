"""What reviewing conversations adds to the log, as its migration made it."""

import json
from itertools import groupby

from sqlite_utils import Database

from bot.store import conversations, lessons, search

_TABLES = """
-- bot/store/log.py says what these mean.
ALTER TABLE turns ADD COLUMN not_understood INTEGER NOT NULL DEFAULT 0;
ALTER TABLE turns ADD COLUMN corrected INTEGER NOT NULL DEFAULT 0;
ALTER TABLE turns ADD COLUMN undone INTEGER NOT NULL DEFAULT 0;
ALTER TABLE turns ADD COLUMN failed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE turns ADD COLUMN waiting INTEGER NOT NULL DEFAULT 0;
ALTER TABLE turns ADD COLUMN learned TEXT NOT NULL DEFAULT '[]';
ALTER TABLE turns ADD COLUMN corrected_names TEXT;

-- channel is a participant's real one. purpose is live, preview or simulated. not_understood,
-- corrected, undone and failed hold the latest turn with that mark, and reviewed the last turn
-- that an admin has reviewed. A conversation is open if it needs attention, or will if it stays
-- silent.
CREATE TABLE conversations (
    chat_id INTEGER PRIMARY KEY REFERENCES chats ON DELETE CASCADE,
    channel TEXT NOT NULL,
    purpose TEXT NOT NULL,
    study TEXT,
    last_turn INTEGER NOT NULL DEFAULT 0,
    last_at REAL NOT NULL DEFAULT 0,
    waiting INTEGER NOT NULL DEFAULT 0,
    not_understood INTEGER NOT NULL DEFAULT 0,
    corrected INTEGER NOT NULL DEFAULT 0,
    undone INTEGER NOT NULL DEFAULT 0,
    failed INTEGER NOT NULL DEFAULT 0,
    reviewed INTEGER NOT NULL DEFAULT 0,
    flagged INTEGER NOT NULL DEFAULT 0,
    note TEXT NOT NULL DEFAULT '',
    troubled INTEGER AS (flagged OR max(not_understood, corrected, undone, failed) > reviewed),
    open INTEGER AS (troubled OR (waiting AND last_turn > reviewed))
);
CREATE INDEX conversations_latest ON conversations (purpose, open, last_at);
CREATE INDEX conversations_channel ON conversations (purpose, channel, open, last_at);
CREATE INDEX conversations_study ON conversations (purpose, study, open, last_at)
    WHERE study IS NOT NULL;
CREATE INDEX conversations_flagged ON conversations (purpose, open, last_at) WHERE flagged;

-- rowid is the turn's id. bot/store/search.py makes the terms.
CREATE VIRTUAL TABLE turn_search USING fts5(
    terms, tokenize = "ascii tokenchars '_'", columnsize = 0
);
"""
# Older turns did not record these, so they are read from what Tutee said.
_OLD_MARKS = """
UPDATE turns SET not_understood = 1 WHERE NOT pressed AND id IN (
    SELECT turn_id FROM replies WHERE body ->> 'text' LIKE 'Sorry, I didn''t follow that%'
    OR body ->> 'text' LIKE 'I''m not sure I followed%'
    OR body ->> 'text' LIKE 'That''s beyond me%'
);
UPDATE turns SET undone = 1 WHERE why = 'a change was undone' AND id IN (
    SELECT turn_id FROM replies WHERE body ->> 'text' LIKE 'I''ve taken back%'
);
UPDATE turns SET failed = 1 WHERE id IN (SELECT turn_id FROM failures);
UPDATE turns SET waiting = 1 WHERE not_understood OR id IN (
    SELECT value ->> '$.question.turn' FROM frames, json_each(stack)
    WHERE value ->> '$.question.kind' NOT IN ('answer', 'verdict', 'example')
) OR chat_id IN (SELECT chat_id FROM participants WHERE status IN ('active', 'timed_out'));
"""


def migrate(db: Database) -> None:
    db.executescript(_TABLES + _OLD_MARKS)
    events = db.query(
        "SELECT events.*, chat_id FROM events JOIN turns ON turns.id = turn_id ORDER BY events.id"
    )
    for (turn, chat), its in groupby(events, lambda event: (event["turn_id"], event["chat_id"])):
        learned = lessons.of_events(db, its)
        corrected = lessons.correct_an_answer(db, chat, turn, learned)
        db.execute(
            "UPDATE turns SET learned = ?, corrected = ? WHERE id = ?",
            (json.dumps(learned, ensure_ascii=False), corrected, turn),
        )
    for (chat,) in db.execute("SELECT DISTINCT chat_id FROM turns").fetchall():
        conversations.recount(db, chat)
    search.index(db, 0, 2**63 - 1)
