"""The four tables of the paper on the teacher's experience, with its values beside ours."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.activities.study.results import outcomes, tables
from bot.activities.study.results.records import Results
from bot.activities.study.results.tables import NOTHING, Table
from bot.activities.study.results.teaching import measure

CREDIT = (
    "“Paper” columns quote Filipe Reynaud, Eugénio Ribeiro and David Martins de Matos (2022),"
    " “Active Learning Improves the Teacher's Experience: A Case Study in a Language Grounding"
    " Scenario”, Proc. IberSPEECH 2022, 141–145, doi:10.21437/IberSPEECH.2022-29. Its 20 teachers"
    " had other photos and other software, so no test is made against its values."
)
COUNTED = "Counts are in brackets."
QUOTED = "“Paper” columns are from Reynaud et al. (2022)."

#: The paper's values for its passive agent and its active one.
Published = tuple[str, str]

UNPUBLISHED = (NOTHING, NOTHING)
ACCURACY = {
    "learning_accuracy": ("85%", "93%"),
    "testing_accuracy": ("73%", "87%"),
    "label_accuracy": ("62%", "76%"),
    "confirmation_accuracy": ("73%", "86%"),
    "demonstration_accuracy": ("84%", "100%"),
}
INTENTS = {
    "description": ("26%", "28%"),
    "confirmation": ("20%", "30%"),
    "rejection": ("3%", "1%"),
    "clarification": ("2%", "0%"),
    "label_query": ("18%", "16%"),
    "confirmation_query": ("12%", "9%"),
    "demonstration_query": ("12%", "12%"),
    "other": ("7%", "4%"),
}
TURNS, TURNS_A_TEACHER = ("532", "688"), ("26.6", "34.4")
RATINGS = {
    "difficulty": ("Teaching difficulty", ("2.30 ± 1.17", "2.40 ± 1.43")),
    "clarity": ("Mental model clarity", ("3.70 ± 0.86", "4.25 ± 0.72")),
    "intelligence": ("Perceived intelligence", ("3.50 ± 1.05", "4.00 ± 0.92")),
    "enjoyment": ("Enjoyability", ("4.35 ± 0.99", "4.55 ± 0.69")),
}
# The paper does not say how the passive agent's other 20% were split.
CONTROL = {
    "I did": ("80%", "25%"),
    "The learner did": (NOTHING, "20%"),
    "Both of us": (NOTHING, "55%"),
}
SELECTIONS = {
    "preference": ("Preference", ("15%", "85%"), {}),
    "appropriateness": ("Appropriateness", ("0%", "100%"), {"Both": "0%", "Neither": "0%"}),
    "speed": ("Learning speed", ("15%", "60%"), {"Both": "20%", "Neither": "5%"}),
    "naturalness": ("Natural dialog", ("5%", "80%"), {"Both": "15%", "Neither": "0%"}),
}

Row = tuple[str, Iterable[str], Published]


def paper_intent(intent: str | None) -> str:
    return intent if intent in INTENTS and intent else "other"


def accuracy(results: Results) -> Table:
    measured = [measure(results, key) for key in ACCURACY]
    rows = [(o.title, map(o.summary, results.arms), ACCURACY[o.key]) for o in measured]
    note = (
        "Mean ± standard deviation over participants. Learning accuracy is the paper's: the"
        " final learner on the examples it was given. Tutee recalls a taught photo exactly, so"
        " this is 100% by construction; leave-one-out accuracy is the informative figure."
        " In testing, “I don't know” about a taught class is wrong."
    )
    return _beside(results, "accuracy", "Accuracy achieved by the learner", rows, note)


def intents(results: Results) -> Table:
    counts = [
        Counter(paper_intent(t.intent) for s in results.sittings(arm).values() for t in s.turns)
        for arm in results.arms
    ]
    rows: list[Row] = [
        (
            intent.replace("_", " ").capitalize(),
            [tables.count_of(each[intent], each.total()) for each in counts],
            published,
        )
        for intent, published in INTENTS.items()
    ]
    turns = measure(results, "teacher_turns")
    rows.append(("Teacher turns in all", [str(each.total()) for each in counts], TURNS))
    rows.append(("Turns a teacher", map(turns.summary, results.arms), TURNS_A_TEACHER))
    note = (
        "Turns of both phases, pooled over participants, with counts in brackets. A turn counts"
        " under its corrected intent if it has one, and otherwise under the predicted one."
        " Intents that the paper lacks, such as a photo sent without words, are under Other."
    )
    return _beside(results, "intents", "Intents among teacher turns", rows, note)


def ratings(results: Results) -> Table:
    rows: list[Row] = []
    for question in results.design.questions("after_arm"):
        if question.type in ("likert", "number") and question.expect is None:
            [outcome] = outcomes.of_question(results, question)
            # A rating on another scale cannot be set beside the paper's.
            known = RATINGS if (question.type, question.points) == ("likert", 5) else {}
            title, published = known.get(question.id, (outcome.title, UNPUBLISHED))
            rows.append((title, map(outcome.summary, results.arms), published))
    note = "Mean ± standard deviation."
    return _beside(results, "ratings", "Ratings of the teaching experience", rows, note)


def choices(results: Results) -> Table:
    rows: list[Row] = []
    for question in results.design.questions("after_arm"):
        if question.type == "choice" and question.expect is None:
            known = CONTROL if question.id == "control" else {}
            each = zip(question.options, outcomes.of_question(results, question), strict=True)
            rows += [
                (o.title, map(o.summary, results.arms), known.get(option, UNPUBLISHED))
                for option, o in each
            ]
    return _beside(results, "choices", "Choices made after each learner", rows, COUNTED)


def selections(results: Results) -> Table:
    questions = [q for q in results.design.questions("at_end") if q.type == "learner"]
    extras = list(dict.fromkeys(option for q in questions for option in q.options))
    rows = []
    for question in questions:
        unknown: tuple[str, Published, dict[str, str]]
        unknown = (outcomes.title_of(question), UNPUBLISHED, {})
        title, published, others = SELECTIONS.get(question.id, unknown)
        counts = Counter(results.answers("at_end", question.id, str).values())
        ours = {key: tables.count_of(counts[key], counts.total()) for key in results.arms + extras}
        row = [title, *_interleaved(results, map(ours.__getitem__, results.arms), published)]
        for option in extras:
            row += [ours[option] if option in question.options else NOTHING]
            row += [others.get(option, NOTHING)]
        rows.append(row)
    header = _header(results) + [cell for option in extras for cell in (option, "Paper")]
    caption, quoted = "Teachers' selections between the learners", range(2, len(header), 2)
    return Table("selections", caption, header, rows, f"{COUNTED} {QUOTED}", quoted=quoted)


def _beside(results: Results, key: str, caption: str, rows: Sequence[Row], note: str) -> Table:
    cells = [[title, *_interleaved(results, ours, published)] for title, ours, published in rows]
    header = _header(results)
    return Table(key, caption, header, cells, f"{note} {QUOTED}", quoted=range(2, len(header), 2))


def _header(results: Results) -> list[str]:
    ours = (f"{arm} (n = {len(results.sittings(arm))})" for arm in results.arms)
    return ["", *_interleaved(results, ours, ("Paper, passive", "Paper, active"))]


def _interleaved(results: Results, ours: Iterable[str], published: Published) -> list[str]:
    pairs = zip(results.design.arms, ours, strict=True)
    return [cell for arm, its in pairs for cell in (its, published[arm.policy != "passive"])]
