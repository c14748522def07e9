"""The action for whatever a participant says to the study itself."""

import time
from collections.abc import Callable

from bot.activities.study import enrolment, protocol, queries, questionnaires, telling
from bot.activities.study.progress import PHASES, Standing
from bot.activities.study.telling import bookmark, button, tell
from bot.dialogue import Turn, action
from bot.store import participants

#: The requests that are met even for someone who has lost their place.
RIGHTS = ("privacy", "download", "withdraw", "withdrawn", "stay", "leave")


def attend_study(turn: Turn) -> None:
    turn.why = "the participant spoke to the study"
    _REQUESTS[turn.said.reading.form](turn, protocol.standing_of(turn))


def _agree(turn: Turn, standing: Standing) -> None:
    participant = enrolment.seat(turn.db, standing.study, standing.participant)
    if participant is None:
        reason = enrolment.REFUSALS["closed" if standing.study.closed_at else "full"]
        tell(turn, "text", button("try_again", "agree"), text=reason)
        return
    consent = {"consent_version": standing.design.consent.version, "consented_at": time.time()}
    participant = participants.update(turn.db, participant.id, **consent)
    protocol.advance(turn, Standing(turn.db, participant))


def _decline(turn: Turn, standing: Standing) -> None:
    code, link = standing.design.recruiting.decline_code, standing.design.recruiting.decline_link
    tell(turn, "declined", details={"erased": True, "code": code, "link": link})
    telling.add_code(turn, code, link)


def _answer(turn: Turn, standing: Standing) -> None:
    """A pressed or typed answer, or any other words outside a phase."""
    question = standing.step.question
    if question is None:
        if standing.step.stage != "finished":
            tell(turn, "use_buttons")
        protocol.show(turn, standing)
        return
    try:
        given = turn.said.data.get("option") or turn.said.reading.text
        _record(turn, standing, questionnaires.value_of(standing, question, given))
    except questionnaires.Unusable as reason:
        tell(turn, str(reason), act="refuse", min=question.min, max=question.max)
        protocol.show(turn, standing)


def _record(turn: Turn, standing: Standing, value: str | None = None) -> None:
    step = standing.step
    assert step.question and step.moment
    place = (turn.ids.person, standing.sitting_id or None, step.moment, step.question.id)
    queries.add_answer(turn.db, *place, value, bookmark(turn).at)
    protocol.advance(turn, standing)


def _gallery(turn: Turn, standing: Standing) -> None:
    if not standing.gallery:
        tell(turn, "no_gallery")
    elif telling.is_on_telegram(standing):
        telling.show_sheet(turn, standing, onward=1)
    else:
        tell(turn, "gallery_is_beside")


def _done(turn: Turn, standing: Standing) -> None:
    """The phase's host ends it where it may be ended, so this says why not."""
    learning = standing.design.learning
    if standing.step.stage == "testing":
        tell(turn, "finish_checklist")
        telling.show_checklist(turn, standing)
    elif standing.step.stage not in PHASES:
        protocol.show(turn, standing)
    elif learning.budget:
        tell(turn, "budget_left", named=standing.taught()[1], budget=learning.budget)
    else:
        tell(turn, "too_few_classes", taught=standing.taught()[0], classes=learning.classes)


def _judge(turn: Turn, standing: Standing) -> None:
    waiting, verdict = queries.unjudged(turn.db, standing.sitting_id), turn.said.reading.form
    if waiting and turn.said.data.get("query", waiting) == waiting:
        queries.judge(turn.db, waiting, verdict == "right")
        tell(turn, "judged_right" if verdict == "right" else "judged_wrong")


def _privacy(turn: Turn, standing: Standing) -> None:
    choices = (button("download", "download"), button("withdraw", "withdraw"))
    tell(turn, "text", *choices, text=standing.design.consent.text.strip())


def _download(turn: Turn, standing: Standing) -> None:
    whose = {"person": turn.ids.person, "chat": None}
    tell(turn, "your_data", details={"export": True, "personal": whose})


def _withdraw(turn: Turn, standing: Standing) -> None:
    tell(turn, "really_withdraw", button("yes_withdraw", "withdrawn"), button("stay", "stay"))
    bookmark(turn).withdrawing = True
    if standing.participant.away and telling.is_on_telegram(standing):
        turn.add("study_other_consent")


def _stay(turn: Turn, standing: Standing) -> None:
    tell(turn, "staying")
    if standing.step.stage not in (*PHASES, "finished") and standing.has_place:
        protocol.show(turn, standing)


def _leave(turn: Turn, standing: Standing) -> None:
    participants.update(turn.db, standing.participant.id, away=True)
    tell(turn, "away")


def _help(turn: Turn, standing: Standing) -> None:
    tell(turn, "help")
    protocol.show(turn, standing)


def _only_the_lesson(turn: Turn, standing: Standing) -> None:
    tell(turn, "only_the_lesson")
    protocol.show(turn, standing)


_REQUESTS: dict[str, Callable[[Turn, Standing], None]] = {
    "show": protocol.show,
    "help": _help,
    "continue": protocol.advance,
    "agree": _agree,
    "decline": _decline,
    "answer": _answer,
    "skip": _record,
    "gallery": _gallery,
    "done": _done,
    "right": _judge,
    "wrong": _judge,
    "privacy": _privacy,
    "download": _download,
    "withdraw": _withdraw,
    "withdrawn": lambda turn, _: tell(turn, "withdrawn", details={"erased": True}),
    "stay": _stay,
    "leave": _leave,
    "not_here": lambda turn, _: tell(turn, "not_here"),
    "only_the_lesson": _only_the_lesson,
    "not_in_test": lambda turn, _: tell(turn, "not_in_test"),
    "only_the_test": lambda turn, _: tell(turn, "only_the_test"),
    "nothing": lambda turn, _: None,
}

ACTIONS = [action(attend_study)]
