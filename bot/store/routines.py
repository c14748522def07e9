"""A knowledge's routines. They change through events, so undo and a group's rules cover them."""

import json
from collections.abc import Iterable

from sqlite_utils import Database

from bot.store.events import Edit
from nlu.routines import Routine, from_json

MAX_ROUTINES = 100


def ids(db: Database, knowledge: int) -> dict[str, int]:
    """By name. A routine that is replaced gets a new one."""
    query = "SELECT name, id FROM routines WHERE knowledge_id = ? ORDER BY name"
    return dict(map(tuple, db.execute(query, (knowledge,))))


def read(db: Database, knowledge: int, triggered: bool = False) -> dict[str, Routine]:
    """By name: all of them, or only those that have a trigger."""
    rows = db.execute(
        "SELECT name, tree FROM routines WHERE knowledge_id = ?"
        " AND (NOT ? OR tree ->> 'trigger' IS NOT NULL) ORDER BY name",
        (knowledge, triggered),
    )
    return {name: from_json(json.loads(tree)) for name, tree in rows}


def add(edit: Edit, routine: Routine) -> None:
    tree = json.dumps(routine.to_json(), ensure_ascii=False)
    edit.insert("routines", knowledge_id=edit.ids.knowledge, name=routine.name, tree=tree)


def others_taught(db: Database, person: int, routines: Iterable[int]) -> bool:
    query = "SELECT 1 FROM routines WHERE id = ? AND person_id != ?"
    return any(db.execute(query, (routine, person)).fetchone() for routine in routines)
