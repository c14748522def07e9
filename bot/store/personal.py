"""Which rows are a person's. Their download and their erasure both go by these lists."""

import json
from collections.abc import Iterator
from typing import Any

from sqlite_utils import Database

from bot.store import participants

_CHATS = "(SELECT id FROM chats WHERE :chat IS NULL OR id = :chat)"
_KNOWLEDGES = (
    "(SELECT knowledge_id FROM chats WHERE :chat IS NULL OR id = :chat"
    " UNION SELECT knowledge_id FROM sittings WHERE person_id = :person)"
)
# A participant has only the one chat.
_THEIRS = "person_id = :person"
_IN_CHAT = f"person_id = :person AND chat_id IN {_CHATS}"
_OF_TURN = f"turn_id IN (SELECT id FROM turns WHERE {_IN_CHAT})"
_IN_KNOWLEDGE = f"person_id = :person AND knowledge_id IN {_KNOWLEDGES}"
_OF_CONCEPT = (
    "person_id = :person AND concept_id IN"
    f" (SELECT id FROM concepts WHERE knowledge_id IN {_KNOWLEDGES})"
)

#: The rows of `:person` in each table, in `:chat` or else everywhere. Those that others refer to
#: come last, which is the order to delete them in.
OWNED = {
    "study_turns": _THEIRS,
    "test_queries": _THEIRS,
    "answers": _THEIRS,
    # They may come from any chat, so a group is shown none.
    "label_words": "person_id = :person AND :chat IS NULL",
    "annotation_sentences": _IN_CHAT,
    "trained_on": _IN_CHAT,
    "training_examples": _IN_CHAT,
    "donations": _IN_CHAT,
    "cards": _IN_CHAT,
    "reminders": _IN_CHAT,
    "lesson_trials": f"lesson_id IN (SELECT id FROM lessons WHERE {_IN_CHAT})",
    "lessons": _IN_CHAT,
    "inbox": _IN_CHAT,
    "failures": _OF_TURN,
    "replies": _OF_TURN,
    "turns": _IN_CHAT,
    "buttons": _IN_CHAT,
    "frames": _IN_CHAT,
    "consents": _IN_CHAT,
    "shares": _IN_KNOWLEDGE,
    "events": _IN_KNOWLEDGE,
    "routines": _IN_KNOWLEDGE,
    "labels": _OF_CONCEPT,
    "facts": _OF_CONCEPT,
    "photos": _IN_KNOWLEDGE,
    "concepts": _IN_KNOWLEDGE,
    "sittings": _THEIRS,
    "participants": _THEIRS,
    "people": "id = :person",
}
#: Tables whose rows are deleted with the row that they refer to.
ATTACHED = {
    "photo_files": "photos",
    "embeddings": "photos",
    "photo_refs": "photos",
    "lesson_pictures": "lessons",
    "outbox": "turns",
    "unconfirmed": "turns",
    "annotation_vectors": "annotation_sentences",
    "annotation_marks": "annotation_sentences",
    "conversations": "chats",
}
#: Tables that `erasure` clears by a person's address.
BY_ADDRESS = {"chats", "knowledges"}
#: The search index, which holds nothing but what `turns` and `replies` do, and follows them.
DERIVED = {f"turn_search{part}" for part in ("", "_content", "_data", "_idx", "_config")}
IMPERSONAL = {
    *("settings", "invites", "revocations", "sqlite_sequence", "_sqlite_migrations"),
    *(
        "studies",
        "study_photos",
        "study_vectors",
        "study_policies",
        "language_models",
        "departures",
    ),
    *("annotation_sets", "fixed_replies", "model_versions"),
    *("audit", "blocks", "study_owners", "gallery_vectors"),
}

# A live code or button is a key, and undo records hold other people's rows. A participant must not
# learn which arm is which, or what the gallery's classes are called.
_WITHHELD = {
    "shares": ("code",),
    "buttons": ("id", "offer"),
    "events": ("changes",),
    "participants": ("cell", "place"),
    "sittings": ("arm",),
    # Nor may a student look up a test's answers, or the seed and strategy behind its photos.
    "lessons": ("source", "plan"),
    "lesson_trials": ("truth", "number"),
    "test_queries": ("truth", "correct"),
}
_JSON = {"body", "stack", "data", "photos", "about", "names", "payload", "messages"}
_JSON |= {"learned", "corrected_names", "card", "before", "route", "tree"}


def rows(db: Database, table: str, person: int, chat: int | None) -> Iterator[dict[str, Any]]:
    """As they go into a download."""
    found = db.execute(
        f"SELECT * FROM {table} WHERE {OWNED[table]}", {"person": person, "chat": chat}
    )
    withheld = _WITHHELD.get(table, ())
    if table == "turns" and address(db, person)[0] == participants.CHANNEL:
        withheld = ("why",)
    for row in found:
        yield {
            column: json.loads(value) if column in _JSON and value else value
            for column, value in dict(row).items()
            if column not in withheld
        }


def photo_sizes(db: Database, person: int, chat: int | None) -> list[tuple[int, int]]:
    """Their photos and the bytes of each, with those that are forgotten but not yet deleted."""
    found = db.execute(
        "SELECT id, length(jpeg) FROM photos JOIN photo_files ON photo_id = id"
        f" WHERE {OWNED['photos']} ORDER BY id",
        {"person": person, "chat": chat},
    )
    return [(photo, size) for photo, size in found]


def jpeg(db: Database, person: int, photo: int) -> bytes | None:
    row = db.execute(
        "SELECT jpeg FROM photos JOIN photo_files ON photo_id = id WHERE id = ? AND person_id = ?",
        (photo, person),
    ).fetchone()
    return row[0] if row else None


def address(db: Database, person: int) -> tuple[str, str]:
    """Their channel, and its id for them."""
    row = db.execute("SELECT channel, address FROM people WHERE id = ?", (person,)).fetchone()
    return row[0], row[1]


def find(db: Database, channel: str, address: str) -> int | None:
    row = db.execute(
        "SELECT id FROM people WHERE channel = ? AND address = ?", (channel, address)
    ).fetchone()
    return row[0] if row else None


def is_private(db: Database, person: int, chat: int) -> bool:
    found = db.execute(
        "SELECT 1 FROM people JOIN chats USING (channel, address)"
        " WHERE people.id = ? AND chats.id = ?",
        (person, chat),
    )
    return found.fetchone() is not None
