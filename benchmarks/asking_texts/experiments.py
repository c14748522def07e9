"""Train on a source, ask on a target, and print and draw the results."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice, product

import numpy as np
import torch
from threadpoolctl import threadpool_limits

from benchmarks.asking_texts import entities, pal, sentiment
from benchmarks.asking_texts.corpora import FILES
from benchmarks.asking_texts.episode import Asker, Episodes, at_random, by_policy, by_rating
from benchmarks.figures import draw_curves
from benchmarks.imitation_trials import cached
from benchmarks.tables import print_table
from policies import make_policy
from policies.comparison import areas, estimate
from policies.imitation import Imitation, dagger
from policies.imitation.settings import Settings

MARKS = np.array([1, *range(5, 101, 5)])
# A learned policy is trained twice, and the trials take these in turn.
TRAINING_SEEDS = (100, 101)
# Settings were chosen on the sources, and on English. The targets had no part in that.
PRODUCTS = {"dvd": "books", "kitchen": "electronics"}
TARGETS = ("German", "Danish", "Portuguese")

_TASKS = [
    f"benchmarks/asking_texts/{n}.py" for n in ("corpora", "episode", "sentiment", "entities")
]
_FIXED_SOURCE = (*_TASKS, "learner/*.py", "policies/*.py", "policies/imitation/oracle.py")
_LEARNED_SOURCE = (*_FIXED_SOURCE, "policies/imitation/*.py", "benchmarks/asking_texts/pal.py")

Curves = dict[str, np.ndarray]  # by way of asking: (trials, marks), in percent


@dataclass(frozen=True)
class Source:
    """Where policies learn."""

    practice: Callable[..., Episodes]
    data: str | tuple[str, ...]
    episodes: int


@cache
def learned(method: str, source: Source) -> list[Asker]:
    problems = source.practice(source.data)
    if method == "PAL":
        return [pal.train(problems, source.episodes, seed) for seed in TRAINING_SEEDS]
    settings = (Settings(episodes=source.episodes, seed=seed) for seed in TRAINING_SEEDS)
    return [by_policy(Imitation(scorer=dagger.train(problems, one))) for one in settings]


def curves(askers: Sequence[Asker], trials: Episodes, count: int) -> np.ndarray:
    """A seed gives every asker the same pool and the same test."""
    scores = []
    for seed in range(count):
        episode = trials(random := np.random.default_rng(seed))
        rows = askers[seed % len(askers)](episode, random)
        for more in np.diff(MARKS, prepend=0):
            for row in islice(rows, more):
                episode.label(row)
            scores.append(100 * episode.score())
    return np.reshape(scores, (count, len(MARKS)))


def compare(
    title: str,
    trials: Episodes,
    count: int,
    sources: Mapping[str, Source],
    controls: Mapping[str, Asker],
) -> Curves:
    """Results are kept on disk for as long as the code behind them is unchanged."""

    def run(name: str, code: Sequence[str], askers: Callable[[], list[Asker]]) -> None:
        key = (title, name, count, MARKS, TRAINING_SEEDS, [s.episodes for s in sources.values()])
        results[name] = cached(key, code, lambda: curves(askers(), trials, count))

    results: Curves = {}
    fixed = {
        "random": at_random,
        **controls,
        "uncertainty": by_rating(lambda survey: 1 - survey.confidence),
        "diversity": by_policy(make_policy("diversity")),
        "herding": by_policy(make_policy("herding")),
    }
    for name, asker in fixed.items():
        run(name, _FIXED_SOURCE, [asker].copy)
    for method, (suffix, source) in product(("PAL", "imitation"), sources.items()):
        run(method + suffix, _LEARNED_SOURCE, partial(learned, method, source))
    shipped = [by_policy(make_policy("imitation"))]
    run("shipped", (*_LEARNED_SOURCE, "policies/imitation/fitted/*"), shipped.copy)
    return results


def interval(values: np.ndarray, sign: str = "+") -> str:
    value, _, high = estimate(values)
    return f"{value:{sign}.1f} ± {high - value:.1f}"


def report(title: str, results: Curves) -> None:
    area = {name: areas(MARKS, runs) for name, runs in results.items()}
    rows = []
    for name, runs in results.items():
        leads = [
            "" if name == rival else interval(area[name] - area[rival])
            for rival in ("random", "uncertainty", "herding")
        ]
        by_training = (area[name] - area["random"]).reshape(-1, len(TRAINING_SEEDS)).mean(axis=0)
        each = ", ".join(f"{lead:+.1f}" for lead in by_training)
        each = each if name.startswith(("PAL", "imitation")) else ""
        rows.append([name, interval(runs[:, -1], ""), area[name].mean(), *leads, each])
    leads = ["Over random", "Over uncertainty", "Over herding", "Over random, by training"]
    print_table(title, ["Asking", "At 100 labels", "Area", *leads], rows)


def run_sentiment(count: int = 30, episodes: int = 300) -> None:
    panels, starts, rows = {}, {}, []
    for target, domain in PRODUCTS.items():
        pair, source = f"{domain} to {target}", {"": Source(sentiment.practice, domain, episodes)}
        warm = sentiment.warm(domain, target)
        for start, trials in (("cold", sentiment.cold(target)), ("warm", warm)):
            title = f"{pair}, {start} start"
            panels[title] = compare(title, trials, count, source, {})
            report(f"Accuracy (%), {title}", panels[title])
        direct = np.array([100 * warm(np.random.default_rng(s)).score() for s in range(count)])
        starts[pair] = {
            "direct transfer": np.repeat(direct[:, None], len(MARKS), axis=1),
            **{f"{s} start": panels[f"{pair}, {s} start"]["imitation"] for s in ("cold", "warm")},
        }
        from_cold, from_warm = (starts[pair][f"{s} start"][:, -1] for s in ("cold", "warm"))
        scores = [interval(values, "") for values in (direct, from_cold, from_warm)]
        leads = (from_cold - direct, from_warm - direct, from_warm - from_cold)
        rows.append([pair, *scores, *map(interval, leads)])
    leads_named = ["Cold over direct", "Warm over direct", "Warm over cold"]
    headings = ["Products", "Direct", "Cold", "Warm", *leads_named]
    print_table("Accuracy (%) after 100 labels chosen by imitation", headings, rows)
    draw_curves("texts-sentiment", panels, MARKS, columns=2)
    draw_curves("texts-starts", starts, MARKS)


def run_entities(count: int = 12, episodes: int = 100) -> None:
    panels, rows = {}, []
    for target in TARGETS:
        others = tuple(language for language in FILES if language != target)
        sources = {
            ", English": Source(entities.practice, ("English",), episodes),
            ", three": Source(entities.practice, others, episodes),
        }
        controls = {"longest": entities.longest}
        panels[target] = compare(target, entities.trial(target), count, sources, controls)
        report(f"Entity F1 (%), {target}", panels[target])
        area = {name: areas(MARKS, runs) for name, runs in panels[target].items()}
        pairs = [(f"imitation{suffix}", f"PAL{suffix}") for suffix in sources]
        pairs.append(("imitation, three", "imitation, English"))
        rows.append([target, *(interval(area[one] - area[other]) for one, other in pairs)])
    headings = ["Target", "Over PAL, English", "Over PAL, three", "Three over English"]
    print_table("Imitation's lead in area", headings, rows)
    draw_curves("texts-entities", panels, MARKS, "Sentences labelled", "Entity F1 (%)")


def main() -> None:
    # Sums that are split among threads round differently, and the results would follow.
    torch.set_num_threads(1)
    with threadpool_limits(1):
        run_sentiment()
        run_entities()
