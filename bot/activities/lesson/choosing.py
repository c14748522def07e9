"""From "teach me" to the first question: the subject, its classes, and any wait."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np

from bot.activities.lesson import queries, reviews, running
from bot.activities.lesson.finding import find
from bot.activities.lesson.library import labels_of, library_of
from bot.activities.lesson.matching import words_in
from bot.activities.lesson.records import Item, Plan, Result
from bot.activities.lesson.running import MAX_CLASSES
from bot.activities.lesson.sitting import Desk, divide, subject_of
from bot.activities.lesson.subjects import OWN, Catalogue, sources
from bot.activities.lesson.wording import listed, request
from bot.dialogue import Choice, Turn
from policies.teaching import DEFAULT, Subject, confusable

#: Photos of each class, in the teaching phase and again in the test.
EACH = 3
QUIZ_LEAST, QUIZ_MOST = 10, 20
#: Tutee asks before it reads more new photos than this.
READ_UNASKED = 120
# For the estimate of a wait: the default preset on two cores, rounded up.
_SECONDS_A_PHOTO = 0.07
# Up to five classes are taught whole. Of more, Tutee suggests four.
_WHOLE, _SUGGESTED = 5, 4
# A suggestion rests on this many photos of each class, for this many classes.
_SAMPLE, _CONSIDERED = 6, 200
_BUTTONS = 20


@dataclass(frozen=True)
class Request:
    """What has been settled so far. A button holds the request as it will then stand."""

    #: Nothing for a lesson, or `quiz`.
    form: str = ""
    source: str | None = None
    #: Those to choose among, or with `settled` the very ones. None stands for all.
    classes: list[str] | None = None
    settled: bool = False
    #: The length of a quiz.
    questions: int | None = None
    #: Classes already suggested.
    passed: list[str] = field(default_factory=list)
    #: Those picked so far, if the student is picking by buttons.
    picked: list[str] | None = None
    will_wait: bool = False

    def button(self, label: str, shown: str = "", **changes: Any) -> Choice:
        return Choice(label, request(**asdict(replace(self, **changes))), {"name": shown})


def choose(turn: Turn) -> None:
    """Take the request as far as it goes. The lesson's frame is on top."""
    reading, data = turn.said.reading, dict(turn.said.data)
    prefer = data.pop("prefer", None)
    wanted = Request("quiz" if reading.form == "quiz" else "", **data)
    if names := reading.names:
        _by_name(turn, wanted, names, prefer)
    elif wanted.source:
        _in_subject(turn, wanted)
    elif wanted.form and (own := subject_of(turn, OWN)) and len(own.classes) > 1:
        _in_subject(turn, replace(wanted, source=OWN))
    else:
        _offer_subjects(turn, wanted)


def review(turn: Turn) -> None:
    """Quiz the classes that are due, in the subject that has the longest overdue."""
    due = reviews.due(turn.db, turn.ids, time.time())
    for source in dict.fromkeys(memory.subject_key for memory in due):
        subject = subject_of(turn, source)
        askable = subject.classes if subject and len(subject.classes) > 1 else ()
        its = [memory for memory in due if memory.subject_key == source]
        if lost := [memory for memory in its if str(memory.class_key) not in askable]:
            reviews.discard(turn.db, turn.ids, lost)
            turn.say("reviews_discarded", count=len(lost))
        keys = [str(memory.class_key) for memory in its if memory not in lost][:QUIZ_MOST]
        if subject and keys:
            count = min(QUIZ_MOST, len(subject.items(keys, 2)))
            # Classes that were learned together are told apart together.
            among = keys if len(keys) > 2 else None
            turn.say("lesson_review_begins", count=count)
            _begin(turn, subject, Plan(among, _seed(), quiz=count, due=keys))
            return
    turn.say("lesson_nothing_due", choices=[Choice("lesson_quiz_anyway", request("quiz"))])
    turn.finish(Result(None, "finished"))


def subjects_for(turn: Turn, first: str | None = None) -> list[Catalogue]:
    offered = dict.fromkeys(filter(None, [first, *sources(turn.config.galleries)]))
    return [subject for source in offered if (subject := _allowed(turn, source))]


