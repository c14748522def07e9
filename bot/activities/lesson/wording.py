"""Small pieces of speech that the parts of a lesson share."""

from collections.abc import Sequence
from typing import Any

from bot.dialogue import Utterance
from nlu import Reading


def request(form: str = "", **data: Any) -> Utterance:
    """What a button says, or an activity that wants a lesson. `choosing.Request` has the data."""
    return Utterance(Reading("lesson", form=form), data=data)


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
