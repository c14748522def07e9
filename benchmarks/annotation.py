"""Active annotation beside one sentence at a time, with a simulated annotator.

The method's settings and the classifier's were chosen on every other intent of each set
(`tuning=True`). The table is measured on the rest, with other seeds.
"""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from time import perf_counter

import numpy as np
from scipy import stats
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from threadpoolctl import threadpool_limits

from benchmarks.chats import read_csv
from benchmarks.tables import print_table
from bot.policy_lab.shelf import Shelf
from learner import models_folder
from nlu.annotation import Annotator, Decision, Screen, embed, labels_of
from nlu.encoder import SMALL

SETS = {"clinc150": ("train", "valid"), "banking77": ("train",)}
# 1,000 in all. CLINC150 has only 120 sentences an intent outside its test set.
SIZES = (120, 120, 120, 120, 120, 110, 80, 60, 45, 35, 25, 20, 15, 10)
LABEL_SECONDS, SENTENCE_SECONDS, ERRORS = 12.6, 1.5, 0.05
DRAWS = 50
# The regularisation that suits the baseline best.
C = 1.0


@dataclass(frozen=True)
class Sentences:
    texts: np.ndarray
    intents: np.ndarray
    vectors: np.ndarray

    def take(self, rows: np.ndarray) -> "Sentences":
        return Sentences(self.texts[rows], self.intents[rows], self.vectors[rows])


#: Yields screens, and reads the answers from the list, which grows meanwhile.
Method = Callable[[list[str], np.ndarray, list[Decision]], Iterator[Screen]]


@cache
def load(name: str, parts: tuple[str, ...]) -> Sentences:
    rows = [row for part in parts for row in read_csv(f"{name}/{part}.csv")]
    texts = [row["text"] for row in rows]
    listing = hashlib.sha256("\n".join(texts).encode()).hexdigest()[:8]
    shelf = Shelf(models_folder().parent / "vectors")
    vectors = shelf.kept(f"{name}-{listing}-{SMALL}", lambda: embed(texts, models_folder()))
    return Sentences(np.array(texts), np.array([row["intent"] for row in rows]), vectors)


def draw(name: str, seed: int, tuning: bool) -> tuple[Sentences, Sentences]:
    """A pool, and the test sentences of its intents."""
    every, test = load(name, SETS[name]), load(name, ("test",))
    random = np.random.default_rng([seed, tuning])
    counts = Counter(every.intents)
    left, rows = sorted(counts)[tuning::2], []
    for size in SIZES:
        intent = random.choice([each for each in left if counts[each] >= size])
        left.remove(intent)
        rows += list(random.choice(np.flatnonzero(every.intents == intent), size, replace=False))
    pool = every.take(random.permutation(rows))
    return pool, test.take(np.isin(test.intents, pool.intents))


def seconds(screen: Screen) -> float:
    if screen.kind == "neighbours":
        return SENTENCE_SECONDS * len(screen.ids)
    return LABEL_SECONDS + SENTENCE_SECONDS * (len(screen.ids) - 1)


def answer(screen: Screen, intents: np.ndarray, random: np.random.Generator) -> Decision:
    """The simulated annotator, who gains nothing from a suggested label and never skips.

    Of mixed pivots it labels the commonest intent, or the first on a tie, and refuses the rest.
    """
    shown = {at: str(intents[at]) for at in screen.ids}
    meant = label = screen.label
    if screen.kind != "neighbours":
        meant = label = Counter(shown.values()).most_common(1)[0][0]
        # Choosing the label is the judgement on one sentence; each other gets a yes or no.
        del shown[next(at for at in shown if shown[at] == meant)]
        if random.random() < ERRORS:
            label = str(random.choice(sorted(set(intents) - {meant})))
    refused = [at for at in shown if (shown[at] == meant) == (random.random() < ERRORS)]
    return screen.answer(label, refused)


def ours(
    texts: list[str], vectors: np.ndarray, decisions: list[Decision], baseline: bool = False
) -> Iterator[Screen]:
    annotator = Annotator(range(len(texts)), texts, vectors, baseline=baseline)
    while screen := annotator.next_screen():
        yield screen
        annotator.record(decisions[-1])


def baseline(texts: list[str], vectors: np.ndarray, decisions: list[Decision]) -> Iterator[Screen]:
    return ours(texts, vectors, decisions, baseline=True)


