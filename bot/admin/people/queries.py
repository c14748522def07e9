"""What the people pages read from the store."""

from sqlite3 import Row

from sqlite_utils import Database


def people(db: Database, before: int, most: int) -> list[Row]:
    """Newest first, with the study of each participant. Their addresses are left out."""
    return db.execute(
        "SELECT people.id, coalesce(participants.channel, people.channel) AS channel,"
        " people.channel AS own_channel, studies.name AS study, status, consented_at"
        " FROM people LEFT JOIN participants ON person_id = people.id"
        " LEFT JOIN studies ON studies.id = study_id"
        " WHERE people.id <= ? ORDER BY people.id DESC LIMIT ?",
        (before, most),
    ).fetchall()


def chats(db: Database, person: int) -> list[Row]:
    """Those that they have spoken or consented in, with how often and when they last spoke."""
    return db.execute(
        "SELECT chat_id AS id,"
        " (SELECT at FROM consents WHERE person_id = :person AND chat_id = theirs.chat_id)"
        "  AS consented_at, count(at) AS turns, max(at) AS last"
        " FROM (SELECT chat_id, at FROM turns WHERE person_id = :person AND NOT unprompted"
        "  UNION ALL SELECT chat_id, NULL FROM consents WHERE person_id = :person) AS theirs"
        " GROUP BY chat_id ORDER BY last DESC",
        {"person": person},
    ).fetchall()
