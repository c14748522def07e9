"""What can be wrong with a design whose values are each of the right kind."""

import math
import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from typing import get_args

from bot.activities.study.design import MAX_LABEL, Design, Moment, Part, Question
from bot.activities.study.measures import MEASURES, NEED_A_GALLERY
from bot.config import is_policy_file
from bot.yaml_files import Mistake, Place, suggest
from learner import PRESETS
from policies import POLICIES
from policies.teaching import STRATEGIES

MAX_ARMS = 12
MAX_OPTIONS = 30
LESSON_CLASSES = range(3, 6)

#: The keys that only one kind of study takes, by the part of the file that holds them.
_KEYS_OF: dict[str, dict[str, tuple[str, ...]]] = {
    "teaching": {
        "": ("learner_names", "allow"),
        "arms": ("policy", "threshold"),
        "learning": ("classes", "budget"),
        "testing": ("label", "confirmation", "demonstration"),
    },
    "lesson": {"": (), "arms": ("strategy",), "learning": ("photos",), "testing": ("photos",)},
}

#: The keys that only some types of question take.
_TYPES_OF = {
    "options": ("choice", "learner"),
    "points": ("likert",),
    "low": ("likert",),
    "high": ("likert",),
    "min": ("number",),
    "max": ("number",),
    "expect": ("choice", "likert", "number", "text"),
}


def find_mistakes(design: Design) -> Iterator[Mistake]:
    """Those that show in the design alone. `checking` and `learned` find those that need files."""
    yield from _name(("name",), design.name)
    own = (_lessons,) if design.is_lesson else (_learner_names, _phases)
    # With a misspelt kind, which is noted already, there is no telling which keys belong.
    of_its_kind = (_strays, _arms, *own, _outcome) if design.kind in _KEYS_OF else ()
    for find in (*of_its_kind, _questionnaires, _recruiting):
        yield from find(design)


def _strays(design: Design) -> Iterator[Mistake]:
    other = "teaching" if design.is_lesson else "lesson"
    parts: dict[Place, Part] = {(): design, ("learning",): design.learning}
    parts[("testing",)] = design.testing
    parts.update({("arms", index): arm for index, arm in enumerate(design.arms)})
    for place, part in parts.items():
        for key in _KEYS_OF[other][str(place[0]) if place else ""]:
            if getattr(part, key) != part.__fields__[key].default:
                text = f"This is only for `kind: {other}`, and this is a {design.kind} study."
                yield Mistake((*place, key), text)


def _arms(design: Design) -> Iterator[Mistake]:
    if not 1 <= len(design.arms) <= MAX_ARMS:
        yield Mistake(("arms",), f"A study has from 1 to {MAX_ARMS} arms.")
    yield from _repeats([(("arms", n, "name"), arm.name) for n, arm in enumerate(design.arms)])
    for index, arm in enumerate(design.arms):
        place = ("arms", index)
        yield from _name((*place, "name"), arm.name)
        key, known = ("strategy", STRATEGIES) if design.is_lesson else ("policy", POLICIES)
        if not getattr(arm, key):
            yield Mistake((*place, key), f"It is missing. Choose from: {', '.join(known)}.")
        elif design.is_lesson or not is_policy_file(arm.policy):
            yield from _one_of((*place, key), key, getattr(arm, key), known)
        yield from _one_of((*place, "preset"), "preset", arm.preset, PRESETS)
        if arm.threshold is not None and arm.policy in POLICIES and not POLICIES[arm.policy].active:
            text = f"The policy {arm.policy} never asks, so it takes no threshold."
            yield Mistake((*place, "threshold"), text)


def _learner_names(design: Design) -> Iterator[Mistake]:
    met = design.arms_each
    if len(design.learner_names) < met:
        text = f"A participant meets {met} learners, so list that many names."
        yield Mistake(("learner_names",), text)
    yield from _labels(("learner_names",), design.learner_names)


