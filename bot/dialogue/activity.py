"""What an activity gives the dialogue: a domain, rules, actions, and the state of its frame."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from nlu.runtime import tame_rasa

tame_rasa()

from rasa_sdk import Action  # noqa: E402

if TYPE_CHECKING:
    from bot.dialogue.turn import Turn

Step = Callable[["Turn"], None]

#: Rasa hands an action only JSON, so the turn travels beside the call.
current_turn: ContextVar["Turn"] = ContextVar("turn")


class TurnAction(Action):
    """A Rasa custom action that does its work through the current `Turn`."""

    def __init__(self, step: Step) -> None:
        self._step = step

    def name(self) -> str:
        return f"action_{self._step.__name__}"

    def run(self, dispatcher: Any, tracker: Any, domain: Any) -> list[dict[str, Any]]:
        self._step(current_turn.get())
        return []


def action(step: Step) -> TurnAction:
    """Make `step` the custom action named after it."""
    return TurnAction(step)


class Host(Protocol):
    """An activity's hold on one message, whichever of the activities above it gets that message."""

    def screen(self) -> None:
        """Before each utterance is acted on. It may replace `turn.said`."""

    def observe(self) -> None:
        """After each."""

    def finish(self) -> None:
        """Last of all. Only here may it stop the activities above it."""


def _nothing(turn: "Turn") -> None:
    pass


@dataclass(frozen=True)
class Activity:
    kind: str
    #: Holds `domain.yml` and `rules.yml`.
    folder: Path
    actions: Sequence[TurnAction]
    #: A dataclass whose fields all have defaults and survive JSON.
    state: type
    #: Run before the first of a message's utterances, and after the last if it is still on top.
    #: A message that may interrupt it is passed to the one below by `Turn.finish` in `begin`.
    begin: Step = _nothing
    end: Step = _nothing
    #: Given the result of the activity above it, when that finishes.
    resume: Callable[["Turn", Any], None] = lambda turn, result: None
    #: Called first of all, wherever it is in the stack. It may set the policy and permissions.
    host: Callable[["Turn"], Host] | None = None
    #: These two run whether or not it is in the stack: before the activity on top sees a message,
    #: and each time that all has been acted on. What the second queues is acted on in turn.
    overhear: Step = _nothing
    react: Step = _nothing
    #: Chats of this channel begin with it, and are made by it alone.
    channel: str | None = None
