"""Train the BiLSTM that reads a sentence's intent and tags its names, and save it as ONNX.

Only training imports this module, so that a server never imports torch.
"""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from rich.console import Console
from rich.progress import track
from torch import nn

_WIDTH = 128
_BATCH = 48


class _Network(nn.Module):
    def __init__(self, inputs: int, intents: int, tags: int) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.Linear(inputs, 160), nn.LayerNorm(160), nn.GELU())
        self.lstm = nn.LSTM(160, _WIDTH, batch_first=True, bidirectional=True)
        self.drop = nn.Dropout(0.2)
        self.intent = nn.Linear(2 * _WIDTH, intents)
        self.context = nn.Linear(2 * _WIDTH, _WIDTH)
        self.word = nn.Linear(2 * _WIDTH, _WIDTH)
        self.tag = nn.Linear(_WIDTH, tags)

    def forward(self, words: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        states = self.drop(self.lstm(self.drop(self.project(words)))[0])
        whole = states.amax(dim=1)
        # A word's role depends on the whole sentence: "mug" is no name in "I lost my mug".
        mixed = torch.relu(self.word(states) + self.context(whole)[:, None])
        return self.intent(whole), self.tag(mixed)


def train_network(
    words: Sequence[np.ndarray],
    intents: Sequence[int],
    tags: Sequence[Sequence[int]],
    sizes: tuple[int, int],
    epochs: int,
    file: Path,
) -> None:
    """Fit on each sentence's word vectors. `sizes` counts the intents and the tags."""
    torch.manual_seed(0)
    rng = random.Random(0)
    network = _Network(words[0].shape[1], *sizes)
    plan = [batch for _ in range(epochs) for batch in _batches(words, rng)]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=len(plan) + 1)
    loss_of = nn.CrossEntropyLoss(label_smoothing=0.02)
    for batch in track(plan, "Learning to read", console=Console(stderr=True), transient=True):
        vectors = torch.from_numpy(np.stack([words[i] for i in batch])).float()
        intent, tag = network(vectors)
        loss = loss_of(intent, torch.tensor([intents[i] for i in batch]))
        loss += 2 * loss_of(tag.transpose(1, 2), torch.tensor([tags[i] for i in batch]))
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
    torch.onnx.export(
        network.eval(),
        (torch.from_numpy(words[0][None]).float(),),
        file,
        input_names=["words"],
        dynamic_axes={"words": {1: "length"}},
        dynamo=False,
    )


def _batches(words: Sequence[np.ndarray], rng: random.Random) -> list[list[int]]:
    """Batches of one length each, which need no padding."""
    by_length: dict[int, list[int]] = {}
    for index in rng.sample(range(len(words)), len(words)):
        by_length.setdefault(len(words[index]), []).append(index)
    batches = [
        same[at : at + _BATCH] for same in by_length.values() for at in range(0, len(same), _BATCH)
    ]
    rng.shuffle(batches)
    return batches
