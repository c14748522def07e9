"""What students scored in a lesson study, how fast they answered, and what they confused."""

from collections import Counter
from statistics import fmean, median

from bot.activities.study.measures import LESSON_MEASURES
from bot.activities.study.results import statistics, tables
from bot.activities.study.results.figures import Series
from bot.activities.study.results.outcomes import Outcome
from bot.activities.study.results.records import Results, Sitting
from bot.activities.study.results.tables import Table

NO_ANSWER = "(don't know)"


def scores(sitting: Sitting) -> dict[str, float | None]:
    """Each of `LESSON_MEASURES`. None for a phase without answers."""
    found: dict[str, float | None] = {}
    for phase in ("testing", "learning"):
        trials = [trial for trial in sitting.trials if trial.phase == phase]
        times = [trial.seconds for trial in trials if trial.seconds is not None]
        found[f"{phase}_accuracy"] = fmean(trial.correct for trial in trials) if trials else None
        # One interruption would swamp a mean.
        found[f"{phase}_response_time"] = median(times) if times else None
    return found


def measures(results: Results) -> list[Outcome]:
    return [_measure(results, key) for key in LESSON_MEASURES]


def _measure(results: Results, key: str) -> Outcome:
    share = key.endswith("accuracy")
    mark = " (simulated, so meaningless)" if results.simulated and not share else ""
    return Outcome(key, LESSON_MEASURES[key] + mark, results.measured(scores, key), share)


def curves(results: Results) -> Series:
    """Each student's share of right answers in each stretch of the lesson, by its last photo."""
    total = results.design.learning.photos or 0
    ends = sorted({round(total * part / 5) for part in range(1, 6)} - {0})
    found: dict[str, dict[int, list[float]]] = {arm: {} for arm in results.arms}
    for arm, points in found.items():
        for sitting in results.sittings(arm).values():
            right = [trial.correct for trial in sitting.trials if trial.phase == "learning"]
            for start, end in zip([0, *ends], ends, strict=False):
                if right[start:end]:
                    points.setdefault(end, []).append(fmean(right[start:end]))
    return found


def curves_table(series: Series) -> Table:
    ends = sorted({end for points in series.values() for end in points})
    rows = [
        [
            f"{start + 1} to {end}" if end > start + 1 else str(end),
            *(
                tables.estimate(statistics.mean_share(points[end]) if end in points else None, True)
                for points in series.values()
            ),
        ]
        for start, end in zip([0, *ends], ends, strict=False)
    ]
    note = "Percentages, with 95% confidence intervals over participants."
    return Table("curves", "Right answers while being taught", ["Photos", *series], rows, note)


def confusions(results: Results) -> list[Table]:
    """For each class set, what each arm's students called each class in the test."""
    made = []
    for index, names in enumerate(results.design.class_sets):
        counts = Counter(
            (arm, trial.truth, trial.answer or NO_ANSWER)
            for arm in results.arms
            for sitting in results.sittings(arm).values()
            for trial in sitting.trials
            if sitting.class_set == index and trial.phase == "testing"
        )
        answers = [*names, *{NO_ANSWER}.intersection(answer for _, _, answer in counts)]
        rows = []
        for truth in names:
            for arm in results.arms:
                given = [counts[arm, truth, answer] for answer in answers]
                if total := sum(given):
                    rows.append([truth, arm, *(tables.count_of(count, total) for count in given)])
        which = f", class set {index + 1}" if len(results.design.class_sets) > 1 else ""
        caption, header = f"Answers in the test{which}", ["True class", "Arm", *answers]
        note = "A row gives the share and number of that class's photos that got each answer."
        made.append(Table(f"confusions-{index + 1}", caption, header, rows, note, stubs=2))
    return made
