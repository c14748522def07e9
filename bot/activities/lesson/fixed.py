"""A lesson that a host lays down, as a study does.

The host starts it, and lets through the intent `ANSWER` (in `Host.screen`, and in
`Permissions.only`). Plain words and the lesson's buttons arrive as that intent. Commands and
`study` requests keep theirs, for the host to screen. After the last answer the lesson's frame is
gone, and the host's `Activity.resume` gets a `Result`. `queries.trials` reads the answers, and
`queries.lessons_of` finds a student's lessons.
"""

from collections.abc import Sequence

from bot.activities.lesson import queries, running
from bot.activities.lesson.records import ANSWER, Plan
from bot.activities.lesson.running import ask_again
from bot.dialogue import Turn

__all__ = ["ANSWER", "ask_again", "start"]


def start(
    turn: Turn,
    *,
    study: int,
    preset: str,
    classes: Sequence[str],
    strategy: str,
    teaching: int,
    testing: int,
    seed: int,
    show_score: bool = True,
) -> int:
    """Ask the first question of a lesson on a frozen study's photos, and return the lesson's id.

    `teaching` and `testing` count photos in all. Each class sets aside a third of the smallest
    class's count, or its share of `testing` if that is more, and the rest are taught from.
    """
    plan = Plan(list(classes), seed, strategy, teaching, testing, fixed=True, show_score=show_score)
    lesson = queries.add_lesson(turn.db, turn.ids, f"study:{study}:{preset}", plan)
    turn.start("lesson", lesson=lesson)
    running.go_on(turn)
    return lesson