def paper(texts: list[str], vectors: np.ndarray, decisions: list[Decision]) -> Iterator[Screen]:
    """A random k-means cluster's three most central sentences, then their ten nearest."""
    means = KMeans(round(len(texts) ** 0.5), n_init=1, random_state=0).fit(vectors)
    random = np.random.default_rng(0)

    def nearest(point: np.ndarray, rows: np.ndarray, count: int) -> tuple[int, ...]:
        rows = np.setdiff1d(rows, list(labels_of(decisions)))
        return tuple(rows[np.argsort(-vectors[rows] @ point)[:count]].tolist())

    while len(labels_of(decisions)) < len(texts):
        cluster = random.integers(means.n_clusters)
        members = np.flatnonzero(means.labels_ == cluster)
        if pivots := nearest(means.cluster_centers_[cluster], members, 3):
            yield Screen("cluster", pivots)
            last = decisions[-1]
            near = nearest(vectors[list(last.yes)].mean(axis=0), np.arange(len(texts)), 10)
            yield Screen("neighbours", near, last.label or "")


def annotate(method: Method, pool: Sentences, minutes: float, seed: int) -> dict[int, str]:
    """A screen that would not be finished in time is not answered."""
    decisions: list[Decision] = []
    random, left = np.random.default_rng(seed), 60 * minutes
    for screen in method(pool.texts.tolist(), pool.vectors, decisions):
        if (left := left - seconds(screen)) < 0:
            break
        decisions.append(answer(screen, pool.intents, random))
    return labels_of(decisions)


def measure(name: str, method: Method, minutes: float, seed: int, tuning: bool) -> list[float]:
    """Test macro-F1, labels found (given rightly at least once), sentences, and % right."""
    pool, test = draw(name, seed, tuning)
    labels = annotate(method, pool, minutes, seed)
    classifier = LogisticRegression(C=C, class_weight="balanced", max_iter=500)
    classifier.fit(pool.vectors[list(labels)], list(labels.values()))
    score = f1_score(test.intents, classifier.predict(test.vectors), average="macro")
    right = [label for at, label in labels.items() if label == pool.intents[at]]
    return [100 * score, len(set(right)), len(labels), 100 * len(right) / len(labels)]


def interval(values: np.ndarray) -> str:
    half = stats.t.ppf(0.975, len(values) - 1) * stats.sem(values)
    return f"{values.mean():.1f} ± {half:.1f}"


def quality(name: str) -> None:
    runs: list[tuple[str, Method, float]] = [
        ("One at a time", baseline, 25),
        ("One at a time", baseline, 12.5),
        ("The paper's method", paper, 12.5),
        ("Tutee", ours, 12.5),
    ]
    results = [
        np.array([measure(name, method, minutes, 1000 + at, False) for at in range(DRAWS)]).T
        for _, method, minutes in runs
    ]
    rows = []
    for (title, _, minutes), (score, found, count, right) in zip(runs, results, strict=True):
        gain, complete = interval(score - results[0][0]), f"{sum(found == len(SIZES))} of {DRAWS}"
        figures = [interval(score), gain, interval(found), complete, round(count.mean())]
        rows.append([title, minutes, *figures, right.mean()])
    headings = ["Method", "Minutes", "Macro-F1", "Over the first row", "Labels found", "All 14"]
    print_table(name, [*headings, "Labelled", "Right (%)"], rows)


def speed() -> None:
    """As the console does it: a new annotator for each screen."""
    parts = [load(name, files) for name, files in SETS.items()]
    fields = zip(*((each.texts, each.intents, each.vectors) for each in parts), strict=True)
    every, random = Sentences(*map(np.concatenate, fields)), np.random.default_rng(0)
    times = {}
    for size in (1000, 20_000):
        pool = every.take(random.permutation(len(every.texts))[:size])
        texts, taken = pool.texts.tolist(), []
        decisions: list[Decision] = []
        for _ in range(40):
            start = perf_counter()
            screen = Annotator(range(size), texts, pool.vectors, decisions).next_screen()
            taken.append(1000 * (perf_counter() - start))
            assert screen
            decisions.append(answer(screen, pool.intents, random))
        times[size] = float(np.median(taken))
    rows = [[f"{size:,}", round(each), each / times[1000]] for size, each in times.items()]
    print_table("Choosing a screen", ["Sentences", "Median (ms)", "Ratio"], rows)


def main() -> None:
    with threadpool_limits(1):
        for name in SETS:
            quality(name)
        speed()


if __name__ == "__main__":
    main()
