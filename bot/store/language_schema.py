"""The tables of training examples, and of the language models that were trained on them."""

LANGUAGE = """
-- A person's choice to let their sentences in one chat improve the shared model.
CREATE TABLE donations (
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    at REAL NOT NULL,
    PRIMARY KEY (person_id, chat_id)
);
-- An admin's own sentence has no person. A donated one outlives its turn in the log.
-- names is NULL where nobody has said what they are.
CREATE TABLE training_examples (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    text TEXT NOT NULL,
    intent TEXT NOT NULL,
    names TEXT,
    source TEXT NOT NULL,
    person_id INTEGER REFERENCES people,
    chat_id INTEGER REFERENCES chats,
    turn_id INTEGER UNIQUE REFERENCES turns ON DELETE SET NULL
);
CREATE INDEX training_examples_person ON training_examples (person_id, text);
CREATE TABLE fixed_replies (label TEXT PRIMARY KEY, text TEXT NOT NULL);

-- state is waiting, training, ready or failed. Of the ready ones that the installed recipe made,
-- the highest in promoted serves. base is the shipped model that it was built on.
CREATE TABLE model_versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    cause TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT 'waiting',
    note TEXT NOT NULL DEFAULT '',
    progress REAL NOT NULL DEFAULT 0,
    tries INTEGER NOT NULL DEFAULT 0,
    promoted INTEGER,
    recipe TEXT,
    archive TEXT REFERENCES language_models,
    base TEXT REFERENCES language_models,
    readings TEXT
);
-- It names the person itself, as a model still holds an example that has since been removed.
CREATE TABLE trained_on (
    version_id INTEGER NOT NULL REFERENCES model_versions ON DELETE CASCADE,
    example_id INTEGER NOT NULL,
    person_id INTEGER REFERENCES people,
    chat_id INTEGER REFERENCES chats,
    PRIMARY KEY (version_id, example_id)
);
CREATE INDEX trained_on_person ON trained_on (person_id);
-- When a study's frozen model had to go, with the sentences of someone who took them back.
ALTER TABLE studies ADD COLUMN language_replaced_at REAL;
"""