def _allowed(turn: Turn, source: str) -> Catalogue | None:
    """A study's participant must not see the galleries, whose classes would be the answers."""
    may = source == OWN or turn.permissions.allows("other_subjects")
    return subject_of(turn, source) if may else None


def _by_name(turn: Turn, wanted: Request, names: list[str], prefer: str | None) -> None:
    if names[0].startswith("share-"):
        _in_subject(turn, replace(wanted, source=f"share:{names[0]}"))
        return
    found = find(subjects_for(turn, prefer), names)
    if found is None or found.unknown:
        unknown = [f"“{name[:60]}”" for name in (found.unknown if found else names)[:5]]
        turn.say("lesson_unknown", "refuse", names=listed(unknown))
        source = found.subject.source if found else prefer
        if source:
            _in_subject(turn, replace(wanted, source=source, picked=found.classes if found else []))
        else:
            _offer_subjects(turn, wanted)
        return
    settled = found.one_by_one and len(found.classes) > 1
    classes = found.classes or None
    _in_subject(
        turn, replace(wanted, source=found.subject.source, classes=classes, settled=settled)
    )


def _offer_subjects(turn: Turn, wanted: Request) -> None:
    choices = [
        wanted.button("name", each.gallery.name, source=each.source)
        if each.gallery
        else wanted.button("lesson_own", source=OWN)
        for each in subjects_for(turn)
        if len(each.classes) > 1
    ]
    _offer(turn, wanted, "lesson_which_subject", choices[:_BUTTONS], agreeable=False)


def _in_subject(turn: Turn, wanted: Request) -> None:
    subject = _allowed(turn, wanted.source or OWN)
    if subject is None or len(subject.classes) < 2:
        turn.say("lesson_too_few" if subject else "lesson_no_subject", "refuse")
        _offer_subjects(turn, Request(wanted.form, questions=wanted.questions))
        return
    keys = [key for key in wanted.classes or () if key in subject.classes] or list(subject.classes)
    if wanted.picked is not None:
        _offer_classes(turn, wanted, subject)
    elif wanted.form:
        _begin_quiz(turn, wanted, subject, keys)
    elif wanted.settled and len(keys) > MAX_CLASSES:
        turn.say("lesson_too_many", "refuse", count=len(keys), limit=MAX_CLASSES)
        _suggest(turn, replace(wanted, settled=False), subject, keys)
    elif len(keys) > 1 and (wanted.settled or len(keys) <= _WHOLE):
        _begin_lesson(turn, wanted, subject, keys)
    else:
        _suggest(turn, wanted, subject, keys)


def _suggest(turn: Turn, wanted: Request, subject: Catalogue, keys: list[str]) -> None:
    among = [key for key in keys if key not in wanted.passed]
    if len(keys) == 1:
        among = list(dict.fromkeys([*keys, *subject.classes]))
    elif len(among) < 3:
        among, wanted = keys, replace(wanted, passed=[])
    items = subject.items(among[:_CONSIDERED], _SAMPLE)
    if _warns_of_wait(turn, wanted, subject, items):
        return
    vectors, labels = library_of(turn).vectors(turn, subject, items), labels_of(items)
    if len(keys) == 1:
        centres = Subject(vectors, labels).centres
        nearest = np.argsort(np.linalg.norm(centres - centres[0], axis=1), kind="stable")
        chosen = [among[label] for label in nearest[:_SUGGESTED]]
    else:
        chosen = [among[label] for label in confusable(vectors, labels, _SUGGESTED)]
    wanted = replace(wanted, will_wait=False)
    choices = [wanted.button("lesson_start", classes=chosen, settled=True, passed=[])]
    if len(keys) > 1:
        choices.append(wanted.button("lesson_others", passed=[*wanted.passed, *chosen]))
    choices.append(wanted.button("lesson_pick", picked=[], passed=[]))
    _offer(turn, wanted, "lesson_suggestion", choices, names=_names(subject, chosen))


