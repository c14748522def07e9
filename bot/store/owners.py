"""Which account each study belongs to. A preview and a simulation go with their study's name."""

from sqlite_utils import Database


def by_study(db: Database) -> dict[str, str]:
    return dict(map(tuple, db.execute("SELECT study, account FROM study_owners")))


def assign(db: Database, study: str, account: str | None) -> None:
    db.execute("DELETE FROM study_owners WHERE study = ?", (study,))
    if account:
        db.execute("INSERT INTO study_owners VALUES (?, ?)", (study, account))


def release(db: Database, account: str) -> None:
    """So that a later account of the same name inherits nothing."""
    db.execute("DELETE FROM study_owners WHERE account = ?", (account,))
