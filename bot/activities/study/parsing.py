"""From YAML as people type it to a pydantic model, with the line of every mistake.

The model says what each value is, not YAML, which would take `No` for false and `007` for 7.
A wrong value is noted and left blank, so that one reading finds every mistake.
"""

import difflib
import re
from collections.abc import Collection
from typing import Any, Literal, NamedTuple, TypeVar, get_args, get_origin

import yaml
from pydantic import BaseModel
from pydantic.error_wrappers import get_exc_type
from pydantic.fields import SHAPE_LIST, ModelField

MAX_ITEMS = 200

#: The keys and list positions that lead to a value.
Place = tuple[str | int, ...]
Model = TypeVar("Model", bound=BaseModel)

_QUOTE = 'put "double quotes" around the whole text'
_COMPLAINTS = {
    "type_error.integer": "Expected a whole number in plain digits, not {value!r}.",
    "type_error.float": "Expected a number such as 20 or 0.5, not {value!r}.",
    "type_error.bool": "Expected yes or no, not {value!r}.",
    "value_error.number.not_finite_number": "Expected a number, not {value!r}.",
    "value_error.number.not_ge": "It must be at least {limit_value}, not {value}.",
    "value_error.number.not_gt": "It must be above {limit_value}, not {value}.",
    "value_error.number.not_le": "It can be at most {limit_value}, not {value}.",
    "value_error.any_str.max_length": "It can have at most {limit_value} characters.",
}


class Mistake(NamedTuple):
    place: Place
    text: str


def suggest(word: str, known: Collection[str]) -> str:
    """A sentence that helps someone who typed `word` for one of `known`."""
    close = _closest(word, known)
    return f"Did you mean {close}?" if close else f"Choose from: {', '.join(known)}."


