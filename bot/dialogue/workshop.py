"""Slow work that only an action can know is needed, done away from the thread that decides."""

from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

T = TypeVar("T")


class WorkNeeded(Exception):
    """Rolls the turn back. The engine does the job, and runs the turn again."""

    def __init__(self, key: Hashable, job: Callable[[], Awaitable[Any]]) -> None:
        super().__init__()
        self.key, self.job = key, job


@dataclass
class Workshop:
    """One message's."""

    #: What the engine lends to actions: the lessons' library, and copying a shared knowledge.
    tools: dict[str, Any] = field(default_factory=dict)
    done: dict[Hashable, Any] = field(default_factory=dict)

    def result(self, key: Hashable, job: Callable[[], Awaitable[T]]) -> T:
        """The job's result. A turn that is run again must ask by the same key."""
        if key not in self.done:
            raise WorkNeeded(key, job)
        return self.done[key]
