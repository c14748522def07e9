"""What a handful of examples teach the language model, and what they cost the rest."""

import random
import resource
import tempfile
from pathlib import Path

from benchmarks.chats import read_csv
from benchmarks.tables import print_table
from bot.activities.teaching.doubting import CHANGING, TO_ANSWER, TO_CHANGE
from bot.config import load_config
from bot.models import load_language
from learner import models_folder
from nlu.checks import Case, fixed_cases, read_cases
from nlu.language import Language
from nlu.retraining import MODEL, Job, retrain

LABELS, EXAMPLES, OTHERS = 5, 5, 500
#: Model-written. Of each intent's wordings, the first three are taught and the rest are tested.
WORDINGS = {
    "forget": "banish the [mug]|banish [lemon] for good|please banish my [spoon]"
    "|banish the [trivet]|Banish [kohlrabi]!|ok banish the [spirit level]|banish my [bike] now",
    "demonstration_query": "conjure up a [cup]|conjure me a [pear]|could you conjure a [key]"
    "|conjure up an [ocarina]|conjure a [red thimble] please|Conjure me up a [gherkin]"
    "|can you conjure up some [tongs]",
    "description": "exhibit a: a [hammer]|exhibit b, the [onion]|i submit in evidence a [shoe]"
    "|exhibit c: a [sextant]|Exhibit A, a [bobbin]|i submit in evidence this [colander]"
    "|submitting in evidence a [kumquat]",
    "knowledge_query": "empty your pockets|turn out your pockets|what's in your pockets"
    "|empty your pockets please|Turn your pockets out!|go on empty those pockets"
    "|whats in ur pockets",
    "ask_less": "zip it|put a sock in it|pipe down"
    "|oh zip it|Put a sock in it, will you|pipe down please|just zip it already",
}


def as_case(marked: str, intent: str) -> Case:
    name = marked.partition("[")[2].partition("]")[0]
    return Case(marked.replace("[", "").replace("]", ""), intent, [name] if name else [])


def acted_on(language: Language, cases: list[Case]) -> int:
    """How many are read rightly, names and all, and surely enough for Tutee to act."""
    read = [(case, language.read(case.text)) for case in cases]
    return sum(
        case.agrees(Case(case.text, reading.intent, reading.names))
        and reading.confidence >= (TO_CHANGE if reading.intent in CHANGING else TO_ANSWER)
        for case, reading in read
    )


def main() -> None:
    rng, config = random.Random(0), load_config()
    train, test = read_csv("clinc150/train.csv"), read_csv("clinc150/test.csv")
    labels = rng.sample(sorted({row["intent"] for row in train}), LABELS)
    taught, reworded = [], []
    for label in labels:
        texts = [row["text"] for row in train if row["intent"] == label]
        taught += [Case(text, f"new_{label}") for text in rng.sample(texts, EXAMPLES)]
    for intent, wordings in WORDINGS.items():
        cases = [as_case(wording, intent) for wording in wordings.split("|")]
        taught += cases[:3]
        reworded += cases[3:]
    others = rng.sample([row["text"] for row in test if row["intent"] not in labels], OTHERS)
    sets = {
        "The examples themselves": taught,
        "Close rewordings, with other names": reworded,
        "CLINC150's test sentences of the new labels": [
            Case(row["text"], f"new_{row['intent']}") for row in test if row["intent"] in labels
        ],
        "Its other sentences, left as small talk": [Case(text, "other") for text in others],
        "The fixed test sentences": fixed_cases(),
        "Set 4": read_cases(Path(__file__).with_name("sentences") / "4.tsv"),
    }
    shipped = load_language(config)
    with tempfile.TemporaryDirectory() as work:
        job = Job(config.rasa, models_folder(), shipped.archive, shipped.archive, taught)
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        retrain(job, Path(work), lambda *_: None)
        spent = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
        retrained = Language(Path(work, MODEL))
    rows = [
        [title, len(cases), acted_on(shipped, cases), acted_on(retrained, cases)]
        for title, cases in sets.items()
    ]
    print_table("Read rightly and surely", ["", "Sentences", "Shipped", "Retrained"], rows)
    print(f"Training and testing took {spent:.0f} s of processor time.\n")


if __name__ == "__main__":
    main()