def spell(place: Place) -> str:
    """Such as `arms[2].policy`. Lists count from 1."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in place)
    return "".join(parts).removeprefix(".")


def explain(error: yaml.MarkedYAMLError) -> str:
    """What to do about text that is not YAML."""
    problem = error.problem or ""
    if "'\\t'" in problem:
        return "There is a tab here. Use spaces instead."
    mark = error.problem_mark
    if mark and mark.buffer and (odd := re.search(r"(?m)^ *(\w+:)?\xa0", mark.buffer)):
        line = mark.buffer.count("\n", 0, odd.end()) + 1
        return f"Line {line} has a no-break space, as copied text may. Type that space again."
    if "quoted scalar" in (error.context or ""):
        return f"A text in quotes is not closed, or holds a backslash ({problem})."
    return (
        f"This cannot be read ({problem}). Check that the line is indented like its neighbours."
        f" If a text holds a colon or starts with a sign, {_QUOTE}."
    )


class Parser:
    """Reads one document. Afterwards `mistakes` says whether the model can be trusted."""

    def __init__(self, source: bytes) -> None:
        self.mistakes: list[Mistake] = []
        #: Where a blank stands in for a wrong or missing value.
        self.blanks: set[Place] = set()
        #: The line of each key and list item that the document has.
        self.lines: dict[Place, int] = {}
        self._root = yaml.compose(source, yaml.SafeLoader)

    def parse(self, model: type[Model]) -> Model:
        return self._model(model, self._root, ())

    def line(self, place: Place) -> int:
        """For something missing, the line of what should hold it."""
        return self.lines.get(place) or (self.line(place[:-1]) if place else 1)

    def _note(self, place: Place, text: str) -> None:
        self.mistakes.append(Mistake(place, text))
        self.blanks.add(place)

    def _model(self, model: type[Model], node: yaml.Node | None, place: Place) -> Model:
        fields = model.__fields__
        if not isinstance(node, yaml.MappingNode):
            example = next(iter(fields))
            self._note(place, f"Expected lines of `key: value`, such as `{example}: ...`.")
            return _blank_model(model)
        given = self._keys(node, fields, place)
        values = {}
        for name, field in fields.items():
            here = (*place, name)
            if name in given and not _is_empty(given[name], field):
                values[name] = self._value(field, given[name], here)
            elif field.required:
                self._note(here, "It needs a value." if name in given else "It is missing.")
                values[name] = _blank(field)
        return model.construct(**values)

    def _keys(
        self, node: yaml.MappingNode, known: Collection[str], place: Place
    ) -> dict[str, yaml.Node]:
        given: dict[str, yaml.Node] = {}
        pairs = [(_key(key), key.start_mark.line + 1, value) for key, value in node.value]
        for name, line, value in pairs:
            here = (*place, name)
            if name in given:
                again = (*place, f"{name} (again)")
                self.lines[again] = line
                self._note(again, f"It is already set on line {self.lines[here]}.")
                continue
            if name not in known:
                self.lines[here] = line
                self._note(here, f"There is no such key here. {suggest(name, known)}")
                # Reading it as what was meant spares a second complaint that the key is missing.
                name = _closest(name, known)
                if not name or any(name == other for other, _, _ in pairs):
                    continue
                here = (*place, name)
            given[name], self.lines[here] = value, line
        return given

    def _value(self, field: ModelField, node: yaml.Node, place: Place) -> Any:
        if field.shape == SHAPE_LIST:
            return self._list(field, node, place)
        if _is_model(field):
            return self._model(field.type_, node, place)
        if not isinstance(node, yaml.ScalarNode):
            self._note(place, f"Expected one value. If it holds a colon or brackets, {_QUOTE}.")
            return _blank(field)
        if _is_cut_short(node):
            self._note(place, f"A # starts a comment. If it belongs to the text, {_QUOTE}.")
        text = node.value.strip()
        if node.style == ">":
            # YAML folds an empty line into a bare line break. Its writer meant a new paragraph.
            text = re.sub(r"(?<!\n)\n(?![\n ])", "\n\n", text)
        if re.search("[\0\ud800-\udfff]", text):
            self._note(place, "It holds a backslash code that is no character. Type the character.")
            return _blank(field)
        if get_origin(field.type_) is Literal:
            text, choices = text.lower(), get_args(field.type_)
            if text not in choices:
                self._note(place, f"It cannot be {text!r}. {suggest(text, choices)}")
            return text
        value, problem = field.validate(text, {}, loc="")
        if problem:
            self._note(place, _complaint(problem, text))
            return _blank(field)
        return value

    def _list(self, field: ModelField, node: yaml.Node, place: Place) -> list[Any]:
        if not isinstance(node, yaml.SequenceNode):
            self._note(place, "Expected a list: [one, two], or a line for each that starts `- `.")
            return []
        if len(node.value) > MAX_ITEMS:
            self._note(place, f"A list can have at most {MAX_ITEMS} items.")
            return []
        assert field.sub_fields
        items = []
        for index, item in enumerate(node.value):
            here = (*place, index)
            self.lines[here] = item.start_mark.line + 1
            if item.value == "":
                self._note(here, "This item is empty. Fill it in or remove it.")
                items.append(_blank(field.sub_fields[0]))
            else:
                items.append(self._value(field.sub_fields[0], item, here))
        return items


def _closest(word: str, known: Collection[str]) -> str:
    by_lower = {name.lower(): name for name in known}
    close = difflib.get_close_matches(word.lower()[:100], by_lower, n=1, cutoff=0.7)
    return by_lower[close[0]] if close else ""


def _key(node: yaml.Node) -> str:
    text = node.value if isinstance(node, yaml.ScalarNode) else "?"
    return re.sub("[ -]", "_", text.strip().lower())


def _is_model(field: ModelField) -> bool:
    return isinstance(field.type_, type) and issubclass(field.type_, BaseModel)


def _is_empty(node: yaml.Node, field: ModelField) -> bool:
    """Nothing, or a word for nothing where it could not be meant as text."""
    if not isinstance(node, yaml.ScalarNode):
        return False
    word = node.value.strip().lower()
    if not word or node.tag.endswith(":null"):
        return True
    if field.required:
        return False
    if field.shape == SHAPE_LIST:
        return word in ("none", "free")
    return word == "none" and field.allow_none and _is_number(field)


def _is_cut_short(node: yaml.ScalarNode) -> bool:
    """Whether this is the `Photo` of `Photo #3`. A real comment hardly starts with a digit."""
    buffer, end = node.end_mark.buffer, node.end_mark.pointer or 0
    return node.style is None and bool(re.match(r" #\d", (buffer or "")[end : end + 3]))


def _is_number(field: ModelField) -> bool:
    return isinstance(field.type_, type) and issubclass(field.type_, int | float)


def _blank(field: ModelField) -> Any:
    if not field.required:
        return field.get_default()
    if field.shape == SHAPE_LIST:
        return []
    if _is_model(field):
        return _blank_model(field.type_)
    return 0 if _is_number(field) else ""


def _blank_model(model: type[Model]) -> Model:
    return model.construct(**{name: _blank(field) for name, field in model.__fields__.items()})


def _complaint(problem: Any, text: str) -> str:
    error = problem.exc
    wording = _COMPLAINTS.get(get_exc_type(type(error)))
    if wording is None:
        return f"It cannot be {text[:60]!r}: {error}."
    return wording.format(value=text[:60], **vars(error))
