"""A reader that has been retrained on an admin's examples.

It keeps the shipped head beside the retrained one, which decides only where it reads an intent that
the examples teach. So retraining cannot move a sentence between two intents that nobody touched.
"""

import json
from pathlib import Path

import numpy as np

from nlu.encoder import open_session
from nlu.kernel import KernelIntents
from nlu.reader import KERNEL, LABELS, NETWORK, Head, Heard, Reader, rank

FOLDER = "amended"
# The retrained head must be this sure of a taught intent.
_TAKES_OVER = 0.5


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
        self._amended = Head(open_session(folder / NETWORK), kernel, labels["named"])
        self._taught = set(labels["taught"])

    def judge(self, heard: Heard) -> tuple[Head, np.ndarray, np.ndarray]:
        chances, tags = self.opinion(self._amended, heard)
        intent, _, confidence = rank(self._amended, chances)[0]
        if intent in self._taught and confidence >= _TAKES_OVER:
            return self._amended, chances, tags
        return super().judge(heard)
