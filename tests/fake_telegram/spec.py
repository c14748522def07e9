"""Names, types and required fields, from a machine-readable copy of the Bot API manual.

The file is `api.json` of github.com/PaulSonOfLars/telegram-bot-api-spec. It is kept beside the
repository. Without it only the hand-written rules in `methods.py` apply.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

from tests.fake_telegram.faults import Json, Violation, require

FILE = Path(__file__).resolve().parents[3] / "shared" / "data" / "telegram" / "bot-api.json"

_PLAIN: dict[str, tuple[type, ...]] = {
    "Integer": (int,),
    "Float": (int, float),
    "Boolean": (bool,),
    "String": (str,),
    "InputFile": (bytes,),
}


@cache
def _spec() -> Json | None:
    return json.loads(FILE.read_bytes()) if FILE.exists() else None


def check_request(method: str, parameters: Json) -> None:
    if spec := _spec():
        _check_fields(spec, spec["methods"][method], parameters, method)


def check_object(kind: str, value: Json) -> None:
    """For what the fake itself sends, so that it cannot drift from Telegram either."""
    if spec := _spec():
        _check(spec, [kind], value, kind)


def _check_fields(spec: Json, owner: Json, given: Json, place: str) -> None:
    fields = {field["name"]: field for field in owner.get("fields", ())}
    for name, value in given.items():
        require(name in fields, f"{place} has no field {name}")
        _check(spec, fields[name]["types"], value, f"{place}.{name}")
    for name, field in fields.items():
        require(name in given or not field["required"], f"{place}.{name} is required")


def _check(spec: Json, kinds: list[str], value: Any, place: str) -> None:
    reasons = []
    for kind in kinds:
        try:
            return _check_one(spec, kind, value, place)
        except Violation as violation:
            reasons.append(violation.description.removeprefix("Bad Request: "))
    raise Violation(400, "; or ".join(reasons))


def _check_one(spec: Json, kind: str, value: Any, place: str) -> None:
    wrong = f"{place} must be {kind}"
    if kind in _PLAIN:
        require(type(value) in _PLAIN[kind], wrong)
    elif kind.startswith("Array of "):
        require(isinstance(value, list), wrong)
        for item in value:
            _check_one(spec, kind.removeprefix("Array of "), item, f"{place}[]")
    elif subtypes := spec["types"][kind].get("subtypes"):
        _check(spec, subtypes, value, place)
    else:
        require(isinstance(value, dict), wrong)
        _check_fields(spec, spec["types"][kind], value, place)
