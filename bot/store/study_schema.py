"""The tables of studies, as their migrations made them."""

STUDIES = """
-- Set where a knowledge keeps its own preset and this encoder, whatever the server's are.
ALTER TABLE knowledges ADD COLUMN encoder TEXT;
-- What the person turned out to mean, by their own choice or an admin's.
ALTER TABLE turns ADD COLUMN corrected_intent TEXT;

CREATE TABLE language_models (name TEXT PRIMARY KEY, archive BLOB NOT NULL);
-- A frozen design. purpose is live, preview or simulated, so those three share no row.
-- code is in the participants' link. encoders names each preset's encoder.
CREATE TABLE studies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    purpose TEXT NOT NULL,
    design TEXT NOT NULL,
    code TEXT NOT NULL UNIQUE,
    secret TEXT NOT NULL,
    language TEXT NOT NULL REFERENCES language_models,
    encoders TEXT NOT NULL,
    version TEXT NOT NULL,
    opened_at REAL NOT NULL,
    closed_at REAL,
    UNIQUE (name, purpose)
);
-- number is what participants call a photo. It is shuffled, so it tells nothing of the class.
CREATE TABLE study_photos (
    study_id INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE,
    number INTEGER NOT NULL,
    class TEXT NOT NULL,
    digest TEXT NOT NULL,
    jpeg BLOB NOT NULL,
    PRIMARY KEY (study_id, number),
    UNIQUE (study_id, digest)
);
CREATE TABLE study_vectors (
    study_id INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE,
    preset TEXT NOT NULL,
    number INTEGER NOT NULL,
    vector BLOB NOT NULL,
    PRIMARY KEY (study_id, preset, number)
);

-- A participant is a person and a chat of their own, apart from any other that they have.
-- outside_id is the recruiter's id for them, or Telegram's. cell lists [arm, class set] in order.
-- status is arrived (yet to consent), active, completed or timed_out. place is NULL once freed.
-- step counts along the protocol, and stage is that step's kind. versions lists the code's.
-- away is set while their Telegram messages go to their ordinary chat.
CREATE TABLE participants (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    study_id INTEGER NOT NULL REFERENCES studies,
    person_id INTEGER NOT NULL UNIQUE REFERENCES people,
    chat_id INTEGER NOT NULL UNIQUE REFERENCES chats,
    pseudonym TEXT NOT NULL,
    channel TEXT NOT NULL,
    outside_id TEXT,
    status TEXT NOT NULL DEFAULT 'arrived',
    step INTEGER NOT NULL DEFAULT 0,
    stage TEXT NOT NULL DEFAULT 'consent',
    cell TEXT NOT NULL DEFAULT '[]',
    place INTEGER,
    arrived_at REAL NOT NULL,
    seen_at REAL NOT NULL,
    consent_version TEXT,
    consented_at REAL,
    finished_at REAL,
    excluded TEXT,
    away INTEGER NOT NULL DEFAULT 0,
    versions TEXT NOT NULL DEFAULT '[]',
    UNIQUE (study_id, pseudonym),
    UNIQUE (study_id, place),
    UNIQUE (channel, outside_id, study_id)
);
-- One participant with one arm's learner. position counts from 0.
CREATE TABLE sittings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people,
    position INTEGER NOT NULL,
    arm TEXT NOT NULL,
    class_set INTEGER,
    knowledge_id INTEGER NOT NULL REFERENCES knowledges,
    began_at REAL NOT NULL,
    taught_at REAL,
    tested_at REAL,
    UNIQUE (person_id, position)
);
-- A turn spoken to a learner, in the phase learning or testing. Consent, answers to questionnaires
-- and leafing through the gallery are not among them. gained and lost list the labels that the
-- turn added and removed, as [photo, concept, 1 for an example or 0 for a counter-example].
CREATE TABLE study_turns (
    turn_id INTEGER PRIMARY KEY REFERENCES turns,
    person_id INTEGER NOT NULL REFERENCES people,
    sitting_id INTEGER NOT NULL REFERENCES sittings,
    phase TEXT NOT NULL,
    gained TEXT NOT NULL,
    lost TEXT NOT NULL
);
CREATE INDEX study_turns_sitting ON study_turns (sitting_id);
-- photos are those asked about, and photo_id the one that is judged: of a demonstration, the one
-- that the learner chose, if any. asked and answer are in the teacher's words. truth is its
-- class in the gallery, and taught whether it had been given a name or denied one.
-- correct is NULL while it waits for the teacher's verdict on their own photo.
CREATE TABLE test_queries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people,
    sitting_id INTEGER NOT NULL REFERENCES sittings,
    turn_id INTEGER NOT NULL REFERENCES turns,
    kind TEXT NOT NULL,
    photos TEXT NOT NULL,
    photo_id INTEGER,
    asked TEXT,
    answer TEXT,
    truth TEXT,
    taught INTEGER NOT NULL,
    correct INTEGER
);
CREATE INDEX test_queries_sitting ON test_queries (sitting_id);
-- moment is before, after_arm (with a sitting) or at_end. value is NULL if it was skipped, and the
-- arm's name where a learner was chosen. seconds is how long the question stood.
CREATE TABLE answers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people,
    sitting_id INTEGER REFERENCES sittings,
    moment TEXT NOT NULL,
    question TEXT NOT NULL,
    value TEXT,
    at REAL NOT NULL,
    seconds REAL NOT NULL
);
CREATE INDEX answers_person ON answers (person_id);
-- All that stays of someone who has gone. kind is withdrew, declined, or left (before consenting).
-- digest is a keyed hash of their outside id, so that it cannot take part again.
CREATE TABLE departures (
    study_id INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE,
    kind TEXT NOT NULL,
    digest TEXT
);
CREATE INDEX departures_study ON departures (study_id, digest);
"""

STUDY_POLICIES = """
-- A learned policy, as it was when the study was frozen. name is what the design's arms call it.
CREATE TABLE study_policies (
    study_id INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE,
    name TEXT NOT NULL,
    weights BLOB NOT NULL,
    PRIMARY KEY (study_id, name)
);
"""
