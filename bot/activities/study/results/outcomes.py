"""Comparing the arms on any outcome, and whether their order mattered."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from bot.activities.study.design import Question
from bot.activities.study.results import statistics, tables
from bot.activities.study.results.records import Results
from bot.activities.study.results.statistics import Comparison, Values
from bot.activities.study.results.tables import Table


@dataclass(frozen=True)
class Outcome:
    """Something with one value for each participant in each arm."""

    key: str
    title: str
    #: By arm, and then by pseudonym.
    values: dict[str, Values]
    #: Whether it runs from 0 to 1, and is shown as a percentage.
    share: bool = False
    compare: Callable[[Values, Values, bool], Comparison] = statistics.compare_means

    def summary(self, arm: str) -> str:
        values = self.values[arm].values()
        if self.compare is statistics.compare_shares:
            return tables.count_of(round(sum(values)), len(values))
        return tables.spread(values, self.share)


@dataclass(frozen=True)
class Contrast:
    title: str
    first: str
    second: str
    comparison: Comparison
    share: bool


def title_of(question: Question) -> str:
    return question.id.replace("_", " ").capitalize()


def of_question(results: Results, question: Question) -> list[Outcome]:
    """Of a question asked after each arm. A choice gives an outcome for each of its options."""
    key, title = question.id, title_of(question)
    if question.type in ("likert", "number"):
        test = statistics.compare_ranks if question.type == "likert" else statistics.compare_means
        given = {arm: results.answers("after_arm", key, float, arm) for arm in results.arms}
        return [Outcome(key, title, dict(given), compare=test)]
    chosen = {arm: results.answers("after_arm", key, str, arm) for arm in results.arms}
    return [
        Outcome(
            key,
            f"{title}: {option}",
            {arm: {who: its == option for who, its in all.items()} for arm, all in chosen.items()},
            share=True,
            compare=statistics.compare_shares,
        )
        for option in question.options
    ]


def asked_after_arms(results: Results) -> list[Outcome]:
    found = []
    for question in results.design.questions("after_arm"):
        if question.expect is None:
            each = of_question(results, question)
            # With two options, the second would repeat the test of the first.
            found += each[:1] if len(each) == 2 else each
    return found


def contrasts(results: Results, outcomes: Sequence[Outcome]) -> Iterator[Contrast]:
    paired = results.design.design == "within"
    for outcome in outcomes:
        for first, second in combinations(results.arms, 2):
            found = outcome.compare(outcome.values[first], outcome.values[second], paired)
            yield Contrast(outcome.title, first, second, found, outcome.share)


def votes(results: Results) -> Iterator[Contrast]:
    """Only someone who has met both learners can choose between them."""
    for question in results.design.questions("at_end"):
        if question.type == "learner" and results.design.design == "within":
            counts = Counter(results.answers("at_end", question.id, str).values())
            for first, second in combinations(results.arms, 2):
                found = statistics.compare_votes(counts[first], counts[second])
                yield Contrast(title_of(question), first, second, found, share=True)


def tests_table(key: str, caption: str, family: Sequence[Contrast], note: str = "") -> Table:
    """The table is the family over which Holm's correction runs."""
    adjusted = statistics.holm([each.comparison.p for each in family])
    pairs = {f"{each.second} − {each.first}" for each in family}
    rows = []
    for each, holm in zip(family, adjusted, strict=True):
        found = each.comparison
        rows.append(
            [
                each.title + (f" ({each.second} − {each.first})" if len(pairs) > 1 else ""),
                found.test,
                " + ".join(map(str, found.n)),
                tables.estimate(found.difference, each.share),
                f"{found.effect_name} {tables.estimate(found.effect)}".strip(),
                tables.p_value(found.p),
                tables.p_value(holm),
            ]
        )
    made = sum(p is not None for p in adjusted)
    notes = [
        f"Differences are {min(pairs)}." if len(pairs) == 1 else "",
        note,
        "Accuracies and shares differ in percentage points. Brackets hold 95% confidence"
        " intervals, which are not adjusted.",
        f"Holm's correction runs over the {made} tests of this table." if made > 1 else "",
    ]
    header = ["Outcome", "Test", "n", "Difference", "Effect size", "p", "Holm p"]
    return Table(key, caption, header, rows, " ".join(filter(None, notes)), stubs=2)


def means_table(results: Results, key: str, caption: str, outcomes: Sequence[Outcome]) -> Table:
    header = ["Outcome", *(cell for arm in results.arms for cell in (arm, "n"))]
    rows = [
        [o.title, *(c for arm in results.arms for c in (o.summary(arm), str(len(o.values[arm]))))]
        for o in outcomes
    ]
    return Table(key, caption, header, rows, "Mean ± standard deviation over participants.")


def arms_table(results: Results, key: str, caption: str, outcomes: Sequence[Outcome]) -> Table:
    """A row an arm, which suits many arms and few outcomes."""
    rows = [
        [arm, str(len(results.sittings(arm))), *(outcome.summary(arm) for outcome in outcomes)]
        for arm in results.arms
    ]
    header = ["Arm", "n", *(outcome.title for outcome in outcomes)]
    return Table(key, caption, header, rows, "Mean ± standard deviation over participants.")


def order_tables(
    results: Results, primary: Sequence[Outcome], others: Sequence[Outcome]
) -> list[Table]:
    places = {
        arm: {w: s.position for w, s in results.sittings(arm).items()} for arm in results.arms
    }
    positions, outcomes = range(len(results.arms)), [*primary, *others]

    def at(outcome: Outcome, position: int) -> Outcome:
        values: dict[str, Values] = {
            arm: {who: value for who, value in all.items() if places[arm][who] == position}
            for arm, all in outcome.values.items()
        }
        return replace(outcome, values=values)

    rows = [
        [outcome.title, arm, *(at(outcome, position).summary(arm) for position in positions)]
        for outcome in outcomes
        for arm in results.arms
    ]
    header = ["Outcome", "Arm", *(f"In position {position + 1}" for position in positions)]
    shifts, fresh = [], []
    for first, second in combinations(results.arms, 2):
        for outcome in outcomes:
            a, b = outcome.values[first], outcome.values[second]
            gaps: tuple[dict[str, float], ...] = ({}, {})
            for who in a.keys() & b.keys():
                gaps[places[second][who] > places[first][who]][who] = b[who] - a[who]
            by_means = outcome.compare is statistics.compare_means
            test = statistics.compare_means if by_means else statistics.compare_ranks
            found = test(gaps[0], gaps[1], False)
            shifts.append(Contrast(outcome.title, first, second, found, outcome.share))
        for outcome in primary:
            values = at(outcome, 0).values
            found = outcome.compare(values[first], values[second], False)
            fresh.append(Contrast(outcome.title, first, second, found, outcome.share))
    shift = (
        "A row gives how much larger that difference was when the first-named arm came later"
        " than when it came earlier. With two arms, that is twice the gain from going second."
    )
    return [
        Table(
            "positions", "Outcomes by the position in which an arm was met", header, rows, stubs=2
        ),
        tests_table("order", "Whether the difference between arms depends on order", shifts, shift),
        tests_table(
            "first",
            "The primary outcome with each participant's first arm alone",
            fresh,
            "Nothing can have carried over into these sittings.",
        ),
    ]
