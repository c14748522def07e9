"""What the live page reads from the store."""

from sqlite_utils import Database


def arms_begun(db: Database, study: int) -> dict[int, list[str]]:
    """By person, in order."""
    rows = db.execute(
        "SELECT person_id, arm FROM sittings JOIN participants USING (person_id)"
        " WHERE study_id = ? ORDER BY position",
        (study,),
    )
    begun: dict[int, list[str]] = {}
    for person, arm in rows:
        begun.setdefault(person, []).append(arm)
    return begun


def answers_to(
    db: Database, study: int, moment: str, question: str
) -> list[tuple[int, str | None]]:
    """Each answer's person and value."""
    rows = db.execute(
        "SELECT person_id, value FROM answers JOIN participants USING (person_id)"
        " WHERE study_id = ? AND moment = ? AND question = ?",
        (study, moment, question),
    )
    return [(person, value) for person, value in rows]
