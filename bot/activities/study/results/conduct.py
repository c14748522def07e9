"""Who took part and how far they came, their attention, and the code that they met."""

from collections import Counter
from datetime import datetime, timezone
from statistics import median

from bot.activities.study.design import Moment
from bot.activities.study.results import tables
from bot.activities.study.results.records import Person, Results
from bot.activities.study.results.tables import Table

MOMENTS: tuple[Moment, ...] = ("before", "after_arm", "at_end")


def flow(results: Results) -> Table:
    gone, people = results.departures, results.people
    status = Counter(person.status for person in people)
    dropped = Counter(_whereabouts(p) for p in people if p.status == "timed_out")
    excluded = Counter(p.excluded for p in people if p.status == "completed" and not p.analysed)
    orders = Counter(", then ".join(person.arms) for person in results.analysed)
    counts = [
        ("Arrived", len(people) + gone.total()),
        ("Declined", gone["declined"]),
        ("Left before consenting", gone["left"]),
        ("Yet to consent", status["arrived"]),
        ("Withdrew", gone["withdrew"]),
        ("Still taking part", status["active"]),
        ("Timed out", status["timed_out"]),
        *((f"Timed out: {where}", count) for where, count in sorted(dropped.items())),
        ("Completed", status["completed"]),
        ("Excluded", excluded.total()),
        *((f"Excluded: {reason}", count) for reason, count in excluded.most_common()),
        ("Analysed", len(results.analysed)),
        *((f"Analysed: {order}", count) for order, count in sorted(orders.items())),
    ]
    rows = [[title, str(count)] for title, count in counts]
    note = "Of those who withdrew only the count remains, so their arms are not known."
    return Table("flow", "Participant flow", ["", "n"], rows, note if gone["withdrew"] else "")


def attention(results: Results) -> Table:
    completed = [person for person in results.people if person.status == "completed"]
    rows = []
    for moment in MOMENTS:
        for question in results.design.questions(moment):
            if question.expect is None:
                continue
            failed = [
                person
                for person in completed
                if any(not a.passed for a in person.answers if a.question == question)
            ]
            kept = sum(person.analysed for person in failed)
            rows.append([question.text, *map(str, (len(completed), len(failed), kept))])
    header = ["Check", "Completed", "Failed", "Failed, yet analysed"]
    note = "Failing a check excludes nobody by itself."
    return Table("attention", "Attention checks", header, rows, note)


def answers(results: Results, moment: Moment, caption: str) -> Table:
    """The questions that are asked once and are about no learner, such as demographics."""
    rows = []
    for question in results.design.questions(moment):
        if question.expect is not None or question.type == "learner":
            continue
        found: list[tuple[str, str]] = []
        words = Counter(results.answers(moment, question.id, str).values())
        given = words.total()
        if question.type == "choice":
            found = [(each, tables.count_of(words[each], given)) for each in question.options]
        elif question.type == "text":
            found = [("Answered, in words that are in the export", str(given))]
        else:
            values = list(results.answers(moment, question.id, float).values())
            given, found = len(values), [("Mean ± standard deviation", tables.spread(values))]
            if values:
                span = f"{median(values):g} ({min(values):g} to {max(values):g})"
                found.append(("Median (range)", span))
        if skipped := len(results.analysed) - given:
            found.append(("No answer", str(skipped)))
        rows += [["" if line else question.text, *cells] for line, cells in enumerate(found)]
    return Table(moment.replace("_", "-"), caption, ["Question", "Answer", ""], rows, stubs=2)


def version_warnings(results: Results) -> list[str]:
    people = results.analysed
    met = Counter(version for person in people for version in set(person.versions))
    warnings = []
    if met.keys() - {results.version}:
        listed = "; ".join(f"{version} (n = {count})" for version, count in sorted(met.items()))
        warnings.append(
            f"The code changed after the study was opened with version {results.version}."
            f" Analysed participants met: {listed}."
        )
    if len({frozenset(person.versions) for person in people}) > 1:
        warnings.append("The code's version differs between participants.")
    if straddling := [person.pseudonym for person in people if len(set(person.versions)) > 1]:
        warnings.append(f"The code changed while these took part: {', '.join(straddling)}.")
    if results.language_replaced_at:
        when = datetime.fromtimestamp(results.language_replaced_at, timezone.utc)
        warnings.append(
            f"The language model changed on {when:%Y-%m-%d at %H:%M} UTC. The retrained one that"
            " the study had frozen held sentences that their writer took back, so it was deleted."
            " Later messages were read by the shipped model that it was built on."
        )
    return warnings


def _whereabouts(person: Person) -> str:
    if person.sittings:
        return f"{person.sittings[-1].arm}, at the {person.stage} stage"
    return (
        f"before meeting {', '.join(person.arms[:1]) or 'a learner'}, at the {person.stage} stage"
    )