def _offer_classes(turn: Turn, wanted: Request, subject: Catalogue) -> None:
    picked = [key for key in wanted.picked or () if key in subject.classes]
    among = wanted.classes if wanted.classes and len(wanted.classes) > 1 else subject.classes
    rest = subject.by_name(key for key in among if key in subject.classes and key not in picked)
    choices = [
        wanted.button("name", subject.classes[key].name, picked=[*picked, key])
        for key in (rest[:_BUTTONS] if len(picked) < MAX_CLASSES else ())
    ]
    if enough := len(picked) > 1:
        choices.insert(0, wanted.button("lesson_start", classes=picked, settled=True, picked=None))
    response = "lesson_picked" if picked else "lesson_which_classes"
    values = {"names": _names(subject, picked), "limit": MAX_CLASSES}
    more = turn.wording("lesson_more_classes", count=len(rest) - _BUTTONS)
    _offer(turn, wanted, response, choices, enough, more=more * (len(rest) > _BUTTONS), **values)


def _begin_lesson(turn: Turn, wanted: Request, subject: Catalogue, keys: list[str]) -> None:
    keys = sorted(keys)
    smallest = min(len(subject.classes[key].numbers) for key in keys)
    plan = Plan(keys, _seed(), DEFAULT, testing=len(keys) * min(EACH, smallest // 2))
    teaching, _ = divide(subject, keys, plan)
    if _warns_of_wait(turn, wanted, subject, teaching):
        return
    plan = replace(plan, teaching=min(EACH * len(keys), len(teaching)))
    values: dict[str, Any] = {"teaching": plan.teaching, "testing": plan.testing}
    response = "lesson_begins" if plan.testing else "lesson_begins_untested"
    turn.say(response, names=_names(subject, keys), **values)
    _begin(turn, subject, plan)


def _begin_quiz(turn: Turn, wanted: Request, subject: Catalogue, keys: list[str]) -> None:
    # One class alone would be its own answer, so then the others are asked about too.
    among = keys if wanted.classes and len(keys) > 1 else None
    keys = among or list(subject.classes)
    usual = min(max(len(keys), QUIZ_LEAST), QUIZ_MOST)
    count = min(wanted.questions or usual, len(subject.items(keys)))
    turn.say("lesson_quiz_begins", count=count)
    _begin(turn, subject, Plan(among, _seed(), quiz=count))


def _begin(turn: Turn, subject: Catalogue, plan: Plan) -> None:
    turn.frame.state = Desk(queries.add_lesson(turn.db, turn.ids, subject.source, plan))
    running.go_on(turn)


def _warns_of_wait(turn: Turn, wanted: Request, subject: Catalogue, items: list[Item]) -> bool:
    if wanted.will_wait or len(items) <= READ_UNASKED:
        return False
    unread = library_of(turn).unread(turn, subject, items)
    if unread <= READ_UNASKED:
        return False
    choices = [wanted.button("lesson_go_ahead", will_wait=True)]
    choices.append(Choice("lesson_not_now", request("pause")))
    seconds = 10 * round(unread * _SECONDS_A_PHOTO / 10 + 0.5)
    _offer(turn, wanted, "lesson_wait", choices, count=unread, seconds=seconds)
    return True


def _offer(
    turn: Turn,
    wanted: Request,
    response: str,
    choices: Sequence[Choice],
    agreeable: bool = True,
    **values: Any,
) -> None:
    turn.close_question()
    turn.say(response, choices=choices, **values)
    turn.expect("lesson")
    says = [choice.says.to_json() for choice in choices]
    labels = (" ".join(words_in(button.text)) for button in turn.replies[-1].buttons)
    buttons = dict(zip(labels, says, strict=True)) | ({"yes": says[0]} if agreeable else {})
    turn.frame.state = Desk(None, asdict(wanted), buttons)


def _names(subject: Catalogue, keys: Sequence[str]) -> str:
    return listed([subject.classes[key].name for key in subject.by_name(keys)])


def _seed() -> int:
    return secrets.randbits(31)
