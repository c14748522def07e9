"""The bytes behind a lesson's picture ids. Nothing is copied, so what is taken away is gone."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from sqlite_utils import Database

from bot.activities.lesson import queries
from bot.activities.lesson.records import Trial
from bot.activities.lesson.subjects import Catalogue, open_subject
from bot.config import GALLERIES
from bot.store import Store, photos
from media.chart import confusion_chart

# More rows than this cannot be read on a phone.
CHART_CLASSES = 10


def jpeg(store: Store, knowledge: int, photo: int) -> bytes | None:
    """Any photo that a reply shows, only if it was for a chat with that knowledge."""
    own = photos.jpeg(store.db, knowledge, photo)
    return own or of_lesson(store.db, store.path.parent / GALLERIES, photo, knowledge)


def of_lesson(
    db: Database, galleries: Path, photo: int, knowledge: int | None = None
) -> bytes | None:
    if (picture := queries.picture(db, photo)) is None:
        return None
    lesson = queries.lesson(db, picture.lesson)
    subject = open_subject(db, galleries, lesson.knowledge, lesson.source)
    if subject is None or knowledge not in (None, lesson.knowledge):
        return None
    if picture.role == "chart":
        return _chart(subject, scored(queries.trials(db, lesson.id)))
    found = subject.jpeg(db, picture.item)
    return found if picture.digest in ("", digest_of(found)) else None


def digest_of(file: bytes | None) -> str:
    return hashlib.sha256(file or b"").hexdigest()


def scored(trials: Sequence[Trial]) -> list[Trial]:
    """Those of the test, or all of them where there was none."""
    return [trial for trial in trials if trial.phase == "testing"] or list(trials)


def _chart(subject: Catalogue, trials: Sequence[Trial]) -> bytes | None:
    mistakes_first = sorted(trials, key=lambda trial: trial.correct)
    met = dict.fromkeys(key for trial in mistakes_first for key in (trial.truth, trial.answer))
    keys = subject.by_name([key for key in met if key and key in subject.classes][:CHART_CLASSES])
    if not keys:
        return None
    pairs = Counter((trial.truth, trial.answer) for trial in trials)
    counts = [[pairs[truth, answer] for answer in (*keys, None)] for truth in keys]
    return confusion_chart([subject.classes[key].name for key in keys], counts)
