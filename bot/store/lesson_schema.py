"""The tables of lessons. They hold keys of classes, never a teacher's names."""

LESSONS = """
-- source is chat, gallery:NAME, share:CODE or study:ID:PRESET. plan is a lesson.records.Plan.
-- status is open, finished or dropped. A paused lesson is an open one with no frame.
CREATE TABLE lessons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    at REAL NOT NULL,
    source TEXT NOT NULL,
    plan TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'open'
);
CREATE INDEX lessons_student ON lessons (person_id, chat_id);
-- Each showing of a photo has an id of its own, which tells nothing about it. role is the phase of
-- a question (teaching, testing or quiz), or else beside or chart. digest tells a gallery's photo
-- from one that has replaced it. ref is the channel's message that carried it.
CREATE TABLE lesson_pictures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    lesson_id INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE,
    role TEXT NOT NULL,
    class TEXT NOT NULL,
    number INTEGER NOT NULL,
    digest TEXT NOT NULL,
    ref TEXT
);
CREATE INDEX lesson_pictures_lesson ON lesson_pictures (lesson_id);
CREATE INDEX lesson_pictures_ref ON lesson_pictures (ref) WHERE ref IS NOT NULL;
-- answer is NULL for "no idea", and seconds where the student was away.
CREATE TABLE lesson_trials (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    lesson_id INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people,
    at REAL NOT NULL,
    phase TEXT NOT NULL,
    number INTEGER NOT NULL,
    truth TEXT NOT NULL,
    answer TEXT,
    seconds REAL,
    typed INTEGER NOT NULL
);
CREATE INDEX lesson_trials_lesson ON lesson_trials (lesson_id);
-- By the digest of a gallery's file, so that a gallery that is replaced keeps what it can.
CREATE TABLE gallery_vectors (
    encoder TEXT NOT NULL,
    digest TEXT NOT NULL,
    vector BLOB NOT NULL,
    PRIMARY KEY (encoder, digest)
);
"""
