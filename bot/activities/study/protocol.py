"""Showing a participant their step, and moving them to the next."""

import time

from bot.activities.lesson import fixed
from bot.activities.study import lessons, queries, questionnaires, telling
from bot.activities.study.progress import LESSON, PHASES, Standing
from bot.activities.study.telling import bookmark, button, tell
from bot.dialogue import Turn
from bot.store import frames, identities, participants


def standing_of(turn: Turn) -> Standing:
    participant = participants.of_person(turn.db, turn.ids.person)
    assert participant is not None
    return Standing(turn.db, participant)


def show(turn: Turn, standing: Standing) -> None:
    design, step = standing.design, standing.step
    mark = bookmark(turn)
    mark.at = mark.at or time.time()
    if step.stage == "consent":
        choices = (button("agree", "agree"), button("decline", "decline"))
        tell(turn, "consent", *choices, title=design.title, text=design.consent.text.strip())
        if standing.study.purpose == "preview":
            turn.add("study_preview")
    elif step.stage == "instructions":
        tell(turn, "text", button("continue", "continue"), text=design.instructions.strip())
    elif step.stage == "introduction" and design.is_lesson:
        texts = {name: getattr(design, name).instructions.strip() for name in PHASES}
        tell(turn, "lesson", button("begin", "continue"), **texts)
    elif step.stage == LESSON:
        fixed.ask_again(turn)
    elif step.stage == "introduction":
        response = "next_learner" if step.position else "first_learner"
        tell(turn, response, button("begin", "continue"), learner=standing.learner)
    elif step.stage in PHASES:
        telling.show_phase(turn, standing)
    elif step.stage == "tested":
        tell(turn, "tested", button("continue", "continue"), learner=standing.learner)
    elif step.question:
        questionnaires.ask(turn, standing, step.question)
    else:
        tell(turn, "text", button("withdraw", "withdraw"), text=design.debriefing.strip())
        telling.add_code(turn, design.recruiting.completion_code, design.recruiting.completion_link)


def advance(turn: Turn, standing: Standing) -> None:
    """It stops whatever runs above the study, so nothing of this message may be left to act on."""
    db, participant = turn.db, standing.participant
    if standing.step.stage in PHASES:
        queries.end_phase(db, standing.sitting_id, standing.step.stage)
    del turn.stack[1:]
    # No button may answer a later question, or teach during the test.
    frames.withdraw_all(db, turn.ids)
    stage = standing.steps[participant.step + 1].stage
    participant = participants.update(db, participant.id, step=participant.step + 1, stage=stage)
    if stage == "finished":
        ended = {"status": "completed", "finished_at": time.time(), "away": True}
        participant = participants.update(db, participant.id, **ended)
    standing = Standing(db, participant)
    if stage in ("learning", LESSON):
        _make_learner(turn, standing)
    if stage in PHASES:
        turn.start("teaching")
    mark = bookmark(turn)
    mark.at = time.time()
    # The last answer of the test stays in sight.
    mark.since = mark.since if stage == "tested" else turn.id
    if stage == LESSON:
        lessons.start(turn, standing)
    else:
        show(turn, standing)


def _make_learner(turn: Turn, standing: Standing) -> None:
    assert standing.step.position is not None
    preset = standing.design.arm(standing.sitting.arm).preset
    knowledge = identities.begin_afresh(turn.db, turn.ids, preset, standing.study.encoders[preset])
    position = standing.step.position
    queries.begin_sitting(turn.db, turn.ids.person, position, standing.sitting, knowledge)
    bookmark(turn).sheet = 0
