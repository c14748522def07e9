"""What people have taken back, as keyed hashes in a file that outlives the database.

The database lists the entries that it has obeyed. So a restored one owes exactly the rest, whatever
any clock says, and whoever was erased and then came back keeps what they have taught since.
"""

import hmac
import os
import secrets
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from sqlite_utils import Database

from bot.errors import TuteeError

FILE = "erasures.log"
KEY_FILE = "erasures.key"
KEY_VARIABLE = "TUTEE_ERASURE_KEY"

Kind = Literal["erased", "withdrawn", "undonated", "unshared", "uninvited", "shut-out"]


@dataclass(frozen=True)
class Entry:
    id: str
    kind: str
    #: Tells a wrong key from a subject who is not there.
    check: str
    digest: str


def record(db: Database, kind: Kind, subject: str) -> None:
    """Call inside the transaction that carries it out."""
    folder = folder_of(db)
    key, entry = next(iter(_keys(folder)), None) or _new_key(folder), secrets.token_hex(8)
    append(folder, [Entry(entry, kind, digest(key, entry)[:8], digest(key, subject))])
    mark_obeyed(db, entry, kind)


def mark_obeyed(db: Database, entry: str, kind: str) -> None:
    db.execute("INSERT OR IGNORE INTO revocations VALUES (?, ?)", (entry, kind != "erased"))


def owed(db: Database) -> dict[bytes, list[Entry]]:
    """The entries that this database has not obeyed, by their key."""
    folder = folder_of(db)
    obeyed = {row[0] for row in db.execute("SELECT id FROM revocations")}
    # There may be two keys: a command run without the server's variable uses the file.
    keys, found = _keys(folder), defaultdict(list)
    for entry in (each for each in read(folder) if each.id not in obeyed):
        key = next((key for key in keys if digest(key, entry.id)[:8] == entry.check), None)
        if key is None:
            raise TuteeError(
                f"{FILE} lists erasures that this database has yet to obey, and their key is"
                f" missing or wrong. Put {KEY_FILE} back in the data folder, or set"
                f" {KEY_VARIABLE} as it was."
            )
        found[key].append(entry)
    return found


def read(folder: Path) -> list[Entry]:
    file = folder / FILE
    lines = file.read_text("ascii", "replace").splitlines() if file.exists() else []
    # A line cut short by a full disk belongs to a transaction that was rolled back.
    rows = [row for row in map(str.split, lines) if len(row) == 4 and len(row[3]) == 64]
    return [Entry(*row) for row in rows]


def append(folder: Path, entries: list[Entry]) -> None:
    known = set(read(folder))
    if lines := [f"\n{' '.join(vars(each).values())}" for each in entries if each not in known]:
        _write(folder / FILE, "a", "".join(lines))


def digest(key: bytes, subject: str) -> str:
    return hmac.new(key, subject.encode(), "sha256").hexdigest()


def folder_of(db: Database) -> Path:
    return Path(db.execute("PRAGMA database_list").fetchall()[0][2]).parent


def _keys(folder: Path) -> list[bytes]:
    """The variable's and the file's, where they exist. New entries take the first."""
    file = folder / KEY_FILE
    given = os.fsencode(os.environ.get(KEY_VARIABLE, ""))
    return [
        key for raw in (given, file.read_bytes() if file.exists() else b"") if (key := raw.strip())
    ]


def _new_key(folder: Path) -> bytes:
    _write(folder / KEY_FILE, "w", key := secrets.token_hex(32))
    return key.encode()


def _write(path: Path, mode: str, text: str) -> None:
    path.touch(mode=0o600)
    with path.open(mode, encoding="ascii") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
