"""What routines keep, as their migration made it."""

ROUTINES = """
-- tree is the JSON of nlu.routines.
CREATE TABLE routines (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    knowledge_id INTEGER NOT NULL REFERENCES knowledges,
    person_id INTEGER NOT NULL REFERENCES people,
    name TEXT NOT NULL,
    tree TEXT NOT NULL,
    UNIQUE (knowledge_id, name)
);
-- Where a message teaches a routine or gives commands: DECL, SPEC or MISC for each of its words.
ALTER TABLE turns ADD COLUMN tags TEXT NOT NULL DEFAULT '';
"""
