"""Photos to unit vectors, through ONNX Runtime."""

import os
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from weakref import ref

import numpy as np
from PIL import Image

from learner.models import MODELS, Model, converted, damaged

# One photo is too little work to share among more threads than this.
MOST_THREADS = 8
# Fewer photos than this do not repay opening the network a second time.
MANY = 50


class Encoder:
    """A frozen network. Vectors are comparable exactly when their encoders' names are equal."""

    def __init__(self, name: str, model: Model, graph: Path, threads: int | None = None) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or min(_processors(), MOST_THREADS)
        # Threads spin between the operators of a photo, which is fast, and sleep once it is done.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        options.log_severity_level = 3
        self.name = name
        self._model, self._graph, self._threads = model, graph, options.intra_op_num_threads
        self._halved: Callable[[], Encoder | None] = lambda: None
        self._halving = threading.Lock()
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        self.dimensions: int = self._session.get_outputs()[0].shape[-1]

    def encode(self, images: Iterable[Image.Image]) -> np.ndarray:
        """Unit vectors as float32, shaped (images, dimensions). Safe to call from any thread."""
        # One at a time: int8 scales are chosen per run, so a batch would colour its members.
        rows = [self._session.run(None, {"pixels": self._model.pixels(i)})[0] for i in images]
        return np.array(rows, np.float32).reshape(-1, self.dimensions)

    def for_pairs(self, photos: int) -> "Encoder":
        """The best encoder for that many photos, taken two at a time. Its vectors are the same.

        On half the threads each, no core spins while another decodes. All who hold it share it.
        """
        if photos < MANY or self._threads == 1:
            return self
        with self._halving:
            if (halved := self._halved()) is None:
                halved = Encoder(self.name, self._model, self._graph, self._threads // 2)
                self._halved = ref(halved)
            return halved


def load_encoder(name: str, source: Path | None = None, threads: int | None = None) -> Encoder:
    """Open an encoder, first fetching it (or reading the folder `source`) and converting it.

    Only the first call for a model uses the network. Raises `ModelUnavailable`.
    """
    graph, full_name = converted(name, source)
    try:
        return Encoder(full_name, MODELS[name], graph, threads)
    except Exception as error:  # ONNX Runtime's errors share no other root.
        raise damaged(graph.parent, error) from error


def _processors() -> int:
    # The usual way to keep numerical libraries off a shared machine's other cores.
    if (asked := os.environ.get("OMP_NUM_THREADS", "")).isdecimal() and int(asked):
        return int(asked)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
