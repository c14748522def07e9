"""What reviews and their reminders keep, as their migration made it."""

CARDS = """
-- One fsrs card for each student and class. A class is a concept, whose name is looked up, or else
-- has a key and a name of its own. concept_id is no foreign key, as undo may bring a concept back.
-- before is the card as the latest sitting found it. That sitting began at since, and had asked
-- answers, of which correct were right.
CREATE TABLE cards (
    id INTEGER PRIMARY KEY,
    person_id INTEGER NOT NULL REFERENCES people,
    chat_id INTEGER NOT NULL REFERENCES chats,
    subject TEXT NOT NULL,
    class TEXT NOT NULL,
    concept_id INTEGER,
    name TEXT,
    card TEXT NOT NULL,
    due REAL NOT NULL,
    before TEXT NOT NULL,
    since REAL NOT NULL,
    asked INTEGER NOT NULL,
    correct INTEGER NOT NULL,
    UNIQUE (person_id, chat_id, subject, class)
);
-- Those who asked to be reminded. route says where on Telegram, and sent is the latest reminder.
CREATE TABLE reminders (
    person_id INTEGER NOT NULL REFERENCES people,
    chat_id INTEGER NOT NULL REFERENCES chats,
    wanted INTEGER NOT NULL,
    route TEXT,
    seen REAL NOT NULL,
    sent REAL,
    unanswered INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (person_id, chat_id)
);
-- 1 where Tutee spoke first, so that the row is no message of the person's.
ALTER TABLE turns ADD COLUMN unprompted INTEGER NOT NULL DEFAULT 0;
"""
