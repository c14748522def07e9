"""Make each sentence encoder an ONNX graph. This runs in a process of its own."""

import logging
import os
import shutil
import warnings
from pathlib import Path

import numpy as np
import onnx

from nlu.encoder import LARGE, MODEL, SMALL, TOKENIZER, TextEncoder
from nlu.processes import REASON

# The last layer has drifted towards the sentence's meaning. The first still knows the word,
# and the middle one its place in the sentence.
_TAPS = ("/embeddings/LayerNorm/Add_1_output_0", "/encoder/layer.2/output/LayerNorm/Add_1_output_0")
# By layer, the large encoder's neurons that peak at about 20 to 100, where the rest stay under
# 15. They would leave int8 nothing for those, so they alone are multiplied in float.
_LOUD = {
    0: [74, 1895, 2662],
    6: [2644],
    7: [288, 916],
    8: [255, 471, 680],
    9: [1223, 1490, 1893],
    10: [1276, 2662, 2779],
}
_IN_FLOAT = [f"/network/encoder/layer.{layer}/output/dense/MatMul" for layer in _LOUD]
# Some processors saturate in int8. There the large encoder stays in float.
_LEAST_AGREEMENT = 0.95
_PROBES = ("mug", "no, that is a lime", "which of these three do you think could be a fern?")


def convert(name: str, source: str) -> None:
    """Leave the folder `name` in the current directory, once it is whole."""
    warnings.simplefilter("ignore")  # The exporter has several, and none concerns a user.
    draft = Path("draft")
    try:
        draft.mkdir()
        shutil.copyfile(Path(source, TOKENIZER), draft / TOKENIZER)
        {SMALL: _build_small, LARGE: _build_large}[name](Path(source), draft)
        draft.rename(name)
    except Exception as error:  # These libraries' errors share no other root.
        Path(REASON).write_text(str(error))
    except KeyboardInterrupt:
        pass


def _build_small(source: Path, folder: Path) -> None:
    model = onnx.load(source / "onnx/model_quantized.onnx")
    for tap in _TAPS:
        output = onnx.helper.make_tensor_value_info(tap, onnx.TensorProto.FLOAT, None)
        model.graph.output.append(output)
    onnx.save(model, folder / MODEL)


def _build_large(source: Path, folder: Path) -> None:
    import torch
    import transformers
    from onnxruntime.quantization import quantize_dynamic

    class Tokens(torch.nn.Module):
        def __init__(self, network: torch.nn.Module) -> None:
            super().__init__()
            self.network = network

        def forward(self, input_ids: torch.Tensor) -> torch.Tensor:
            return self.network(input_ids=input_ids).last_hidden_state

    class Split(torch.nn.Module):
        def __init__(self, dense: torch.nn.Linear, loud: list[int]) -> None:
            super().__init__()
            self.dense, self.loud = dense, torch.tensor(loud)
            self.quiet = torch.ones(dense.in_features).index_fill(0, self.loud, 0)
            self.weights = dense.weight.detach().T[loud]

        def forward(self, fired: torch.Tensor) -> torch.Tensor:
            return self.dense(fired * self.quiet) + fired.index_select(2, self.loud) @ self.weights

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    network = transformers.MPNetModel.from_pretrained(source, local_files_only=True)
    for layer, loud in _LOUD.items():
        output = network.encoder.layer[layer].output
        output.dense = Split(output.dense, loud)
    torch.onnx.export(
        Tokens(network).eval(),
        (torch.full((2, 5), 100),),
        folder / MODEL,
        input_names=["input_ids"],
        dynamic_axes={"input_ids": {0: "sentences", 1: "pieces"}},
        dynamo=False,
    )
    exact = _probe(folder)
    kept = (folder / MODEL).rename(folder / "float.onnx")
    logging.disable(logging.WARNING)  # It advises steps that our graph does not need.
    quantize_dynamic(
        kept, folder / MODEL, ["MatMul", "Gather"], per_channel=True, nodes_to_exclude=_IN_FLOAT
    )
    if (exact * _probe(folder)).sum(axis=1).mean() < _LEAST_AGREEMENT:
        kept.replace(folder / MODEL)
    kept.unlink(missing_ok=True)


def _probe(folder: Path) -> np.ndarray:
    return TextEncoder(folder, os.cpu_count() or 1).sentences([text.split() for text in _PROBES])
