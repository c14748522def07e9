"""A routine as a typed tree, and its JSON. The words in it are only ever data."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, get_args

MOST_STEPS = 60
MOST_REPEATS = 50
MOST_DEPTH = 6
MOST_RUN = 500
LONGEST_NAME = 80
LONGEST_TEXT = 500


class RoutineError(ValueError):
    """A routine, or a change to one, is refused. The message says why, in words for the teacher."""


@dataclass(frozen=True)
class Say:
    do: ClassVar[str] = "say"
    text: str


@dataclass(frozen=True)
class Show:
    do: ClassVar[str] = "show"
    #: None is the current thing of a loop, or the one just recognised.
    thing: str | None = None


@dataclass(frozen=True)
class Identify:
    do: ClassVar[str] = "identify"


@dataclass(frozen=True)
class ListThings:
    do: ClassVar[str] = "list"


@dataclass(frozen=True)
class Progress:
    do: ClassVar[str] = "progress"


@dataclass(frozen=True)
class AskPhoto:
    do: ClassVar[str] = "ask_photo"


@dataclass(frozen=True)
class Quiz:
    """One question."""

    do: ClassVar[str] = "quiz"
    subject: str | None = None


@dataclass(frozen=True)
class Lesson:
    do: ClassVar[str] = "lesson"
    subject: str | None = None


@dataclass(frozen=True)
class Call:
    do: ClassVar[str] = "call"
    routine: str


@dataclass(frozen=True)
class Manual:
    """Something that Tutee cannot do, kept for the person."""

    do: ClassVar[str] = "manual"
    text: str


@dataclass(frozen=True)
class IfSeen:
    """A condition on what the photo shows."""

    do: ClassVar[str] = "if"
    thing: str
    negated: bool = False
    then: "Steps" = ()
    otherwise: "Steps" = ()


@dataclass(frozen=True)
class IfAsked:
    """A condition that only the person can tell."""

    do: ClassVar[str] = "if"
    ask: str
    then: "Steps" = ()
    otherwise: "Steps" = ()


@dataclass(frozen=True)
class Repeat:
    do: ClassVar[str] = "repeat"
    times: int
    steps: "Steps"


@dataclass(frozen=True)
class Until:
    do: ClassVar[str] = "until"
    ask: str
    steps: "Steps"


@dataclass(frozen=True)
class Each:
    """For each thing that Tutee knows, or each of a kind."""

    do: ClassVar[str] = "each"
    kind: str | None
    steps: "Steps"


@dataclass(frozen=True)
class Together:
    do: ClassVar[str] = "together"
    branches: "tuple[Steps, ...]"


Skill = Say | Show | Identify | ListThings | Progress | AskPhoto | Quiz | Lesson
Step = Skill | Call | Manual | IfSeen | IfAsked | Repeat | Until | Each | Together
Steps = tuple[Step, ...]


@dataclass(frozen=True)
class Routine:
    name: str | None = None
    #: The thing whose recognition starts it.
    trigger: str | None = None
    steps: Steps = ()

    def to_json(self) -> dict[str, Any]:
        return to_json(self)


def blocks(step: Step) -> tuple[Steps, ...]:
    """The lists of steps that lie directly within `step`."""
    if isinstance(step, IfSeen | IfAsked):
        return (step.then, step.otherwise)
    if isinstance(step, Repeat | Until | Each):
        return (step.steps,)
    return step.branches if isinstance(step, Together) else ()


def with_blocks(step: Step, inner: tuple[Steps, ...]) -> Step:
    if isinstance(step, IfSeen | IfAsked):
        return replace(step, then=inner[0], otherwise=inner[1])
    if isinstance(step, Repeat | Until | Each):
        return replace(step, steps=inner[0])
    return Together(inner) if isinstance(step, Together) else step


def walk(steps: Steps) -> Iterator[Step]:
    """Every step, each before those within it."""
    for step in steps:
        yield step
        for block in blocks(step):
            yield from walk(block)


_KINDS: tuple[Any, ...] = get_args(Step)
# JSON's keys, where Python keeps the word for itself.
_KEYS = {(IfSeen, "thing"): "is", (IfSeen, "otherwise"): "else", (IfAsked, "otherwise"): "else"}


def _keys(kind: Any) -> dict[str, str]:
    return {_KEYS.get((kind, field.name), field.name): field.name for field in fields(kind)}


def to_json(value: Any) -> Any:
    """A routine, a step or a tuple of steps, as plain dicts and lists."""
    if isinstance(value, tuple):
        return [to_json(item) for item in value]
    if type(value) not in (Routine, *_KINDS):
        return value
    data = {key: to_json(getattr(value, name)) for key, name in _keys(type(value)).items()}
    return data if isinstance(value, Routine) else {"do": value.do, **data}


def from_json(data: object) -> Routine:
    """Read a routine that may come from anywhere: all but the exact shape is refused."""
    if not isinstance(data, dict) or set(data) != set(_keys(Routine)):
        raise RoutineError("A routine must have a name, a trigger and steps, and nothing else.")
    return Routine(
        _text(data["name"], "name", LONGEST_NAME) if data["name"] is not None else None,
        _text(data["trigger"], "trigger", LONGEST_NAME) if data["trigger"] is not None else None,
        _Reader().steps(data["steps"], 1),
    )


def _text(value: object, key: str, longest: int) -> str:
    if not isinstance(value, str) or not value.strip():
        raise RoutineError(f"A routine's “{key}” must be some text.")
    if len(value) > longest:
        raise RoutineError(f"A routine's “{key}” can have at most {longest} characters.")
    if not all(map(is_plain, value)):
        raise RoutineError(f"A routine's “{key}” must be one line of plain text.")
    return value


def is_plain(character: str) -> bool:
    return unicodedata.category(character) not in ("Cc", "Cs", "Zl", "Zp")


class _Reader:
    """Counts as it reads, so that a huge or deep file is refused before it is walked."""

    def __init__(self) -> None:
        self._count = 0

    def steps(self, data: object, depth: int) -> Steps:
        if not isinstance(data, list):
            raise RoutineError("A routine's steps must be a list.")
        return tuple(self._step(item, depth) for item in data)

    def _step(self, data: object, depth: int) -> Step:
        self._count += 1
        if self._count > MOST_STEPS:
            raise RoutineError(f"A routine can have at most {MOST_STEPS} steps.")
        if depth > MOST_DEPTH:
            raise RoutineError(f"Steps can be nested at most {MOST_DEPTH} deep.")
        for kind in _KINDS:
            keys = _keys(kind)
            if isinstance(data, dict) and data.get("do") == kind.do and set(data) == {"do", *keys}:
                return kind(**{n: self._field(kind, k, data[k], depth) for k, n in keys.items()})
        raise RoutineError("A routine has a step of a kind or shape that I don't know.")

    def _field(self, kind: Any, key: str, value: object, depth: int) -> object:
        if key in ("steps", "then", "else"):
            return self.steps(value, depth + 1)
        if key == "branches":
            if not isinstance(value, list) or not 2 <= len(value) <= MOST_STEPS:
                raise RoutineError("Steps at the same time need a list of two or more branches.")
            return tuple(self.steps(branch, depth + 1) for branch in value)
        if key == "times":
            if type(value) is not int or not 1 <= value <= MOST_REPEATS:
                raise RoutineError(f"A step can be repeated from 1 to {MOST_REPEATS} times.")
            return value
        if key == "negated":
            if not isinstance(value, bool):
                raise RoutineError("A condition's “negated” must be true or false.")
            return value
        if value is None and kind in (Show, Quiz, Lesson, Each):
            return None
        return _text(value, key, LONGEST_TEXT if key in ("text", "ask") else LONGEST_NAME)
