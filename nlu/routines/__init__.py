"""Routines taught in words: their tree, and reading, showing, changing and finding one.

build(text, tags, known_routines, known_things) -> Routine
edit(routine, words, known_routines, known_things) -> Routine, or None if the words are no edit
match(text, names) -> Match(name, sure) or None
`edit`, `check` and `from_json` raise RoutineError, whose message is for the teacher.
"""

from nlu.routines.edits import edit
from nlu.routines.finding import SURE, Match, match
from nlu.routines.limits import calls, check
from nlu.routines.outlines import describe, outline
from nlu.routines.parser import build
from nlu.routines.python import to_python
from nlu.routines.tree import Routine, RoutineError, from_json, to_json

__all__ = [
    "SURE",
    "Match",
    "Routine",
    "RoutineError",
    "build",
    "calls",
    "check",
    "describe",
    "edit",
    "from_json",
    "match",
    "outline",
    "to_json",
    "to_python",
]
