"""The two levels on people's descriptions of making coffee, and routines found where none is."""

import json
import re
import tempfile
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from rapidfuzz import process
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold
from sklearn.pipeline import make_pipeline

from benchmarks.chats import TEXT, read_csv
from benchmarks.phrasing import SENTENCES
from benchmarks.tables import print_table
from bot.config import load_config
from bot.models import load_language
from learner import models_folder
from nlu import checks
from nlu.efforts import fitting
from nlu.efforts.levels import Levels, first_level, overruled, token_tags, word_vectors
from nlu.efforts.phrases import second_level
from nlu.encoder import SMALL
from nlu.reader import shared_encoder
from nlu.words import split_words

OUR_TAGS = {"DECL": "DECL", "DESC": "SPEC", "ELSE": "MISC"}
FOLDS = 5
#: From a text to whether it teaches, and its tokens' tags.
Model = Callable[[str], tuple[bool, Sequence[str]]]


@dataclass(frozen=True)
class Case:
    """A row of one of the corpus's two files, so it has either `teaching` or `tags`."""

    text: str
    #: The same for a description's rows in both files, and for its repeats.
    group: str
    teaching: bool | None = None
    tags: Sequence[str] = ()

    @property
    def was_read(self) -> bool:
        """This quarter was read while the patterns were written, and the rest never."""
        return any(zlib.crc32(key.encode()) % 4 == 0 for key in (self.group, letters(self.text)))


def letters(text: str) -> str:
    return re.sub("[^a-z]", "", text.lower())


def corpus() -> list[Case]:
    rows = read_csv("kit-teaching/binary.csv")
    cases = [Case(row["text"], letters(row["text"]), row["teaching"] == "1") for row in rows]
    groups = [case.group for case in cases]
    for line in (TEXT / "kit-teaching/tagged.jsonl").read_text("utf-8").splitlines():
        row = json.loads(line)
        text = " ".join(row["tokens"])
        # A few were corrected in only one of the files.
        twin = process.extractOne(letters(text), groups, score_cutoff=97)
        tags = [OUR_TAGS[tag] for tag in row["tags"]]
        cases.append(Case(text, twin[0] if twin else letters(text), tags=tags))
    return cases


def ours(levels: Levels, overrule: bool = True, smooth: bool = True) -> Model:
    def read(text: str) -> tuple[bool, Sequence[str]]:
        words = split_words(text)
        chances = levels.chances(word_vectors(words, shared_encoder(models_folder() / SMALL)))
        tags, effort = second_level(words, chances.tags, smooth), first_level(chances)
        effort = overruled(effort, chances, tags) if overrule else effort
        # As in the product, no word is part of a routine where there is none.
        tagged = [(w.start, t) for w, t in zip(words, tags, strict=True) if effort != "none"]
        return effort == "teaching", token_tags(text, tagged)

    return read


def marks(model: Model, cases: Sequence[Case]) -> np.ndarray:
    """Messages right and in all, then words right and in all."""
    total = np.zeros(4, int)
    for case in cases:
        teaching, tags = model(case.text)
        if case.tags:
            total[2:] += sum(a == b for a, b in zip(tags, case.tags, strict=True)), len(tags)
        else:
            total[:2] += teaching == case.teaching, 1
    return total


def scores(total: np.ndarray) -> list[object]:
    return [total[1], 100 * total[0] / total[1], total[3], 100 * total[2] / total[3]]


HEADINGS = ["", "Messages", "Teaching or not (%)", "Words", "Word tags (%)"]


def unseen_scenario() -> None:
    cases, levels = corpus(), Levels()
    unread = [case for case in cases if not case.was_read]
    rows = [
        [title, *scores(marks(model, its))]
        for title, model, its in (
            ("Three quarters, never read", ours(levels), unread),
            ("Without overruling", ours(levels, overrule=False), unread),
            ("Without smoothing", ours(levels, smooth=False), unread),
            ("Without either", ours(levels, False, False), unread),
            ("The whole corpus, partly seen", ours(levels), cases),
        )
    ]
    print_table("The shipped model on an unseen scenario", HEADINGS, rows)


def fit_ours(cases: Sequence[Case]) -> Model:
    """The same networks, on the corpus alone. What does not teach is a sequence of commands."""
    lessons = []
    for case in cases:
        if case.tags or not case.teaching:
            words = split_words(case.text)
            tokens = [len(case.text[: word.start + 1].split()) - 1 for word in words]
            tags = [case.tags[at] if case.tags else "SPEC" for at in tokens]
            lessons.append(fitting.Lesson(words, "teaching" if case.tags else "commands", tags))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "fold.onnx")
        fitting.fit(lessons, shared_encoder(models_folder() / SMALL), file, epochs=10)
        return ours(Levels(file))


def windows(text: str) -> list[dict[str, str]]:
    padded = ["", "", "", *text.lower().split(), "", "", ""]
    return [{str(at): padded[start + at] for at in range(7)} for start in range(len(padded) - 6)]


def fit_logistic(cases: Sequence[Case]) -> Model:
    """Words and pairs of words for a message; for a word, itself and three on either side."""
    labelled = [case for case in cases if not case.tags]
    first = make_pipeline(CountVectorizer(ngram_range=(1, 2)), LogisticRegression(max_iter=1000))
    first.fit([case.text for case in labelled], [case.teaching for case in labelled])
    second = make_pipeline(DictVectorizer(), LogisticRegression(max_iter=1000))
    rows = [row for case in cases if case.tags for row in windows(case.text)]
    second.fit(rows, [tag for case in cases for tag in case.tags])
    return lambda text: (first.predict([text])[0], second.predict(windows(text)))


def fit_most_frequent(cases: Sequence[Case]) -> Model:
    [(teaching, _)] = Counter(bool(c.teaching) for c in cases if not c.tags).most_common(1)
    [(tag, _)] = Counter(tag for case in cases for tag in case.tags).most_common(1)
    return lambda text: (teaching, [tag] * len(text.split()))


def cross_validation() -> None:
    cases, rows = corpus(), []
    folds = list(GroupKFold(FOLDS).split(cases, groups=[case.group for case in cases]))
    for title, fit in (
        ("Ours", fit_ours),
        ("Logistic regression", fit_logistic),
        ("Most frequent label", fit_most_frequent),
    ):
        each = [marks(fit([cases[i] for i in a]), [cases[i] for i in b]) for a, b in folds]
        rows.append([title, *scores(np.sum(each, axis=0))])
    print_table(f"Cross-validated on that corpus, in {FOLDS} folds", HEADINGS, rows)


def no_routines() -> dict[str, list[str]]:
    def sentences(folder: Path) -> list[str]:
        return [case.text for file in folder.glob("*.tsv") for case in checks.read_cases(file)]

    captions = read_csv("umbc-descriptions/descriptions.csv")
    return {
        "`nlu/sentences`": sentences(checks.SENTENCES),
        "`benchmarks/sentences`": sentences(SENTENCES),
        "UMBC descriptions": sorted({row["text"] for row in captions if row["language"] == "en"}),
        "CLINC150": [row["text"] for row in read_csv("clinc150/test.csv")],
    }


def false_routines() -> None:
    language, rows = load_language(load_config()), []
    for title, texts in no_routines().items():
        found = Counter(language.read_all(text)[0].effort for text in texts)
        rows.append([title, len(texts), found["teaching"], found["commands"]])
    headings = ["Sent without a photo", "Sentences", "Taken for teaching", "Taken for commands"]
    print_table("False routines", headings, rows)


def main() -> None:
    unseen_scenario()
    cross_validation()
    false_routines()


if __name__ == "__main__":
    main()
