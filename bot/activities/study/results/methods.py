"""A methods section, worded from the frozen design."""

from bot.activities.study.design import Arm
from bot.activities.study.results.records import Results
from bot.activities.study.results.statistics import PERMUTATIONS, RESAMPLES


def procedure(results: Results) -> str:
    design = results.design
    who = "simulated teachers" if results.simulated else "participants"
    arms = "; ".join(_arm(arm, results.encoders[arm.preset]) for arm in design.arms)
    assignment = (
        "Each taught a fresh learner in every arm, in an order counterbalanced"
        if design.design == "within"
        else "Each taught one fresh learner, in an arm assigned at random"
    )
    photos = (
        "photos of their own"
        if design.own_photos
        else f"the {design.gallery} gallery ({len(results.classes)} photos of"
        f" {len(set(results.classes.values()))} classes)"
    )
    classes = "from counterbalanced sets" if design.class_sets else "of their choice"
    budget = design.learning.budget
    end = f"until {budget} photos had a name" if budget else "until they chose to stop"
    queries = ", ".join(f"{n} {kind}" for kind, n in design.checklist.items() if n)
    judge = "by the teacher" if design.own_photos else "against the gallery's classes"
    allowed = f" Beyond the paper's dialogue acts, they were allowed: {', '.join(design.allow)}."
    return (
        f"The study had a {design.design}-subjects design, planned for {design.participants} {who},"
        f" of whom {len(results.analysed)} completed it and were analysed. The arms were: {arms}."
        f" {assignment} in seeded blocks, under a neutral name. They taught"
        f" {design.learning.classes} classes {classes}, with {photos}, {end}. They then tested the"
        f" learner with queries ({queries}), from which it learned nothing, and which were scored"
        f" {judge}.{allowed if design.allow else ''} The design was frozen on opening, with Tutee"
        f" {results.version} and version {design.consent.version} of the consent text."
    )


def analysis(results: Results) -> str:
    tests = (
        "paired t tests (effect size: Cohen's dz), Likert ratings by Wilcoxon signed-rank tests"
        " without the tied pairs (rank-biserial r), choices by exact McNemar tests, and selections"
        " between learners by exact binomial tests among those who chose one of the two"
        if results.design.design == "within"
        else "Welch's t tests (effect size: Cohen's d), Likert ratings by Mann–Whitney tests"
        " (rank-biserial r), and choices by Fisher's exact tests"
    )
    return (
        "The participant is the unit of analysis, and all tests are two-sided. Accuracies and"
        f" counts were compared by {tests}. Where no variance left t undefined, the rank test took"
        " its place. Rank tests permute mid-ranks: all arrangements, or a seeded sample of"
        f" {PERMUTATIONS:,} if there are more. Intervals are Student's for differences of means,"
        f" noncentral t for standardised ones, and a percentile bootstrap of {RESAMPLES:,} for r;"
        " none is given where the data do not vary. Holm's correction was applied within the"
        " primary outcome, and separately over all secondary outcomes."
    )


def _arm(arm: Arm, encoder: str) -> str:
    threshold = "" if arm.threshold is None else f" with threshold {arm.threshold:g}"
    return f"{arm.name} ({arm.policy} policy{threshold}, {arm.preset} preset, encoder {encoder})"
