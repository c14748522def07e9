"""A methods section, worded from the frozen design."""

from bot.activities.study.design import Arm
from bot.activities.study.results.records import Results
from bot.activities.study.results.statistics import PERMUTATIONS, RESAMPLES


def procedure(results: Results) -> str:
    design = results.design
    who = "simulated teachers" if results.simulated else "participants"
    arms = "; ".join(_arm(arm, results) for arm in design.arms)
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
        f"{_outline(results, who, arms)} {assignment} in seeded blocks, under a neutral name."
        f" They taught {design.learning.classes} classes {classes}, with {photos}, {end}. They"
        f" then tested the learner with queries ({queries}), from which it learned nothing, and"
        f" which were scored {judge}.{allowed if design.allow else ''} {_frozen(results)}"
    )


def lesson_procedure(results: Results) -> str:
    design = results.design
    who = "simulated students" if results.simulated else "participants"
    arms = "; ".join(
        f"{arm.name} ({arm.strategy} strategy, encoder {results.encoders[arm.preset]})"
        for arm in design.arms
    )
    assignment = (
        "a lesson in every arm, each on other classes, in an order counterbalanced"
        if design.design == "within"
        else "one lesson, in an arm assigned at random"
    )
    sets = " or ".join(f"[{', '.join(names)}]" for names in design.class_sets)
    return (
        f"{_outline(results, who, arms)} Each took {assignment} in seeded blocks. A lesson was on"
        f" the classes {sets} of the {design.gallery} gallery. It showed {design.learning.photos}"
        " photos, one at a time, took an answer to each and then gave its class. A test without"
        f" feedback followed, on {design.testing.photos} unseen photos, equally many of each class,"
        " drawn for each participant from a random part of the gallery that nobody was taught from."
        " “I don't know” counted as wrong. A participant's"
        " response time is the median over a phase, measured at the server, so it includes"
        f" delivery. {_frozen(results)}"
    )


def omnibus(results: Results) -> str:
    if results.design.design == "within":
        return "All arms together were compared by Friedman's test."
    return (
        "All arms together were compared by Welch's analysis of variance, or by the Kruskal–Wallis"
        " test for ratings, choices and wherever an arm did not vary."
    )


def _outline(results: Results, who: str, arms: str) -> str:
    design = results.design
    return (
        f"The study had a {design.design}-subjects design, planned for {design.participants} {who},"
        f" of whom {len(results.analysed)} completed it and were analysed. The arms were: {arms}."
    )


def _frozen(results: Results) -> str:
    return (
        f"The design was frozen on opening, with Tutee {results.version} and version"
        f" {results.design.consent.version} of the consent text."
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


def _arm(arm: Arm, results: Results) -> str:
    threshold = "" if arm.threshold is None else f" with threshold {arm.threshold:g}"
    digest = results.policies.get(arm.policy)
    weights = f", its weights' SHA-256 starting {digest}" if digest else ""
    return (
        f"{arm.name} ({arm.policy_name} policy{threshold}{weights}, {arm.preset} preset,"
        f" encoder {results.encoders[arm.preset]})"
    )
