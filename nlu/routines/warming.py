"""Compiling the patterns takes about a second, which a caller may want to spend elsewhere."""

from functools import cache

from nlu.routines.edits import edit
from nlu.routines.parser import build

# Between them they reach nearly every pattern, in the form in which it is used.
_SAMPLES = (
    "drill means quiz me three times and then tell me my score",
    "to lock up shut the gate, if it is a weed say hi otherwise bolt the door while humming",
    "whenever you see my fern remind me to water it",
    "for each thing you know show it, then press the button to print a page",
    "ask for a photo, repeat that until it is done. thanks, call it sorting",
)


@cache
def warm_up() -> None:
    for sample in _SAMPLES:
        edit(build(sample, []), "no edit")


def is_warm() -> bool:
    return bool(warm_up.cache_info().currsize)
