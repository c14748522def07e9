"""The tables of active annotation, as its migration made them."""

ANNOTATION = """
-- source is doubtful, typed or file. revision counts the admins' changes. The set has taken in the
-- log up to the turn read_to, and is to go on to read_until; for a file these count its sentences.
CREATE TABLE annotation_sets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    source TEXT NOT NULL,
    trains INTEGER NOT NULL,
    baseline INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0,
    read_to INTEGER NOT NULL DEFAULT 0,
    read_until INTEGER NOT NULL DEFAULT 0,
    at REAL NOT NULL
);
-- Each sender of a sentence has a row, so that one can be erased and the others stay. Rows with the
-- same folded text share a twin, and are shown as one. written marks an admin's fresh example.
-- taught is the label last given to training, and displaced the one that the example had before.
CREATE TABLE annotation_sentences (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    set_id INTEGER NOT NULL REFERENCES annotation_sets ON DELETE CASCADE,
    twin INTEGER NOT NULL,
    text TEXT NOT NULL,
    folded TEXT NOT NULL,
    written INTEGER NOT NULL,
    person_id INTEGER REFERENCES people,
    chat_id INTEGER REFERENCES chats ON DELETE CASCADE,
    turn_id INTEGER REFERENCES turns ON DELETE SET NULL,
    example_id INTEGER REFERENCES training_examples ON DELETE SET NULL,
    taught TEXT,
    displaced TEXT
);
CREATE INDEX annotation_twins ON annotation_sentences (set_id, twin, written);
CREATE INDEX annotation_repeats ON annotation_sentences (set_id, folded, written, person_id);
CREATE INDEX annotation_people ON annotation_sentences (person_id) WHERE person_id IS NOT NULL;
CREATE INDEX annotation_turns ON annotation_sentences (turn_id);
CREATE INDEX annotation_examples ON annotation_sentences (example_id);
CREATE TABLE annotation_vectors (
    sentence_id INTEGER PRIMARY KEY REFERENCES annotation_sentences ON DELETE CASCADE,
    vector BLOB NOT NULL
);
-- A decision is the marks of one step. Each holds the label, which may have been made of someone's
-- words, so that it goes with the last of its sentences. It is NULL if the screen was skipped.
CREATE TABLE annotation_marks (
    sentence_id INTEGER NOT NULL REFERENCES annotation_sentences ON DELETE CASCADE,
    step INTEGER NOT NULL,
    place INTEGER NOT NULL,
    kind TEXT NOT NULL,
    label TEXT,
    yes INTEGER NOT NULL,
    PRIMARY KEY (sentence_id, step)
);
"""
