"""What was said, and what the dialogue remembers from one turn to the next."""

import time
from dataclasses import asdict, dataclass, field
from typing import Any

from nlu import Reading

NOTHING = "nothing"


@dataclass(frozen=True)
class Utterance:
    """One thing that a person said. A message may hold several, and a button holds one."""

    reading: Reading
    #: The photos that came with it, or that it replied to.
    photos: tuple[int, ...] = ()
    #: What a button or an earlier action has already settled, such as `concept`.
    data: dict[str, Any] = field(default_factory=dict)

    @property
    def concepts(self) -> list[int]:
        return [self.data[key] for key in ("concept", "other") if key in self.data]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Utterance":
        return cls(Reading.from_json(data["reading"]), tuple(data["photos"]), data["data"])


@dataclass(frozen=True)
class Choice:
    """A button to offer: the response that words it, and what pressing it says."""

    label: str
    says: Utterance
    values: dict[str, Any] = field(default_factory=dict)


@dataclass
class Question:
    """What the person's next words may be an answer to."""

    #: The value of Rasa's `expecting` slot.
    kind: str
    photos: list[int] = field(default_factory=list)
    #: For each photo, the concept that Tutee put forward.
    concepts: list[int] = field(default_factory=list)
    data: dict[str, Any] = field(default_factory=dict)
    #: The reply that asked it, for asking again.
    reply: dict[str, Any] | None = None
    #: What `Turn.snapshot` saw then. If that has changed, the question no longer stands.
    snapshot: list[Any] = field(default_factory=list)
    turn: int = 0
    at: float = field(default_factory=time.time)


@dataclass
class Frame:
    """A running activity."""

    kind: str
    #: A dataclass of the activity's own.
    state: Any
    question: Question | None = None

    @property
    def expecting(self) -> str:
        return self.question.kind if self.question else NOTHING
