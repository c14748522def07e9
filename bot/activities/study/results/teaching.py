"""The outcomes of teaching a learner, and the arms at equal numbers of descriptions."""

from math import ceil

from bot.activities.study.measures import MEASURES, NEED_A_GALLERY
from bot.activities.study.results import statistics, tables
from bot.activities.study.results.outcomes import Outcome
from bot.activities.study.results.records import Results
from bot.activities.study.results.scoring import TITLES, Accuracy, curve, scores
from bot.activities.study.results.tables import Table

# Each point costs a prediction for every unseen photo of every sitting.
CURVE_POINTS = 8
# A point with fewer teachers than this shows who stayed, more than what was learned.
FEWEST_AT_A_POINT = 3
# The arms are compared at the largest number of descriptions that this share of each reached.
REACHED_BY = 0.8

SCORINGS = {"answered": "“I don't know” is wrong", "forced": "Forced choice"}

#: By arm, number of descriptions and pseudonym.
Curves = dict[str, dict[int, dict[str, Accuracy]]]


def measure(results: Results, key: str) -> Outcome:
    return Outcome(key, TITLES[key], results.measured(scores, key), share=key.endswith("accuracy"))


def tested(results: Results) -> list[Outcome]:
    """Learning accuracy is the same in every arm by construction, so a test would only dilute."""
    design = results.design
    idle = {"learning_accuracy", *(NEED_A_GALLERY if design.own_photos else ())}
    idle |= {f"{kind}_accuracy" for kind, wanted in design.checklist.items() if not wanted}
    keys = [key for key in MEASURES if key == design.primary_outcome or key not in idle]
    return [measure(results, key) for key in keys]


def common_count(results: Results) -> int:
    """The number of descriptions at which the arms are compared, or 0 if there is none."""
    return min(
        counts[ceil(REACHED_BY * len(counts)) - 1] if counts else 0 for counts in _reached(results)
    )


def curves(results: Results) -> Curves:
    """Each arm's goes as far as enough of its teachers did."""
    ends = [min(counts[:FEWEST_AT_A_POINT], default=0) for counts in _reached(results)]
    step, common = ceil(max(ends) / CURVE_POINTS) or 1, common_count(results)
    found: Curves = {arm: {} for arm in results.arms}
    for (arm, points), end in zip(found.items(), ends, strict=True):
        grid = {*range(step, end + 1, step), common}
        for who, sitting in results.sittings(arm).items():
            for count, accuracy in curve(sitting, grid).items():
                points.setdefault(count, {})[who] = accuracy
    return {arm: dict(sorted(points.items())) for arm, points in found.items()}


def at_equal_descriptions(results: Results, found: Curves) -> list[Outcome]:
    count = common_count(results)
    return [
        Outcome(
            f"equal_{scoring}",
            f"Unseen accuracy at {count} descriptions{suffix}",
            {
                arm: {who: getattr(its, scoring) for who, its in points.get(count, {}).items()}
                for arm, points in found.items()
            },
            share=True,
        )
        for scoring, suffix in (("answered", ""), ("forced", ", forced choice"))
        if count
    ]


def series(found: Curves, scoring: str) -> dict[str, dict[int, list[float]]]:
    return {
        arm: {n: [getattr(its, scoring) for its in point.values()] for n, point in points.items()}
        for arm, points in found.items()
    }


def curves_table(found: Curves) -> Table:
    each = [series(found, scoring) for scoring in SCORINGS]
    rows = [
        [
            arm,
            str(count),
            str(len(point)),
            *(tables.estimate(statistics.mean_share(its[arm][count]), share=True) for its in each),
        ]
        for arm, points in found.items()
        for count, point in points.items()
    ]
    header = ["Arm", "Descriptions", "n", *SCORINGS.values()]
    note = "Mean accuracy in percent, with its 95% confidence interval."
    return Table("curves", "The points of the learning curves", header, rows, note)


def _reached(results: Results) -> list[list[int]]:
    """For each arm, the descriptions of the sittings that have a curve, most first."""
    measured = [map(scores, results.sittings(arm).values()) for arm in results.arms]
    return [
        sorted((int(s["descriptions"] or 0) for s in each if s["unseen_photos"]), reverse=True)
        for each in measured
    ]
