"""PAL (Fang, Li and Cohn, 2017): deep Q-learning of whether to label or skip the next text.

The reward for a label is the change on held-out texts, and an episode ends with its budget. The
network sees the imitation policy's state, in place of the original's convolutions over the text.
"""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import torch
from torch.nn import functional

from benchmarks.asking_texts.episode import Episode, Episodes
from policies.imitation.scorer import HIDDEN

SKIP, LABEL = 0, 1
DISCOUNT = 0.99
REWARD_SCALE = 10.0
BATCH = 64
STEPS_AN_EPISODE = 20
LEARNING_RATE = 1e-3
# An overrated skip feeds on itself, and loses only 1% each time that the target is renewed.
STEPS_A_TARGET = 5
LEAST_EXPLORATION = 0.05


@dataclass(frozen=True)
class Pal:
    """An asker. Over a longer budget it plays one episode after another."""

    values: torch.nn.Module  # from a state to Q of skipping, and of labelling

    def __call__(self, episode: Episode, random: np.random.Generator) -> Iterator[int]:
        while not episode.labelled.all():
            for _, row in _stream(episode, self.values, 0, random):
                yield row


def _stream(
    episode: Episode, values: torch.nn.Module, exploration: float, random: np.random.Generator
) -> Iterator[tuple[np.ndarray, int]]:
    """Up to each label: the states of the texts that went by, and the last one's row."""
    stream = random.permutation(np.flatnonzero(~episode.labelled))
    for left in range(min(episode.budget, len(stream)), 0, -1):
        # Skipping changes nothing, so all the texts ahead can be judged at once.
        seen = episode.states()[stream]
        seen = np.hstack([seen, np.full((len(seen), 1), left / episode.budget, np.float32)])
        skip, label = values(torch.from_numpy(seen)).detach().numpy().T
        explores = random.random(len(seen)) < exploration
        takes = np.where(explores, random.random(len(seen)) < 0.5, label > skip)
        # It must spend its budget like the others, so it cannot skip the stream's last texts.
        takes[len(stream) - left] = True
        at = int(takes.argmax())
        yield seen[: at + 1], int(stream[at])
        stream = stream[at + 1 :]


def _play(
    episode: Episode, values: torch.nn.Module, exploration: float, random: np.random.Generator
) -> list[np.ndarray]:
    """An episode's states, actions, rewards, next states and discounts."""
    passed, changes, before = [], [], episode.score()
    for seen, row in _stream(episode, values, exploration, random):
        episode.label(row)
        passed.append(seen)
        changes.append((after := episode.score()) - before)
        before = after
    states, labels = np.concatenate(passed), np.cumsum([len(seen) for seen in passed]) - 1
    actions, rewards = np.full(len(states), SKIP), np.zeros(len(states), np.float32)
    actions[labels], rewards[labels] = LABEL, REWARD_SCALE * np.array(changes)
    discounts = np.full(len(states), DISCOUNT, np.float32)
    discounts[-1] = 0
    return [states, actions, rewards, np.roll(states, -1, axis=0), discounts]


def train(episodes: Episodes, count: int, seed: int) -> Pal:
    """Exploration falls from always to rarely over the first half of the episodes."""
    random = np.random.default_rng(seed)
    widths = (episodes(random).states().shape[1] + 1, HIDDEN, HIDDEN, 2)
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        layers = [torch.nn.Linear(*shape) for shape in pairwise(widths)]
    network = torch.nn.Sequential(layers[0], torch.nn.ReLU(), layers[1], torch.nn.ReLU(), layers[2])
    optimiser = torch.optim.Adam(network.parameters(), LEARNING_RATE)
    target = deepcopy(network).requires_grad_(False)
    memory: list[list[np.ndarray]] = []
    for number in range(count):
        exploration = max(LEAST_EXPLORATION, 1 - 2 * number / count)
        memory.append(_play(episodes(random), network, exploration, random))
        replay = [torch.from_numpy(np.concatenate(column)) for column in zip(*memory, strict=True)]
        for step in range(STEPS_AN_EPISODE):
            if step % STEPS_A_TARGET == 0:
                target.load_state_dict(network.state_dict())
            batch = torch.from_numpy(random.integers(len(replay[0]), size=BATCH))
            states, actions, rewards, following, discounts = (column[batch] for column in replay)
            aim = rewards + discounts * target(following).amax(dim=1)
            loss = functional.huber_loss(network(states).gather(1, actions[:, None])[:, 0], aim)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
    return Pal(network)
