"""DAgger (Ross, Gordon and Bagnell, 2011): learn the oracle's choices, where the policy goes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise

import numpy as np
import torch
from torch.nn import functional

from policies.imitation.problems import Problem
from policies.imitation.scorer import HIDDEN, Scorer
from policies.imitation.settings import SCHEDULES, Settings
from policies.imitation.state import FEATURES, prior, state

BATCH = 128
STEPS_AN_EPISODE = 6
LEARNING_RATE = 3e-3
WEIGHT_DECAY = 0.05


def train(
    problems: Callable[[np.random.Generator], Problem],
    settings: Settings,
    on_episode: Callable[[], None] = lambda: None,
) -> Scorer:
    """Train a policy. The same problems and settings give the same weights."""
    random = np.random.default_rng(settings.seed)
    with _repeatable(settings.seed):
        network = _Network(settings.episodes * STEPS_AN_EPISODE)
        shown: list[tuple[np.ndarray, int]] = []
        for episode in range(settings.episodes):
            beta = SCHEDULES[settings.schedule](episode)
            shown += _play(problems(random), network.scorer(), beta, settings.candidates, random)
            for _ in range(STEPS_AN_EPISODE):
                batch = [shown[row] for row in random.integers(len(shown), size=BATCH)]
                network.learn(*map(np.array, zip(*batch, strict=True)))
            on_episode()
        return network.scorer()


def _play(
    problem: Problem, scorer: Scorer, beta: float, candidates: int, random: np.random.Generator
) -> Iterator[tuple[np.ndarray, int]]:
    """Yield each step's candidates, as states, and the oracle's choice, whoever is followed."""
    labelled: list[int] = []
    for _ in range(problem.budget):
        states = state(problem.survey())
        unlabelled = np.delete(np.arange(len(states)), labelled)
        ranked = unlabelled[np.argsort(-scorer(states[unlabelled]), kind="stable")]
        rows = _draw(ranked, candidates, random)
        choice = int(problem.gains(rows).argmax())
        yield states[rows], choice
        row = rows[choice] if random.random() < beta else ranked[0]
        labelled.append(int(row))
        problem.label(int(row))


def _draw(ranked: np.ndarray, candidates: int, random: np.random.Generator) -> np.ndarray:
    """Half from among the policy's favourites, since it must tell those apart; half from all."""
    favoured = random.permutation(ranked[: 2 * candidates])[: candidates // 2]
    others = random.permutation(np.setdiff1d(ranked, favoured))
    # A pool smaller than K repeats its rows, which leaves the oracle's choice as it is.
    return np.resize(np.concatenate([favoured, others]), candidates)


class _Network:
    """The scorer while it is being trained."""

    def __init__(self, steps: int) -> None:
        widths = (FEATURES, HIDDEN, HIDDEN, 1)
        self._layers = [torch.nn.Linear(*shape) for shape in pairwise(widths)]
        first, second, last = self._layers
        self._model = torch.nn.Sequential(first, torch.nn.ReLU(), second, torch.nn.ReLU(), last)
        self._optimiser = torch.optim.AdamW(
            self._model.parameters(), LEARNING_RATE, weight_decay=WEIGHT_DECAY
        )
        self._annealing = torch.optim.lr_scheduler.CosineAnnealingLR(self._optimiser, steps)

    def learn(self, states: np.ndarray, choices: np.ndarray) -> None:
        preference = torch.from_numpy(prior(states)) + self._model(torch.from_numpy(states))[..., 0]
        loss = functional.cross_entropy(preference, torch.from_numpy(choices))
        self._optimiser.zero_grad()
        loss.backward()
        self._optimiser.step()
        self._annealing.step()

    def scorer(self) -> Scorer:
        layers = [torch.vstack([layer.weight.T, layer.bias]) for layer in self._layers]
        return Scorer([layer.detach().numpy() for layer in layers])


@contextmanager
def _repeatable(seed: int) -> Iterator[None]:
    """One thread, because sums split among threads round differently. It is no slower."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            yield
    finally:
        torch.set_num_threads(threads)
