"""The one sequence of migrations. A released migration is never edited.

The name of an index on one of `spares.TABLES` may have gained an underscore at its end.
"""

from sqlite_utils import Database, Migrations

from bot.store import review_schema
from bot.store.annotation_schema import ANNOTATION
from bot.store.card_schema import CARDS
from bot.store.console_schema import CONSOLE
from bot.store.language_schema import LANGUAGE
from bot.store.lesson_schema import LESSONS
from bot.store.routine_schema import ROUTINES
from bot.store.study_schema import STUDIES, STUDY_POLICIES

migrations = Migrations("tutee")

# Ids that reach a button, a page or an undo record are AUTOINCREMENT, so none is ever reused.
_FIRST = """
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);

-- The entries of the ledger that this database has obeyed. wiped is 0 until an erasure has
-- also left the file's bytes.
CREATE TABLE revocations (id TEXT PRIMARY KEY, wiped INTEGER NOT NULL);

CREATE TABLE people (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel TEXT NOT NULL,
    address TEXT NOT NULL,
    UNIQUE (channel, address)
);
CREATE TABLE knowledges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    preset TEXT NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE invites (
    code TEXT PRIMARY KEY,
    at REAL NOT NULL,
    note TEXT NOT NULL,
    revoked INTEGER NOT NULL DEFAULT 0
);
-- invite is the one that let it in. moved_from is a group's address before it became a supergroup.
CREATE TABLE chats (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel TEXT NOT NULL,
    address TEXT NOT NULL,
    knowledge_id INTEGER NOT NULL REFERENCES knowledges,
    invite TEXT REFERENCES invites,
    moved_from TEXT UNIQUE,
    UNIQUE (channel, address)
);

-- Telegram's terms let no consent carry from one chat to another.
CREATE TABLE consents (
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    at REAL NOT NULL,
    PRIMARY KEY (person_id, chat_id)
);

-- removed holds the turn that forgot a photo, until undo lapses and the row goes.
-- While a photo waits for its import to commit, it holds minus the time at which it came.
CREATE TABLE photos (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    knowledge_id INTEGER NOT NULL REFERENCES knowledges,
    person_id INTEGER NOT NULL REFERENCES people,
    digest TEXT NOT NULL,
    removed INTEGER NOT NULL DEFAULT 0,
    UNIQUE (knowledge_id, digest)
);
-- SQLite can leave stray copies of a row's first page, which secure_delete does not reach.
-- The padding pushes all of the picture onto pages of its own, which it does.
CREATE TABLE photo_files (
    photo_id INTEGER PRIMARY KEY REFERENCES photos ON DELETE CASCADE,
    padding BLOB NOT NULL DEFAULT (zeroblob(4096)),
    jpeg BLOB NOT NULL
);
CREATE TABLE embeddings (
    photo_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    encoder TEXT NOT NULL,
    vector BLOB NOT NULL,
    PRIMARY KEY (photo_id, encoder)
);
-- caption takes over the inbox's digest of that message, when the inbox lets go of it.
CREATE TABLE photo_refs (
    chat_id INTEGER NOT NULL REFERENCES chats,
    ref TEXT NOT NULL,
    photo_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    caption TEXT,
    PRIMARY KEY (chat_id, ref, photo_id)
);
CREATE INDEX photo_refs_photo ON photo_refs (photo_id);

CREATE TABLE concepts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    knowledge_id INTEGER NOT NULL REFERENCES knowledges,
    person_id INTEGER NOT NULL REFERENCES people,
    name TEXT NOT NULL,
    article TEXT NOT NULL
);
CREATE INDEX concepts_knowledge ON concepts (knowledge_id);
-- What a teacher said about a concept: another name for it, its kind, or a note.
CREATE TABLE facts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    concept_id INTEGER NOT NULL REFERENCES concepts,
    person_id INTEGER NOT NULL REFERENCES people,
    role TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX facts_concept ON facts (concept_id);
-- truth is 1 for an example and 0 for a counter-example.
CREATE TABLE labels (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    photo_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    concept_id INTEGER NOT NULL REFERENCES concepts,
    person_id INTEGER NOT NULL REFERENCES people,
    truth INTEGER NOT NULL,
    UNIQUE (photo_id, concept_id)
);
CREATE INDEX labels_concept ON labels (concept_id, truth);
CREATE UNIQUE INDEX labels_one_name ON labels (photo_id) WHERE truth;
-- changes lists [table, row before, row after], which is all that undo needs.
CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    knowledge_id INTEGER NOT NULL REFERENCES knowledges,
    person_id INTEGER NOT NULL REFERENCES people,
    turn_id INTEGER NOT NULL,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    concept_id INTEGER,
    photo_id INTEGER,
    changes TEXT,
    undone INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX events_undoable ON events (knowledge_id, turn_id) WHERE changes IS NOT NULL;

-- Whoever has the code may copy the knowledge's examples, counter-examples and facts.
CREATE TABLE shares (
    knowledge_id INTEGER PRIMARY KEY REFERENCES knowledges,
    person_id INTEGER NOT NULL REFERENCES people,
    code TEXT NOT NULL UNIQUE
);

CREATE TABLE frames (
    chat_id INTEGER NOT NULL REFERENCES chats,
    person_id INTEGER NOT NULL REFERENCES people,
    stack TEXT NOT NULL,
    PRIMARY KEY (chat_id, person_id)
);
CREATE TABLE turns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id INTEGER NOT NULL REFERENCES chats,
    person_id INTEGER NOT NULL REFERENCES people,
    at REAL NOT NULL,
    text TEXT NOT NULL,
    photos TEXT NOT NULL DEFAULT '[]',
    about TEXT NOT NULL DEFAULT '[]',
    pressed INTEGER NOT NULL DEFAULT 0,
    intent TEXT,
    confidence REAL,
    names TEXT NOT NULL DEFAULT '[]',
    why TEXT,
    milliseconds REAL
);
CREATE INDEX turns_chat ON turns (chat_id, id);
CREATE TABLE replies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    turn_id INTEGER NOT NULL REFERENCES turns ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people,
    body TEXT NOT NULL
);
CREATE INDEX replies_turn ON replies (turn_id);
-- The buttons of one reply share an offer, and pressing one spends them all.
CREATE TABLE buttons (
    id TEXT PRIMARY KEY,
    offer TEXT NOT NULL,
    chat_id INTEGER NOT NULL REFERENCES chats,
    person_id INTEGER NOT NULL REFERENCES people,
    at REAL NOT NULL,
    text TEXT NOT NULL,
    intent TEXT NOT NULL,
    data TEXT NOT NULL
);
CREATE INDEX buttons_offer ON buttons (offer);
CREATE INDEX buttons_chat ON buttons (chat_id, at);

-- payload is cleared once handled; the row stays, so that a repeated update is recognised.
-- item outlasts it by some minutes, for the latecomers of its album. A photo keeps its ref and a
-- digest of its caption, to tell whether an edit changes anything. Any other row keeps only its id.
CREATE TABLE inbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source TEXT NOT NULL,
    update_id INTEGER NOT NULL,
    at REAL NOT NULL,
    chat_id INTEGER REFERENCES chats ON DELETE CASCADE,
    person_id INTEGER REFERENCES people ON DELETE CASCADE,
    payload TEXT,
    held INTEGER NOT NULL DEFAULT 0,
    tries INTEGER NOT NULL DEFAULT 0,
    album TEXT,
    item TEXT,
    ref TEXT,
    caption TEXT,
    UNIQUE (source, update_id)
);
CREATE INDEX inbox_age ON inbox (at);
CREATE INDEX inbox_album ON inbox (album) WHERE album IS NOT NULL;
CREATE INDEX inbox_ref ON inbox (ref) WHERE ref IS NOT NULL;
CREATE INDEX inbox_person ON inbox (person_id, payload IS NULL) WHERE person_id IS NOT NULL;
CREATE INDEX inbox_waiting ON inbox (source, id) WHERE payload IS NOT NULL;
-- A message that was set aside. messages lists what the inbox held of it.
CREATE TABLE failures (
    turn_id INTEGER PRIMARY KEY REFERENCES turns ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people,
    reason TEXT NOT NULL,
    messages TEXT NOT NULL
);
-- A turn with a reply that may not have arrived. taken is set at the person's next message.
CREATE TABLE unconfirmed (
    turn_id INTEGER PRIMARY KEY REFERENCES turns ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people,
    taken INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX unconfirmed_person ON unconfirmed (person_id, taken);
-- A turn whose replies have yet to reach a channel that delivers them itself.
CREATE TABLE outbox (
    turn_id INTEGER PRIMARY KEY REFERENCES turns ON DELETE CASCADE,
    chat_id INTEGER NOT NULL REFERENCES chats,
    route TEXT NOT NULL,
    parts_sent INTEGER NOT NULL DEFAULT 0,
    sending INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX outbox_chat ON outbox (chat_id, turn_id);
"""


