"""Who may log in.

Accounts have a file of their own, which no backup holds and no restore touches. So a restore cannot
revive a removed account or an old password, and a copy of the database has no password hashes.
"""

import hashlib
import hmac
import json
import re
import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from filelock import FileLock

from bot.errors import TuteeError
from bot.files import new_file, reading, writing

FILE = "accounts.json"
SHORTEST_PASSWORD, LONGEST_PASSWORD = 10, 1000
#: scrypt's N, r and p: one of the settings in OWASP's advice on storing passwords. It takes 32 MiB.
COST = (2**15, 8, 3)
_NAME = re.compile(r"\w[\w.@-]{0,63}")


@dataclass(frozen=True)
class Account:
    name: str
    role: str
    hash: str = field(repr=False)

    @property
    def is_admin(self) -> bool:
        return self.role == "admin"


def read(data: Path) -> dict[str, Account]:
    """By name."""
    file = data / FILE
    with reading(file):
        try:
            return {each["name"]: Account(**each) for each in json.loads(file.read_bytes())}
        except FileNotFoundError:
            return {}
        except (ValueError, TypeError, KeyError) as error:
            raise TuteeError(
                f"Cannot read the accounts in {file}: {error}. Mend that file, or delete it and"
                " add the accounts again."
            ) from error


def plain_name(name: str) -> str:
    """Phones capitalise a first letter, so case does not count."""
    return unicodedata.normalize("NFKC", name).strip().lower()


def get(data: Path, name: str) -> Account:
    if account := read(data).get(plain_name(name)):
        return account
    raise TuteeError(f"There is no account {name!r}. `tutee account list` shows them all.")


def free_name(data: Path, name: str) -> str:
    """The name as it would be stored, if a new account can have it."""
    name = plain_name(name)
    if not _NAME.fullmatch(name):
        raise TuteeError("A name has up to 64 letters and digits, and may hold . _ - or @.")
    if name in read(data):
        raise TuteeError(f"The account {name} exists. `tutee account reset` sets its password.")
    return name


def add(data: Path, name: str, role: str, password: str) -> Account:
    with _changing(data) as known:
        account = Account(free_name(data, name), role, _new_hash(password))
        known[account.name] = account
    return account


def reset(data: Path, name: str, password: str, role: str | None = None) -> Account:
    with _changing(data) as known:
        old = get(data, name)
        known[old.name] = replace(old, role=role or old.role, hash=_new_hash(password))
    return known[old.name]


def remove(data: Path, name: str) -> Account:
    with _changing(data) as known:
        return known.pop(get(data, name).name)


def is_password(account: Account | None, password: str) -> bool:
    """It takes as long with no account, so that the time does not tell which names exist."""
    if account is None:
        _hash(password, "", *COST)
        return False
    _, n, r, p, salt, _ = account.hash.split("$")
    return hmac.compare_digest(account.hash, _hash(password, salt, int(n), int(r), int(p)))


def _new_hash(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise TuteeError(f"A password has {SHORTEST_PASSWORD} to {LONGEST_PASSWORD:,} characters.")
    return _hash(password, secrets.token_hex(16), *COST)


def _hash(password: str, salt: str, n: int, r: int, p: int) -> str:
    # A terminal and a browser may spell the same accent differently.
    typed = unicodedata.normalize("NFKC", password).encode(errors="replace")
    key = hashlib.scrypt(typed, salt=salt.encode(), n=n, r=r, p=p, maxmem=2**28, dklen=32)
    return f"scrypt${n}${r}${p}${salt}${key.hex()}"


@contextmanager
def _changing(data: Path) -> Iterator[dict[str, Account]]:
    with writing(data / FILE), FileLock(data / "accounts.lock", mode=0o600):
        yield (known := read(data))
        with new_file(data / FILE) as file:
            file.write(json.dumps([vars(each) for each in known.values()], indent=1).encode())
