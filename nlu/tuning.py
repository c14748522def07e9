"""Carry on training the shipped reader, on an admin's examples beside a sample of its own.

Only the training process imports this module, so that a server never imports torch.
"""

import json
import random
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import nn

from nlu import amended, reader
from nlu.checks import Case
from nlu.grammar import Example, Grammar
from nlu.kernel import KernelIntents
from nlu.labelling import as_example
from nlu.network import Network, Sentence, batches_of, save_graph
from nlu.reader import Reader
from nlu.spans import tag_names, tag_of
from nlu.words import Word, split_words

# Each example is varied this often, and less where that would make more than `_VARIED` in all.
_REPEATS, _VARIED = 24, 2400
# How many of our own sentences hold the networks to what they knew.
_REPLAYED = 2400
_EPOCHS, _RATE = 3, 1e-3
# The examples' outputs start from nothing, so the output layer must move faster.
_OUTPUT_RATE = 1e-2
# Fitting the kernel is cubic in its sentences.
_KERNEL_EXAMPLES = 1000


def tune(folder: Path, cache: Path, cases: Sequence[Case], report: Callable[[float], None]) -> None:
    """Add a retrained head to the reader that is saved in `folder`."""
    shipped, grammar, rng = Reader(folder, cache), Grammar(), random.Random(0)
    taught = [as_example(case, shipped) for case in cases]
    its_labels = sorted({example.intent for example in taught})
    labels = [*shipped.head.named, *map(amended.own, its_labels)]
    repeats = max(1, min(_REPEATS, _VARIED // len(taught)))
    varied = [grammar.vary(example, rng) for example in taught for _ in range(repeats)]
    # The admin has the last word on a sentence that we have too.
    theirs = {_bare(example.text) for example in taught}
    ours = [example for example in grammar.examples() if _bare(example.text) not in theirs]
    ours = rng.sample(ours, _REPLAYED)
    report(0.1)
    as_given = taught * max(1, repeats // 4)
    truths = [labels.index(amended.own(example.intent)) for example in as_given + varied]
    truths += [labels.index(example.intent) for example in ours]
    words = [split_words(example.text) for example in as_given]
    words += reader.varied_words(varied + ours, shipped.encoder)
    data = _encode(shipped, as_given + varied + ours, words, truths)
    report(0.3)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    states = torch.load(folder / reader.WEIGHTS, weights_only=True)
    networks = [_grown(state, len(labels), seed) for seed, state in enumerate(states)]
    for done, network in enumerate(networks, 1):
        _fit(network, data, rng)
        report(0.3 + 0.6 * done / len(networks))
    out = folder / amended.FOLDER
    out.mkdir()
    save_graph(networks, data[0], out / reader.NETWORK)
    _refit_kernel(shipped, folder, _spread(taught), labels)
    # A new label has no action, and so no use for names.
    named = shipped.head.named | {k: 0.0 for k in its_labels if k not in shipped.head.named}
    (out / reader.LABELS).write_text(json.dumps({"named": named, "taught": its_labels}))
    (folder / reader.WEIGHTS).unlink()


def _bare(text: str) -> str:
    return text.lower().strip(" .!?")


def _encode(
    shipped: Reader, examples: list[Example], sentences: list[list[Word]], truths: list[int]
) -> list[Sentence]:
    encodings = shipped.encoder.encode([reader.spoken(words) for words in sentences])
    tags, data = tag_names(shipped.roles), []
    for example, words, encoding, truth in zip(examples, sentences, encodings, truths, strict=True):
        rows = reader.features(words, encoding.words, shipped.frame)
        its_tags = [tags.index(tag_of(word, example.spans)) for word in words[: len(rows)]]
        data.append(Sentence(rows, truth, its_tags))
    return data


def _grown(state: dict[str, torch.Tensor], labels: int, seed: int) -> Network:
    """The saved network, with an output for each label of the examples."""
    weight, bias = state["intent.weight"], state["intent.bias"]
    more = labels - len(bias)
    network = Network(state["project.0.weight"].shape[1], labels, len(state["tag.bias"]), seed)
    grown = {
        "intent.weight": torch.cat([weight, weight.mean(0).expand(more, -1)]),
        "intent.bias": torch.cat([bias, bias.mean().expand(more)]),
    }
    network.load_state_dict(state | grown)
    return network


def _fit(network: Network, data: list[Sentence], rng: random.Random) -> None:
    plan = [batch for _ in range(_EPOCHS) for batch in batches_of(data, rng)]
    body = [value for name, value in network.named_parameters() if not name.startswith("intent")]
    groups = [{"params": body}, {"params": list(network.intent.parameters())}]
    optimiser = torch.optim.AdamW(groups, weight_decay=0, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, [_RATE, _OUTPUT_RATE], len(plan) + 3)
    for batch in plan:
        optimiser.zero_grad()
        _loss(network, batch).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        optimiser.step()
        schedule.step()


def _loss(network: Network, batch: list[Sentence]) -> torch.Tensor:
    loss_of = nn.CrossEntropyLoss(label_smoothing=0.02)
    intent, tag = network(torch.from_numpy(np.stack([s.words for s in batch])))
    loss = loss_of(intent, torch.tensor([s.intent for s in batch]))
    return loss + 2 * loss_of(tag.flatten(0, 1), torch.tensor([s.tags for s in batch]).flatten())


def _spread(taught: list[Example]) -> list[Example]:
    """The kernel's share of the examples: the first of each label, then the second, and so on."""
    seen: Counter[str] = Counter()
    ranked = []
    for example in taught:
        seen[example.intent] += 1
        ranked.append((seen[example.intent], example))
    ranked.sort(key=lambda entry: entry[0])
    return [example for _, example in ranked[: max(_KERNEL_EXAMPLES, len(seen))]]


def _refit_kernel(shipped: Reader, folder: Path, taught: list[Example], labels: list[str]) -> None:
    added = np.array([shipped.hear(split_words(example.text)).vector() for example in taught])
    truths = [*np.load(folder / reader.KERNEL_LABELS)]
    truths += [labels.index(amended.own(example.intent)) for example in taught]
    kernel = KernelIntents.fit(np.vstack([shipped.head.kernel.vectors, added]), np.array(truths))
    np.savez(folder / amended.FOLDER / reader.KERNEL, vectors=added, weights=kernel.weights)
