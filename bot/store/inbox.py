"""Raw updates, kept from the moment they arrive until their turn commits."""

from collections.abc import Iterable

from sqlite_utils import Database


def mark_handled(db: Database, receipts: Iterable[int]) -> None:
    for receipt in receipts:
        db.execute("UPDATE inbox SET payload = NULL WHERE id = ?", (receipt,))
