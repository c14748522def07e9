"""The end of a lesson: the score, what was confused, the response times, and when to review."""

import time
from collections import Counter
from collections.abc import Sequence
from statistics import median

from bot.activities.lesson import queries, reviews
from bot.activities.lesson.pictures import scored
from bot.activities.lesson.records import Item, Result, Trial
from bot.activities.lesson.sitting import Sitting
from bot.activities.lesson.wording import request
from bot.dialogue import Choice

_CONFUSIONS_SPELLED_OUT = 3


def schedule(sitting: Sitting, key: str, correct: bool) -> None:
    turn, subject = sitting.turn, sitting.subject
    # Someone who may not see their progress, such as a study's participant, has no use for cards.
    if not sitting.plan.fixed and turn.permissions.allows("progress") and key in subject.classes:
        card = int(key) if subject.knowledge else key
        name = sitting.name(key)
        reviews.record(turn.db, turn.ids, subject.source, card, name, correct, time.time())


def report(sitting: Sitting) -> Result:
    turn, plan, trials = sitting.turn, sitting.plan, scored(sitting.trials)
    right = sum(trial.correct for trial in trials)
    result = Result(sitting.lesson.id, "finished", right, len(trials))
    if not plan.quiz:
        # Only now: during a test, "how am I doing?" would have been feedback.
        for trial in trials:
            schedule(sitting, trial.truth, trial.correct)
    if not (plan.show_score and trials):
        turn.say("lesson_over", "lesson_result")
        return result
    confused = _confused(sitting, trials)
    lines = [turn.wording(f"lesson_score_{trials[-1].phase}", right=right, asked=len(trials))]
    lines += [
        turn.wording("lesson_confused", **each) for each in confused[:_CONFUSIONS_SPELLED_OUT]
    ]
    if times := [trial.seconds for trial in trials if trial.seconds is not None]:
        spread = {"usual": median(times), "least": min(times), "most": max(times)}
        lines.append(turn.wording("lesson_times" if len(times) > 1 else "lesson_time", **spread))
    seconds = [trial.seconds and round(trial.seconds, 2) for trial in trials]
    turn.say(
        "lesson_result",
        "lesson_result",
        photos=[queries.add_picture(turn.db, sitting.lesson.id, "chart", Item("", 0))],
        show=True,
        choices=[] if plan.fixed else _what_next(sitting),
        details={"right": right, "asked": len(trials), "confused": confused, "seconds": seconds},
        lines="\n".join(lines),
    )
    return result


def _confused(sitting: Sitting, trials: Sequence[Trial]) -> list[dict[str, object]]:
    pairs = Counter((t.truth, t.answer) for t in trials if t.answer and not t.correct)
    return [
        {"truth": sitting.name(truth), "answer": sitting.name(answer), "count": count}
        for (truth, answer), count in pairs.most_common()
        if truth in sitting.keys and answer in sitting.keys
    ]


def _what_next(sitting: Sitting) -> list[Choice]:
    turn, plan = sitting.turn, sitting.plan
    if plan.due and reviews.due(turn.db, turn.ids, time.time()):
        return [Choice("lesson_review_more", request("review"))]
    form = "quiz" if plan.quiz else ""
    again = request(form, source=sitting.subject.source, classes=plan.classes, settled=True)
    return [Choice("lesson_again", again), Choice("lesson_another", request())]