def _phases(design: Design) -> Iterator[Mistake]:
    classes, budget = design.learning.classes, design.learning.budget
    if budget is not None and budget < classes:
        text = f"{budget} photos cannot teach {classes} classes. Raise it to {classes} or more."
        yield Mistake(("learning", "budget"), text)
    if not any(design.checklist.values()):
        yield Mistake(("testing",), "Ask for at least one test query.")
    if design.class_sets and design.own_photos:
        text = "Participants' own photos have no classes to choose from. Write `class_sets: free`."
        yield Mistake(("class_sets",), text)
    for index, names in enumerate(design.class_sets):
        place = ("class_sets", index)
        if len(names) < classes:
            text = f"learning.classes asks for {classes} classes, but this set has {len(names)}."
            yield Mistake(place, text)
        yield from _repeats([((*place, n), name) for n, name in enumerate(names)])


def _lessons(design: Design) -> Iterator[Mistake]:
    if design.own_photos:
        yield Mistake(("gallery",), "A lesson needs a gallery whose classes are known.")
    for phase in ("learning", "testing"):
        if getattr(design, phase).photos is None:
            yield Mistake((phase, "photos"), "It is missing. Say how many photos this phase has.")
    if not design.class_sets:
        yield Mistake(("class_sets",), "List the classes to teach, as in `- [oak, ash, elm]`.")
    elif len(design.class_sets) < design.arms_each:
        text = (
            f"Nobody can learn the same classes twice, so list {design.arms_each} sets, one for"
            " each arm, or write `design: between`."
        )
        yield Mistake(("class_sets",), text)
    places: list[list[tuple[Place, str]]] = []
    for index, names in enumerate(design.class_sets):
        place = ("class_sets", index)
        places.append([((*place, n), name) for n, name in enumerate(names)])
        if len(names) not in LESSON_CLASSES:
            least, most = min(LESSON_CLASSES), max(LESSON_CLASSES)
            yield Mistake(place, f"A lesson has {least} to {most} classes, not {len(names)}.")
        elif (design.testing.photos or 0) % len(names):
            text = f"Each class is tested equally often, so take a multiple of {len(names)}."
            yield Mistake(("testing", "photos"), text)
    for met_together in [list(chain(*places))] if design.arms_each > 1 else places:
        yield from _repeats(met_together)


def _questionnaires(design: Design) -> Iterator[Mistake]:
    ids: list[tuple[Place, str]] = []
    for moment in get_args(Moment):
        for index, question in enumerate(design.questions(moment)):
            place = ("questionnaires", moment, index)
            ids.append(((*place, "id"), question.id))
            yield from _question(place, question)
            if question.id in design.measures:
                text = "The report has a measure of this name. Choose another id."
                yield Mistake((*place, "id"), text)
            if question.type == "learner":
                yield from _comparison(place, question, design)
    yield from _repeats(ids)


def _question(place: Place, question: Question) -> Iterator[Mistake]:
    if not re.fullmatch(r"[^\W\d_][\w-]*", question.id):
        text = "An id is one word of letters, digits, - and _, and starts with a letter."
        yield Mistake((*place, "id"), text)
    if not any(question.type in types for types in _TYPES_OF.values()):
        return  # The type is misspelt, which is noted already.
    for key, types in _TYPES_OF.items():
        if (
            question.type not in types
            and getattr(question, key) != Question.__fields__[key].default
        ):
            text = f"A {question.type} question takes no `{key}`. It is for: {', '.join(types)}."
            yield Mistake((*place, key), text)
    if question.type == "likert" and bool(question.low) != bool(question.high):
        missing = "high" if question.low else "low"
        yield Mistake((*place, missing), "Give words for both ends of the scale, or for neither.")
    if question.type == "choice" and len(question.options) < 2:
        yield Mistake((*place, "options"), "List at least two options.")
    if len(question.options) > MAX_OPTIONS:
        yield Mistake((*place, "options"), f"A question has at most {MAX_OPTIONS} options.")
    yield from _labels((*place, "options"), question.options)
    if question.min is not None and question.max is not None and question.min > question.max:
        yield Mistake((*place, "max"), f"It is below min, which is {question.min:g}.")
    if question.expect is not None:
        yield from _expectation((*place, "expect"), question, question.expect)


