"""A reader that has been retrained on an admin's examples.

It keeps the shipped head beside the retrained one, in which the examples have outputs of their own.
The retrained head decides only where those outputs claim a sentence, so the chance differences
between any two trainings do not reach sentences that are like no example.
"""

import json
from pathlib import Path

import numpy as np

from nlu.encoder import open_session
from nlu.kernel import KernelIntents
from nlu.reader import KERNEL, LABELS, NETWORK, Head, Heard, Reader, rank

FOLDER = "amended"
# The examples' outputs must have this much of the chance, and the likeliest intent this much.
_CLAIMED, _SURE = 0.1, 0.5


def own(label: str) -> str:
    """The output for the examples of a label. It counts as a form of the same intent."""
    return f"{label}.taught"


def open_reader(folder: Path, cache: Path) -> Reader:
    return (AmendedReader if (folder / FOLDER).exists() else Reader)(folder, cache)


class AmendedReader(Reader):
    def __init__(self, folder: Path, cache: Path) -> None:
        super().__init__(folder, cache)
        folder /= FOLDER
        with np.load(folder / KERNEL) as added:
            vectors = np.vstack([self.head.kernel.vectors, added["vectors"]])
            kernel = KernelIntents(vectors, added["weights"])
        labels = json.loads((folder / LABELS).read_bytes())
        network, named = open_session(folder / NETWORK), labels["named"]
        taught: list[str] = labels["taught"]
        self._amended = Head(network, kernel, named)
        self._outputs = Head(network, kernel, self.head.named | dict.fromkeys(map(own, taught), 0))
        #: For each output, the place of the label that it stands for.
        self._places = [list(named).index(label) for label in (*self.head.named, *taught)]

    def judge(self, heard: Heard) -> tuple[Head, np.ndarray, np.ndarray]:
        outputs, tags = self.opinion(self._outputs, heard)
        chances = np.bincount(self._places, outputs)
        claimed = outputs[len(self.head.named) :].sum()
        if claimed >= _CLAIMED and rank(self._amended, chances)[0][2] >= _SURE:
            return self._amended, chances, tags
        return super().judge(heard)
