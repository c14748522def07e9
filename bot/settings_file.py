"""Reading the operator's settings file. Only a command that is given one waits for pydantic."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseConfig, BaseModel, Field, create_model

from bot.yaml_files import Document, Mistake

_PORT = 2**16 - 1
_MOST = {"port": _PORT, "public_port": _PORT}


class _Finite(BaseConfig):
    allow_inf_nan = False


def read_settings(
    file: Path, rasa: Mapping[str, Any], ours: Mapping[str, Any], types: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The defaults, Rasa's and ours, with the file's values in their place."""
    fields: dict[str, Any] = {
        key: (types[key], _field(key, types[key], default)) for key, default in ours.items()
    }
    tutee = create_model("Tutee", __config__=_Finite, **fields)
    fields = {"tutee": (tutee, tutee())} | {key: (Any, default) for key, default in rasa.items()}
    document = Document(file)
    read = document.parse(create_model("Settings", **fields))
    settings = read.dict()
    document.refuse_mistakes([*_left_empty(document, read.tutee), *_nameless(settings)])
    return {key: settings[key] for key in rasa}, settings["tutee"]


def _field(key: str, kind: Any, default: Any) -> Any:
    is_number = kind in (int, float, int | None, float | None)
    return Field(default, ge=0, le=_MOST.get(key)) if is_number else default


def _left_empty(document: Document, ours: BaseModel) -> Iterator[Mistake]:
    """An empty `log_days:` may be meant as "for ever", so it must not pass for the default."""
    for key, field in ours.__fields__.items():
        if ("tutee", key) in document.empty and not field.allow_none:
            text = f"It needs a value. Without this line it is {str(field.default).lower()}."
            yield Mistake(("tutee", key), text)


def _nameless(settings: Mapping[str, Any]) -> Iterator[Mistake]:
    for key in ("pipeline", "policies"):
        steps = settings[key] or []
        if not isinstance(steps, list) or not all(
            isinstance(step, dict) and isinstance(step.get("name"), str) for step in steps
        ):
            hint = " The asking policy is `policy`, under `tutee:`." if key == "policies" else ""
            yield Mistake((key,), f"Rasa expects a list whose items each start `- name:`.{hint}")