def _expectation(place: Place, question: Question, expect: str) -> Iterator[Mistake]:
    if question.optional:
        yield Mistake(place, "An attention check cannot be optional.")
    if question.type == "choice" and question.options:
        yield from _one_of(place, "option", expect, question.options)
    elif question.type == "likert":
        yield from _one_of(place, "point", expect, [str(n + 1) for n in range(question.points)])
    elif question.type == "number":
        low = -math.inf if question.min is None else question.min
        high = math.inf if question.max is None else question.max
        if not (re.fullmatch(r"-?\d+(\.\d+)?", expect) and low <= float(expect) <= high):
            yield Mistake(place, f"{expect!r} is not a number that this question accepts.")


def _comparison(place: Place, question: Question, design: Design) -> Iterator[Mistake]:
    if place[1] != "at_end":
        yield Mistake((*place, "type"), "A learner question compares them all. Move it to at_end.")
    elif design.design == "between" or len(design.arms) == 1:
        text = "Each participant meets only one learner, so cannot compare. Remove this question."
        yield Mistake((*place, "type"), text)
    # An answer is stored as the arm's name, or else as the option.
    taken = {name.casefold() for name in (*design.neutral_names, *(a.name for a in design.arms))}
    for index, option in enumerate(question.options):
        if option.casefold() in taken:
            text = "This names a learner or an arm. The learners are offered without being listed."
            yield Mistake((*place, "options", index), text)


def _outcome(design: Design) -> Iterator[Mistake]:
    place, outcome = ("primary_outcome",), design.primary_outcome
    types = {question.id: question.type for question in design.questions("after_arm")}
    yield from _one_of(place, "measure or after_arm question", outcome, [*design.measures, *types])
    if types.get(outcome) in ("text", "choice"):
        yield Mistake(place, "Only a likert or number question can be the primary outcome.")
    if design.checklist.get(outcome.removesuffix("_accuracy")) == 0 and outcome in MEASURES:
        yield Mistake(place, "The testing phase has no queries of this kind.")
    if outcome in NEED_A_GALLERY and design.own_photos:
        yield Mistake(place, "Without a gallery there are no unseen photos to score.")


def _recruiting(design: Design) -> Iterator[Mistake]:
    recruiting = design.recruiting
    if not re.fullmatch(r"[\w.-]+", recruiting.id_parameter, re.ASCII):
        text = "Give only the parameter's name, such as PROLIFIC_PID."
        yield Mistake(("recruiting", "id_parameter"), text)
    if recruiting.id_parameter == "arm":
        yield Mistake(("recruiting", "id_parameter"), "Previews use `arm`. Choose another name.")
    for key in ("completion_link", "decline_link"):
        link = getattr(recruiting, key)
        if link is not None and not re.fullmatch(r"https?://[^\s/?#]+\S*", link, re.IGNORECASE):
            text = "A link starts with https:// or http:// and has no spaces."
            yield Mistake(("recruiting", key), text)
    if recruiting.decline_code and recruiting.decline_code == recruiting.completion_code:
        text = "It is the completion code too, so declining would look like finishing."
        yield Mistake(("recruiting", "decline_code"), text)


def _name(place: Place, name: str) -> Iterator[Mistake]:
    if not re.fullmatch(r"\w[\w .-]*", unicodedata.normalize("NFC", name)):
        yield Mistake(place, "Use letters and digits, with spaces, dots or hyphens between them.")


def _one_of(place: Place, noun: str, value: str, known: Collection[str]) -> Iterator[Mistake]:
    if value not in known:
        yield Mistake(place, f"There is no {noun} {value!r}. {suggest(value, known)}")


def _labels(place: Place, labels: Sequence[str]) -> Iterator[Mistake]:
    """Texts that become the buttons of one question."""
    for index, label in enumerate(labels):
        if not label or len(label) > MAX_LABEL or "\n" in label:
            text = f"This goes on a button, so keep it to one line of 1 to {MAX_LABEL} characters."
            yield Mistake((*place, index), text)
    yield from _repeats([((*place, index), label) for index, label in enumerate(labels)])


def _repeats(values: Sequence[tuple[Place, str]]) -> Iterator[Mistake]:
    seen = set()
    for place, value in values:
        if value.casefold() in seen:
            yield Mistake(place, f"{value!r} is used twice. Each must be different.")
        seen.add(value.casefold())
