"""The report: one page that needs nothing else, and its tables as LaTeX."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timezone
from itertools import count
from pathlib import Path

from jinja2 import FileSystemLoader, StrictUndefined

from bot.activities.study.results import (
    conduct,
    figures,
    lessons,
    methods,
    omnibus,
    outcomes,
    paper,
    teaching,
)
from bot.activities.study.results.outcomes import Outcome
from bot.activities.study.results.records import Results
from bot.activities.study.results.scoring import TITLES
from bot.activities.study.results.tables import LATEX_PREAMBLE, Table
from bot.web import files

SIMULATED = "Simulated data"
#: These keep the paper's numbers. Every other table is numbered from S1.
NUMBERS = {"accuracy": "1", "intents": "2", "ratings": "3", "selections": "4"}


@dataclass(frozen=True)
class Plot:
    caption: str
    svg: str


Block = str | Table | Plot


@dataclass(frozen=True)
class Report:
    html: str
    latex: str


def build(results: Results, warnings: Sequence[str] = ()) -> Report:
    mark = SIMULATED if results.simulated else ""
    is_lesson = results.design.is_lesson
    written = (_lesson_sections if is_lesson else _sections)(results, mark)
    sections = {
        title: [_marked(b, mark) for b in blocks if not isinstance(b, Table) or b.rows]
        for title, blocks in written.items()
    }
    blocks = [block for each in sections.values() for block in each]
    shown, others = [block for block in blocks if isinstance(block, Table)], count(1)
    fixed, prefix = ({}, "") if is_lesson else (NUMBERS, "S")
    pages = files.templates(FileSystemLoader(Path(__file__).parent), undefined=StrictUndefined)
    html = pages.get_template("report.html").render(
        results=results,
        mark=mark,
        opened=datetime.fromtimestamp(results.opened_at, timezone.utc).date(),
        warnings=[*warnings, *_cautions(results), *conduct.version_warnings(results)],
        sections={title: blocks for title, blocks in sections.items() if blocks},
        numbers={table.key: fixed.get(table.key) or f"{prefix}{next(others)}" for table in shown},
    )
    heading = f"% {mark}: no person took part.\n" if mark else ""
    return Report(html, "\n".join([LATEX_PREAMBLE + heading, *(each.latex() for each in shown)]))


def _sections(results: Results, mark: str) -> dict[str, list[Block]]:
    measured = [*teaching.tested(results), *outcomes.asked_after_arms(results)]
    primary = [each for each in measured if each.key == results.design.primary_outcome]
    others = [each for each in measured if each not in primary]
    curves = teaching.curves(results)
    equal = teaching.at_equal_descriptions(results, curves)
    secondary = [*outcomes.contrasts(results, others + equal), *outcomes.votes(results)]
    paired = results.design.design == "within"
    note = "A test uses only those with a value in both arms." if paired else ""
    tests = list(outcomes.contrasts(results, primary))
    return {
        "Primary outcome": [
            outcomes.means_table(results, "primary", "The primary outcome in each arm", primary),
            outcomes.tests_table("primary-tests", "The primary outcome, compared", tests),
        ],
        "Method": [methods.procedure(results), methods.analysis(results)],
        "Beside the paper": [
            paper.CREDIT,
            paper.accuracy(results),
            paper.intents(results),
            paper.ratings(results),
            paper.selections(results),
            paper.choices(results),
        ],
        "What was learned": _learned(results, curves, equal, mark),
        "Ratings": _likert(results, mark),
        "Secondary outcomes": [
            outcomes.tests_table("secondary", "Secondary outcomes, compared", secondary, note)
        ],
        "Order effects": _order(results, primary, others),
        "Participants": _participants(results),
    }


def _lesson_sections(results: Results, mark: str) -> dict[str, list[Block]]:
    measured = lessons.measures(results)
    everything = [*measured, *outcomes.asked_after_arms(results)]
    primary = [each for each in everything if each.key == results.design.primary_outcome]
    # A program's speed is no outcome, so it is never tested.
    idle = [each for each in measured if results.simulated and not each.share]
    others = [each for each in everything if each not in (*primary, *idle)]
    tested = [each for each in primary if each not in idle]
    pairs = list(outcomes.contrasts(results, tested))
    secondary = [*outcomes.contrasts(results, others), *outcomes.votes(results)]
    curves = lessons.curves(results)
    scores = {arm: values.values() for arm, values in measured[0].values.items()}
    caption = (
        "Left: right answers over each stretch of the lesson, plotted at its last photo. A strategy"
        " that shows hard photos lowers its own curve, so only the test compares what was learned."
        " Right: each participant's test score, and means with 95% confidence intervals."
    )
    plots = [Plot(caption, figures.lesson(curves, scores, mark))] if results.analysed else []
    several = [methods.omnibus(results)] if len(results.arms) > 2 else []
    return {
        "Primary outcome": [
            outcomes.arms_table(results, "primary", "The primary outcome in each arm", primary),
            omnibus.table(results, "omnibus", "The primary outcome, over all arms", tested),
            outcomes.tests_table("primary-tests", "The primary outcome, pair by pair", pairs),
        ],
        "Method": [
            methods.lesson_procedure(results),
            " ".join([methods.analysis(results), *several]),
        ],
        "Scores and response times": [
            *plots,
            outcomes.arms_table(results, "scores", "Scores and response times", measured),
            lessons.curves_table(curves),
        ],
        "What was confused": [*lessons.confusions(results)],
        "Ratings": _likert(results, mark),
        "Secondary outcomes": [
            omnibus.table(
                results, "secondary-omnibus", "Secondary outcomes, over all arms", others
            ),
            outcomes.tests_table("secondary", "Secondary outcomes, pair by pair", secondary),
        ],
        "Order effects": _order(results, tested, others) if results.design.arms_each > 1 else [],
        "Participants": _participants(results),
    }


def _participants(results: Results) -> list[Block]:
    return [
        conduct.flow(results),
        conduct.attention(results),
        conduct.answers(results, "before", "Demographics and other opening questions"),
        conduct.answers(results, "at_end", "Closing questions"),
    ]


def _learned(
    results: Results, curves: teaching.Curves, equal: list[Outcome], mark: str
) -> list[Block]:
    own = results.design.own_photos
    keys = [k for k in TITLES if k not in paper.ACCURACY and not (own and "unseen" in k)]
    measured = [teaching.measure(results, key) for key in keys] + equal
    measured.sort(key=lambda outcome: not outcome.share)
    blocks: list[Block] = [
        "A description is a photo given a name, by describing it or by confirming a guess."
        " Leave-one-out accuracy names each taught photo from the others, by forced choice; the"
        " only photo of a name is always missed. It is harsher on a learner that asked about the"
        " hard photos.",
        outcomes.means_table(results, "learned", "Accuracy and effort", measured),
    ]
    if own:
        return [*blocks, "Learning curves and accuracy on unseen photos need a gallery."]
    blocks.append(
        "Unseen photos are the gallery's photos of the taught classes that never came up while"
        " teaching. A name stands for the class of most of its examples at the time. “I don't"
        " know” counts as wrong, except under forced choice, which takes the likeliest name."
    )
    if not any(curves.values()):
        return [
            *blocks,
            "Learning curves cannot be computed: no analysed sitting has unseen photos.",
        ]
    common = teaching.common_count(results)
    panels = {title: teaching.series(curves, key) for key, title in teaching.SCORINGS.items()}
    caption = (
        "Learning curves: means with 95% confidence bands, and the number of teachers at each"
        " point. Later points hold only those who went on."
    )
    if common:
        caption += (
            f" The arms are compared at the dotted line, {common} descriptions: the most that"
            f" {teaching.REACHED_BY:.0%} of every arm reached."
        )
    plot = Plot(caption, figures.learning_curves(panels, common, mark))
    return [*blocks, plot, teaching.curves_table(curves)]


def _likert(results: Results, mark: str) -> list[Block]:
    items = []
    for moment in conduct.MOMENTS:
        groups = {arm: arm for arm in results.arms} if moment == "after_arm" else {"All": None}
        for q in results.design.questions(moment):
            if q.type == "likert" and q.expect is None:
                given = {
                    name: list(results.answers(moment, q.id, float, arm).values())
                    for name, arm in groups.items()
                }
                items += [(q, given)] if any(given.values()) else []
    caption = "Likert ratings. Each segment is numbered with its answer."
    return [Plot(caption, figures.likert(items, mark))] if items else []


def _order(results: Results, primary: list[Outcome], others: list[Outcome]) -> list[Block]:
    if results.design.design == "between" or len(results.arms) < 2:
        return ["Each participant met one learner, so there is no order to have an effect."]
    rated = {q.id for q in results.design.questions("after_arm") if q.type == "likert"}
    watched = {"testing_accuracy", "teacher_turns", "descriptions", *rated}
    return [*outcomes.order_tables(results, primary, [o for o in others if o.key in watched])]


def _cautions(results: Results) -> list[str]:
    analysed, planned = len(results.analysed), results.design.participants
    if not analysed:
        return ["Nobody has completed the study and been kept, so no outcome can be computed."]
    if analysed == 1:
        return ["With one participant, no spread, interval or test can be computed."]
    if analysed < planned:
        return [
            f"Only {analysed} of the {planned} planned participants are analysed. The p values"
            " do not allow for looking early and stopping at a good result."
        ]
    return []


def _marked(block: Block, mark: str) -> Block:
    if isinstance(block, str) or not mark:
        return block
    return replace(block, caption=f"{mark}: {block.caption}")