@migrations()
def first(db: Database) -> None:
    db.executescript(_FIRST)


@migrations()
def studies(db: Database) -> None:
    db.executescript(STUDIES)


@migrations()
def review(db: Database) -> None:
    review_schema.migrate(db)


@migrations()
def console(db: Database) -> None:
    db.executescript(CONSOLE)


@migrations()
def language(db: Database) -> None:
    db.executescript(LANGUAGE)


@migrations()
def annotation(db: Database) -> None:
    db.executescript(ANNOTATION)


@migrations()
def cards(db: Database) -> None:
    db.executescript(CARDS)


@migrations()
def lessons(db: Database) -> None:
    db.executescript(LESSONS)


@migrations()
def routines(db: Database) -> None:
    db.executescript(ROUTINES)


@migrations()
def study_policies(db: Database) -> None:
    db.executescript(STUDY_POLICIES)


@migrations()
def erasing(db: Database) -> None:
    db.executescript("""
CREATE INDEX turns_person ON turns (person_id);
CREATE INDEX replies_person ON replies (person_id);
-- The words that a label shares with a person's annotated sentence, once that has gone.
CREATE TABLE label_words (
    person_id INTEGER NOT NULL REFERENCES people,
    word TEXT NOT NULL,
    PRIMARY KEY (person_id, word)
);
""")


@migrations()
def queries_by_turn(db: Database) -> None:
    """Without it, deleting each turn reads every test query."""
    db.execute("CREATE INDEX test_queries_turn ON test_queries (turn_id)")
