"""Asking for a new model, setting it beside the current one, and promoting or rolling back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sqlite_utils import Database

from bot.config import Config
from bot.errors import TuteeError
from bot.intents import OWN
from bot.store import donations, examples, versions
from bot.store.versions import Version
from nlu.checks import Case, Comparison, fixed_cases

MAX_EXAMPLES, MAX_LABELS = 20_000, 500


def title(version: Version | None) -> str:
    return f"model {version.id}" if version else "the shipped model"


def request(db: Database, config: Config) -> int:
    """Queue a model on all the examples that may train."""
    if busy := versions.unfinished(db):
        raise TuteeError(f"Model {busy[0].id} is still being trained. Wait until it is done.")
    usable = [
        example
        for example in examples.every(db)
        if example.channel is None or donations.is_offered(config, example.channel)
    ]
    if not usable:
        raise TuteeError(
            "There are no examples to train on. Annotate or write some first, in the console."
        )
    labels = {example.intent for example in usable}
    if len(usable) > MAX_EXAMPLES or len(labels) > MAX_LABELS:
        raise TuteeError(
            f"There are {len(usable):,} examples with {len(labels):,} labels, and a model takes at"
            f" most {MAX_EXAMPLES:,} with {MAX_LABELS}. Remove some."
        )
    return versions.add(db, "asked", [example.id for example in usable])


def status(version: Version, current: Version | None, recipe: str) -> str:
    if version.state != "ready":
        return version.state
    if version.recipe != recipe:
        return "outdated"
    return "serving" if current and current.id == version.id else "ready"


def on_fixed(db: Database, version: Version, beside: Version | None) -> Comparison:
    """On the fixed test sentences. None stands for the shipped model."""
    readings, truth = versions.readings(db, version.id), fixed_cases()
    old = versions.readings(db, beside.id)["new"] if beside else readings["shipped"]
    return Comparison.of(truth, _cases(truth, old), _cases(truth, readings["new"]))


def on_examples(db: Database, version: Version) -> Comparison:
    """On what it was trained on, beside the model that served at the time."""
    readings = versions.readings(db, version.id)
    place = {example: at for at, example in enumerate(readings["examples"])}
    kept = [example for example in examples.of_version(db, version.id) if example.id in place]
    truth = [_as_read(as_case(example)) for example in kept]
    old, new = ([readings[key][place[each.id]] for each in kept] for key in ("before", "after"))
    return Comparison.of(truth, _cases(truth, old), _cases(truth, new))


def as_case(example: examples.Example) -> Case:
    return Case(example.text, example.intent, example.names)


def rival(db: Database, version: Version, recipe: str) -> Version | None:
    """What to set it beside: the model that serves, or the shipped one if it does itself."""
    current = versions.serving(db, recipe)
    return None if current is None or current.id == version.id else current


def promote(db: Database, recipe: str, number: int, even_if_worse: bool = False) -> None:
    version, current = versions.get(db, number), versions.serving(db, recipe)
    if version is None:
        raise TuteeError(f"There is no model {number}. `tutee nlu models` lists them.")
    if (state := status(version, current, recipe)) != "ready":
        why = {
            "serving": "is already serving",
            "failed": "could not be trained",
            "outdated": "was built for another version or pipeline of Tutee. Train a new one",
        }
        raise TuteeError(f"Model {number} {why.get(state, 'is still being trained')}.")
    comparison = on_fixed(db, version, current)
    if comparison.is_worse and not even_if_worse:
        raise TuteeError(
            f"Model {number} was not promoted. {shortfall(comparison, current)} To promote it"
            " anyway, tick the box in the console, or pass --even-if-worse."
        )
    versions.promote(db, number)


def shortfall(comparison: Comparison, beside: Version | None) -> str:
    return (
        f"It gets {comparison.after:,} of the test sentences right, and {title(beside)} gets"
        f" {comparison.before:,}."
    )


def roll_back(db: Database, recipe: str) -> Version | None:
    """Undo the last promotion. Returns what serves now."""
    places = [version.promoted for version in versions.every(db) if version.promoted]
    if not places:
        raise TuteeError("The shipped model is serving, so there is nothing to roll back.")
    current = versions.serving(db, recipe)
    versions.demote(db, (current and current.promoted) or max(places))
    return versions.serving(db, recipe)


def _as_read(case: Case) -> Case:
    """A reading lists no names for a label without an action, and no note's text."""
    return case if case.intent in OWN and case.intent != "note" else replace(case, names=None)


def _cases(truth: Sequence[Case], readings: Sequence[Any]) -> list[Case]:
    return [Case(case.text, *reading) for case, reading in zip(truth, readings, strict=True)]
