"""Train the BiLSTMs that read a sentence's intent and tag its names, and save them as ONNX.

Only training imports this module, so that a server never imports torch.
"""

import random
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import nn

from nlu.processes import announce

# A batch is too small to share between cores, so each core trains a network of its own.
# Where the two disagree their mean is unsure, which is when Tutee should ask.
_NETWORKS = 2
_WIDTH = 128
_BATCH = 48
_DROPOUT = 0.2


@dataclass(frozen=True)
class Sentence:
    #: One row of features a word.
    words: np.ndarray
    intent: int
    tags: Sequence[int]


class Network(nn.Module):
    def __init__(self, inputs: int, intents: int, tags: int, seed: int) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.Linear(inputs, _WIDTH), nn.LayerNorm(_WIDTH), nn.GELU())
        self.lstm = nn.LSTM(_WIDTH, _WIDTH, batch_first=True, bidirectional=True)
        self.intent = nn.Linear(2 * _WIDTH, intents)
        self.context = nn.Linear(2 * _WIDTH, _WIDTH)
        self.word = nn.Linear(2 * _WIDTH, _WIDTH)
        self.tag = nn.Linear(_WIDTH, tags)
        # torch's own generator is shared by the threads, which would make training unrepeatable.
        self.noise = np.random.default_rng(seed)

    def forward(self, words: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        states = self._drop(self.lstm(self._drop(self.project(words)))[0])
        whole = states.max(dim=1).values
        # A word's role depends on the whole sentence: "mug" is no name in "I lost my mug".
        mixed = torch.relu(self.word(states) + self.context(whole)[:, None])
        return self.intent(whole), self.tag(mixed)

    def _drop(self, values: torch.Tensor) -> torch.Tensor:
        if not self.training:
            return values
        kept = self.noise.random(values.shape, np.float32) > _DROPOUT
        return values * torch.from_numpy(kept * np.float32(1 / (1 - _DROPOUT)))


class _Mean(nn.Module):
    def __init__(self, networks: list[Network]) -> None:
        super().__init__()
        self.networks = nn.ModuleList(networks)

    def forward(self, words: torch.Tensor) -> list[torch.Tensor]:
        outputs = zip(*(network(words) for network in self.networks), strict=True)
        return [torch.stack(scores).softmax(-1).mean(0) for scores in outputs]


def train_networks(
    sentences: Sequence[Sentence], intents: int, tags: int, epochs: int
) -> list[Network]:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    inputs = sentences[0].words.shape[1]
    networks = [Network(inputs, intents, tags, seed) for seed in range(_NETWORKS)]

    def fit(seed: int) -> None:
        rng, network = random.Random(seed), networks[seed]
        plan = [batch for _ in range(epochs) for batch in batches_of(sentences, rng)]
        optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=len(plan) + 3)
        loss_of = nn.CrossEntropyLoss(label_smoothing=0.02)
        # Lines, since a bar would be torn by what is being converted meanwhile.
        marks = {len(plan) * percent // 100: percent for percent in (25, 50, 75) if seed == 0}
        for step, batch in enumerate(plan):
            if step in marks:
                announce(f"Learning to read: {marks[step]}%")
            intent, tag = network(torch.from_numpy(np.stack([s.words for s in batch])))
            loss = loss_of(intent, torch.tensor([s.intent for s in batch]))
            loss += 2 * loss_of(tag.flatten(0, 1), torch.tensor([s.tags for s in batch]).flatten())
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
            optimiser.step()
            schedule.step()

    with ThreadPoolExecutor(_NETWORKS) as threads:
        list(threads.map(fit, range(_NETWORKS)))
    return networks


def save_weights(networks: list[Network], file: Path) -> None:
    torch.save([network.state_dict() for network in networks], file)


def save_graph(networks: list[Network], sample: Sentence, file: Path) -> None:
    """The graph takes one sentence's words, and gives chances of intents and of tags."""
    torch.onnx.export(
        _Mean(networks).eval(),
        (torch.from_numpy(sample.words[None]),),
        file,
        input_names=["words"],
        dynamic_axes={"words": {1: "length"}},
        dynamo=False,
    )


def batches_of(sentences: Sequence[Sentence], rng: random.Random) -> list[list[Sentence]]:
    """Batches of one length each, which need no padding."""
    by_length: dict[int, list[Sentence]] = {}
    for sentence in rng.sample(list(sentences), len(sentences)):
        by_length.setdefault(len(sentence.words), []).append(sentence)
    batches = [
        same[at : at + _BATCH] for same in by_length.values() for at in range(0, len(same), _BATCH)
    ]
    rng.shuffle(batches)
    return batches
