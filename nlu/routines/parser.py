"""From a tagged message to its routine: the step that Weigelt et al. (2020) leave for later."""

from collections.abc import Iterable, Sequence

from nlu.routines.declaration import Message
from nlu.routines.skills import Known
from nlu.routines.steps import read_steps
from nlu.routines.tree import Routine


def build(
    text: str,
    tags: Sequence[str],
    known_routines: Iterable[str] = (),
    known_things: Iterable[str] = (),
) -> Routine:
    """Read any text, given DECL, SPEC or MISC for each of `text.split()`.

    The result may be empty or past a limit, which is for `check` to say.
    """
    message = Message(text, tags)
    name = message.take_name()
    trigger = message.take_trigger(named=name is not None)
    if not name and not trigger:
        name = message.take_implied_name()
    steps = read_steps(message.specification(), Known.of(known_routines, known_things))
    return Routine(name, trigger, steps)
