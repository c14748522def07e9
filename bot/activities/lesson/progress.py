"""The answer to "how am I doing?": recent scores, how well each class is known, and what is due."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from bot.activities.lesson import queries, reviews
from bot.activities.lesson.reminders import REVIEW, START
from bot.activities.lesson.reviews import Memory
from bot.dialogue import Turn, action
from bot.store import reminders
from nlu import names

MOST_SUBJECTS, MOST_CLASSES, MOST_SCORES = 5, 12, 5
#: Scores are taken from this many of the latest lessons.
RECENT_LESSONS = 50
_HOUR = 3600


@dataclass(frozen=True)
class Score:
    subject_key: str
    #: `quiz`, or `testing` for the test that ends a lesson.
    phase: str
    right: int
    asked: int
    at: float


def show_progress(turn: Turn) -> None:
    now = time.time()
    scores = sorted(_scores(turn), key=lambda score: -score.at)
    memories = reviews.memories(turn.db, turn.ids, now)
    if not (scores or memories):
        turn.say("no_progress")
        return
    keys = [score.subject_key for score in scores] + [each.subject_key for each in memories]
    wanted = {names.key(name) for name in turn.said.reading.names}
    subjects = sorted(
        dict.fromkeys(keys), key=lambda key: names.key(_title(turn, key)) not in wanted
    )
    latest = {score.phase: score for score in reversed(scores)}
    headlines = [
        turn.wording(f"latest_{score.phase}", right=score.right, asked=score.asked)
        for score in sorted(latest.values(), key=lambda score: -score.at)
    ]
    paragraphs = [" ".join(headlines)]
    paragraphs += [_describe(turn, key, scores, memories, now) for key in subjects[:MOST_SUBJECTS]]
    if len(subjects) > MOST_SUBJECTS:
        paragraphs.append(turn.wording("more_subjects", count=len(subjects) - MOST_SUBJECTS))
    due = [memory.name for memory in memories if memory.due <= now]
    if due:
        paragraphs.append(turn.wording("reviews_due", count=len(due)))
    elif memories:
        paragraphs.append(turn.wording("next_review", when=_when(turn, memories[0].due - now)))
    choices = [REVIEW] if due else []
    choices += [] if reminders.are_wanted(turn.db, turn.ids) else [START]
    details = {"scores": [[score.right, score.asked] for score in scores], "due": due}
    text = "\n\n".join(filter(None, paragraphs))
    turn.say("progress", choices=choices, details=details, text=text)


def _scores(turn: Turn) -> Iterator[Score]:
    for number in queries.lessons_of(turn.db, turn.ids.person, turn.ids.chat)[-RECENT_LESSONS:]:
        lesson = queries.lesson(turn.db, number)
        # A test gives no feedback until it is over. A quiz does, so half of one has a score.
        phases = ("quiz", "testing") if lesson.status == "finished" else ("quiz",)
        trials = [trial for trial in queries.trials(turn.db, number) if trial.phase in phases]
        if trials and lesson.plan.show_score:
            right = sum(trial.correct for trial in trials)
            yield Score(lesson.source, trials[-1].phase, right, len(trials), trials[-1].at)


def _describe(
    turn: Turn, subject: str, scores: Sequence[Score], memories: Sequence[Memory], now: float
) -> str:
    lines = [_title(turn, subject)]
    its_scores = (f"{s.right}/{s.asked}" for s in scores if s.subject_key == subject)
    if recent := ", ".join(islice(its_scores, MOST_SCORES)):
        lines.append(turn.wording("recent_scores", scores=recent))
    its_memories = [memory for memory in memories if memory.subject_key == subject]
    lines += [
        turn.wording(
            "class_progress",
            name=memory.name,
            standing=turn.wording(f"standing_{memory.standing}"),
            right=memory.correct,
            asked=memory.asked,
            when=_when(turn, memory.due - now),
        )
        for memory in its_memories[:MOST_CLASSES]
    ]
    if len(its_memories) > MOST_CLASSES:
        lines.append(turn.wording("more_classes", count=len(its_memories) - MOST_CLASSES))
    return "\n".join(lines)


def _title(turn: Turn, subject: str) -> str:
    kind, _, name = subject.partition(":")
    return name if kind == "gallery" else turn.wording(f"progress_of_{kind}")


def _when(turn: Turn, seconds: float) -> str:
    """Never a date, as Tutee knows nobody's time zone."""
    if seconds <= 0:
        return turn.wording("due_now")
    hours = max(round(seconds / _HOUR), 1)
    if hours < 24:
        return turn.wording("due_in_one_hour" if hours == 1 else "due_in_hours", count=hours)
    days = round(hours / 24)
    return turn.wording("due_in_one_day" if days == 1 else "due_in_days", count=days)


ACTIONS = [action(show_progress)]
