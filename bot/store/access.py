"""Invites, the chats that they let in, and each person's consent."""

import re
import secrets
import time
from contextlib import suppress
from sqlite3 import IntegrityError, Row

from sqlite_utils import Database

from bot.errors import TuteeError
from bot.store import ledger
from bot.store.identities import Ids

# Looser than a real code, so that one cut short is called dead and not taken for a name.
CODE = re.compile(r"\binvite-[0-9a-f]{8,}")
_AT_START = "printed at start-up"


def invite(db: Database, note: str) -> str:
    code = f"invite-{secrets.token_hex(16)}"
    db.execute("INSERT INTO invites (code, at, note) VALUES (?, ?, ?)", (code, time.time(), note))
    return code


def standing_invite(db: Database) -> str:
    """The same code at every start, until it is revoked."""
    found = db.execute("SELECT code FROM invites WHERE note = ? AND NOT revoked", (_AT_START,))
    row = found.fetchone()
    return row[0] if row else invite(db, _AT_START)


def invites(db: Database) -> list[Row]:
    """Each with the number of `chats` that it let in."""
    return db.execute(
        "SELECT *, (SELECT count(*) FROM chats WHERE invite = code) AS chats"
        " FROM invites ORDER BY at"
    ).fetchall()


def revoke(db: Database, code: str) -> bool:
    """Whether there is such an invite."""
    if found := db.execute("UPDATE invites SET revoked = 1 WHERE code = ?", (code,)).rowcount:
        ledger.record(db, "uninvited", code)
    return bool(found)


def shut_out(db: Database, code: str) -> int:
    """Make the chats that came through `code` need another invite. Returns how many they are."""
    ledger.record(db, "shut-out", code)
    return db.execute("UPDATE chats SET invite = NULL WHERE invite = ?", (code,)).rowcount


def end(db: Database, code: str, with_its_chats: bool) -> str:
    """Revoke an invite, and say what became of its chats."""
    if not revoke(db, code):
        raise TuteeError("There is no such invite. `tutee invite list` shows them all.")
    if with_its_chats:
        return f"Revoked. Chats shut out: {shut_out(db, code)}."
    return "Revoked. Chats that it let in can go on."


def link(bot: str | None, code: str) -> str:
    """The bare code, until a bot has served this data."""
    return f"{bot}?start={code}" if bot else code


def is_valid(db: Database, code: str) -> bool:
    found = db.execute("SELECT 1 FROM invites WHERE code = ? AND NOT revoked", (code,))
    return found.fetchone() is not None


def admit(db: Database, chat: int, code: str) -> None:
    db.execute("UPDATE chats SET invite = ? WHERE id = ? AND invite IS NULL", (code, chat))


def is_admitted(db: Database, chat: int | None) -> bool:
    found = db.execute("SELECT 1 FROM chats WHERE id = ? AND invite IS NOT NULL", (chat,))
    return found.fetchone() is not None


def consent(db: Database, ids: Ids) -> None:
    db.execute(
        "INSERT OR IGNORE INTO consents VALUES (?, ?, ?)", (ids.person, ids.chat, time.time())
    )


def has_consented(db: Database, ids: Ids) -> bool:
    query = "SELECT 1 FROM consents WHERE person_id = ? AND chat_id = ?"
    return db.execute(query, (ids.person, ids.chat)).fetchone() is not None


def forget_bystanders(db: Database, channel: str) -> None:
    """Delete group members who never consented, once nothing of theirs is waiting."""
    rows = db.execute(
        "SELECT id FROM people WHERE channel = ?"
        " AND NOT EXISTS (SELECT 1 FROM consents WHERE person_id = people.id)"
        " AND NOT EXISTS (SELECT 1 FROM inbox WHERE person_id = people.id)"
        " AND NOT EXISTS (SELECT 1 FROM chats"
        "  WHERE chats.channel = people.channel AND chats.address = people.address)",
        (channel,),
    ).fetchall()
    for (person,) in rows:
        # Someone who withdrew their consent still owns what they taught before.
        with suppress(IntegrityError):
            db.execute("DELETE FROM people WHERE id = ?", (person,))
