"""The rows that results are made of."""

import sqlite3

from sqlite_utils import Database


def sittings(db: Database, person: int) -> list[sqlite3.Row]:
    query = "SELECT * FROM sittings WHERE person_id = ? ORDER BY position"
    return db.execute(query, (person,)).fetchall()


def turns(db: Database, sitting: int) -> list[sqlite3.Row]:
    """`previous` is when their last turn of any kind came, be it to the study or the learner."""
    return db.execute(
        "SELECT turns.*, phase, gained, lost, (SELECT at FROM turns AS earlier"
        "  WHERE earlier.chat_id = turns.chat_id AND earlier.id < turns.id"
        "  ORDER BY earlier.id DESC LIMIT 1) AS previous"
        " FROM study_turns JOIN turns ON turns.id = turn_id WHERE sitting_id = ? ORDER BY turn_id",
        (sitting,),
    ).fetchall()


def test_queries(db: Database, sitting: int) -> list[sqlite3.Row]:
    query = "SELECT * FROM test_queries WHERE sitting_id = ? ORDER BY id"
    return db.execute(query, (sitting,)).fetchall()


def answers(db: Database, person: int) -> list[sqlite3.Row]:
    return db.execute(
        "SELECT answers.*, arm, position FROM answers"
        " LEFT JOIN sittings ON sittings.id = sitting_id"
        " WHERE answers.person_id = ? ORDER BY answers.id",
        (person,),
    ).fetchall()
