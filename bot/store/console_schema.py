"""The console's own tables, as their migration made them."""

CONSOLE = """
-- The key of pseudonyms, and of the digests in blocks.
INSERT INTO settings VALUES ('pseudonym_key', lower(hex(randomblob(32))));

-- What accounts did. account is NULL for a command, and for a login under an unknown name.
-- subject holds pseudonyms and ids, never a person's words.
CREATE TABLE audit (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    account TEXT,
    action TEXT NOT NULL,
    subject TEXT NOT NULL
);
-- digest is a keyed hash of the person's address, so that a block outlasts their erasure.
-- told is set once they have had their one notice.
CREATE TABLE blocks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    digest TEXT NOT NULL UNIQUE,
    pseudonym TEXT NOT NULL,
    at REAL NOT NULL,
    told INTEGER NOT NULL DEFAULT 0
);
-- By name, so that a study's preview and simulation have the same owner.
CREATE TABLE study_owners (study TEXT PRIMARY KEY, account TEXT NOT NULL);
"""
