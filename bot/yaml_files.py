"""From YAML as people type it to a pydantic model, with the line of every mistake.

The model says what each value is, not YAML, which would take `No` for false and `007` for 7.
A wrong value is noted and left blank, so that one reading finds every mistake.
"""

import difflib
import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar, get_args, get_origin

import yaml
from pydantic import BaseModel
from pydantic.error_wrappers import get_exc_type
from pydantic.fields import SHAPE_LIST, ModelField

from bot.errors import TuteeError
from bot.files import read_start

MAX_BYTES = 500_000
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


def _compose(path: Path) -> yaml.Node | None:
    source = read_start(path, MAX_BYTES)
    if len(source) > MAX_BYTES:
        raise TuteeError(f"{path} is too large. It can have at most {MAX_BYTES:,} bytes.")
    try:
        return yaml.compose(source, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line, advice = _explain(error)
        raise TuteeError(f"{path}, line {line}: {advice}") from error
    except yaml.reader.ReaderError as error:
        raise TuteeError(
            f"{path} is not plain text in UTF-8 (see character {error.position + 1})."
            " Save it again from a text editor, with UTF-8 as the encoding."
        ) from error
    except (RecursionError, ValueError, OverflowError) as error:
        raise TuteeError(f"{path} cannot be read as YAML: {error}.") from error


def _explain(error: yaml.MarkedYAMLError) -> tuple[int, str]:
    """The line to mend in text that is not YAML, and how."""
    # An open quote or bracket is noticed long after the line that needs mending.
    opened = re.search("quoted|flow|simple key", error.context or "")
    mark = error.context_mark if opened else error.problem_mark
    line, text = (mark.line + 1, mark.buffer or "") if mark else (1, "")
    problem = error.problem or ""
    if "'\\t'" in problem:
        return line, "There is a tab here. Use spaces instead."
    if "'`'" in problem and "```" in text:
        return line, "Remove the lines that start with ```, which came with the copied text."
    if odd := re.search(r"(?m)^ *(\w+:)?\xa0", text):
        line = text.count("\n", 0, odd.end()) + 1
        return line, "There is a no-break space here, as copied text may have. Type it again."
    if "quoted scalar" in (error.context or ""):
        return line, f"A text in quotes is not closed, or holds a backslash ({problem})."
    return line, (
        f"This cannot be read ({problem}). Check that the line is indented like its neighbours."
        f" If a text holds a colon or starts with a sign, {_QUOTE}."
    )


class Document:
    """One file. What `parse` gives can be trusted only once `refuse_mistakes` has passed."""

    def __init__(self, path: Path) -> None:
        self._path, self._root = path, _compose(path)
        self._mistakes: list[Mistake] = []
        #: The line of each key and list item that the document has.
        self._lines: dict[Place, int] = {}
        #: The keys that stand in it with no value.
        self.empty: set[Place] = set()

    def parse(self, model: type[Model]) -> Model:
        if self._root is None and not any(field.required for field in model.__fields__.values()):
            return model.construct()
        return self._model(model, self._root, ())

    def refuse_mistakes(self, more: Iterable[Mistake] = ()) -> None:
        """Raise a TuteeError that names each, if there is any. `more` are the caller's finds."""
        # A blank stands in for each wrong value, and what follows from that is no new mistake.
        blanks = {mistake.place for mistake in self._mistakes}
        mistakes = self._mistakes + [
            mistake
            for mistake in more
            if not any(mistake.place[: len(blank)] == blank for blank in blanks)
        ]
        lines = [
            f"{self._path}, line {self._line(place)}: {f'{spell(place)}: ' if place else ''}{text}"
            for place, text in sorted(mistakes, key=lambda mistake: self._line(mistake.place))
        ]
        if lines:
            heading = [f"The file has {len(lines)} mistakes."] if len(lines) > 1 else []
            raise TuteeError("\n".join(heading + lines))

    def _line(self, place: Place) -> int:
        """For something missing, the line of what should hold it."""
        return self._lines.get(place) or (self._line(place[:-1]) if place else 1)

    def _note(self, place: Place, text: str) -> None:
        self._mistakes.append(Mistake(place, text))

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
            elif name in given:
                self.empty.add(here)
        return model.construct(**values)

    def _keys(
        self, node: yaml.MappingNode, known: Mapping[str, ModelField], place: Place
    ) -> dict[str, yaml.Node]:
        given: dict[str, yaml.Node] = {}
        pairs = [(_key(key), key.start_mark.line + 1, value) for key, value in node.value]
        for name, line, value in pairs:
            here = (*place, name)
            if name in given:
                again = (*place, f"{name} (again)")
                self._lines[again] = line
                self._note(again, f"It is already set on line {self._lines[here]}.")
                continue
            if name not in known:
                self._lines[here] = line
                if part := _part_with(name, known):
                    self._note(here, f"It belongs under `{part}:`, indented.")
                    continue
                self._note(here, f"There is no such key here. {suggest(name, known)}")
                # Reading it as what was meant spares a second complaint that the key is missing.
                name = _closest(name, known)
                if not name or any(name == other for other, _, _ in pairs):
                    continue
                here = (*place, name)
            given[name], self._lines[here] = value, line
        return given

    def _value(self, field: ModelField, node: yaml.Node, place: Place) -> Any:
        if field.type_ is Any:
            return self._as_yaml_reads_it(node, place)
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

    def _as_yaml_reads_it(self, node: yaml.Node, place: Place) -> Any:
        try:
            return yaml.constructor.SafeConstructor().construct_document(node)
        except (yaml.YAMLError, ValueError) as error:
            self._note(place, f"This cannot be read ({getattr(error, 'problem', error)}).")
            return None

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
            self._lines[here] = item.start_mark.line + 1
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


def _part_with(key: str, fields: Mapping[str, ModelField]) -> str | None:
    """The one part, a level down, that has this key."""
    parts = [
        name
        for name, field in fields.items()
        if field.shape != SHAPE_LIST and _is_model(field) and key in field.type_.__fields__
    ]
    return parts[0] if len(parts) == 1 else None


def _key(node: yaml.Node) -> str:
    text = node.value if isinstance(node, yaml.ScalarNode) else "?"
    return re.sub("[ -]", "_", text.strip().lower())


def _is_model(field: ModelField) -> bool:
    return isinstance(field.type_, type) and issubclass(field.type_, BaseModel)


def _is_empty(node: yaml.Node, field: ModelField) -> bool:
    """Nothing, or a word for nothing where it could not be meant as text."""
    if not isinstance(node, yaml.ScalarNode) or field.type_ is Any:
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
