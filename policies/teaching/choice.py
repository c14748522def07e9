"""Which photo to show next. Nothing is kept for a student: their answers are all the state."""

from collections.abc import Callable

import numpy as np

from policies.teaching import paper
from policies.teaching.contrast import contrast
from policies.teaching.subject import LARGEST_POOL, Answers, Subject

Strategy = Callable[[Subject, Answers, np.random.Generator], np.ndarray]

STRATEGIES: dict[str, Strategy] = {
    "eer": paper.eer,
    "random": paper.at_random,
    "centroids": paper.centroids,
    "worst": paper.worst,
    "batch": paper.batch,
    "contrast": contrast,
}
DEFAULT = "contrast"


def next_photo(name: str, subject: Subject, answers: Answers, seed: int) -> int:
    """The row to show after these answers, never one shown before. Keep a seed for a lesson."""
    if name not in STRATEGIES:
        raise ValueError(f"There is no strategy {name!r}. Choose from {', '.join(STRATEGIES)}.")
    for row, answer in answers:
        if not (0 <= row < len(subject) and 0 <= (answer or 0) < subject.classes):
            raise ValueError(f"The answer {answer} about photo {row} is not of this subject.")
    unshown = np.delete(np.arange(len(subject)), [row for row, _ in answers])
    if not unshown.size:
        raise ValueError("Every photo of this subject has been shown.")
    random = np.random.default_rng([abs(seed), len(answers)])
    if len(subject) > LARGEST_POOL:
        rows, sample = subject.sample
        if not np.isin(unshown, rows).any():
            return int(random.choice(unshown))
        place = {row: index for index, row in enumerate(rows.tolist())}
        within = [(place[row], answer) for row, answer in answers if row in place]
        return int(rows[next_photo(name, sample, within, seed)])
    merits = STRATEGIES[name](subject, answers, random)[unshown]
    return int(random.choice(unshown[merits == merits.max()]))
