"""Fetch the two frozen sentence encoders, once, and make each an ONNX graph."""

import logging
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np

from nlu.encoder import LARGE, MODEL, SMALL, TOKENIZER, TextEncoder

_REPOSITORIES = {
    SMALL: ("Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"),
    LARGE: ("sentence-transformers/all-mpnet-base-v2", "e8c3b32edf5434bc2275fc9bab85f82640a19130"),
}
# The last layer has drifted towards the sentence's meaning. The first still knows the word,
# and the middle one its place in the sentence.
_TAPS = ("/embeddings/LayerNorm/Add_1_output_0", "/encoder/layer.2/output/LayerNorm/Add_1_output_0")
# The inputs of these have outliers near 100, which leave int8 nothing for the other values.
_IN_FLOAT = [f"/network/encoder/layer.{layer}/output/dense/MatMul" for layer in range(6, 11)]
# Some processors saturate in int8. There the large encoder stays in float.
_LEAST_AGREEMENT = 0.95
_PROBES = ("mug", "no, that is a lime", "which of these three do you think could be a fern?")

_Fetch = Callable[[str], Path]


def fetch_encoders(cache: Path, source: Path | None = None) -> None:
    """Put both in `cache`, from the model hub or from copies of their repositories in `source`."""
    for name, build in ((SMALL, _build_small), (LARGE, _build_large)):
        if (cache / name).exists():
            continue
        print(f"Fetching {_REPOSITORIES[name][0]} (once)...", file=sys.stderr, flush=True)
        draft = cache / f"{name}.partial"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        fetch = _fetcher(name, source)
        shutil.copyfile(fetch(TOKENIZER), draft / TOKENIZER)
        build(fetch, draft)
        draft.rename(cache / name)


def _fetcher(name: str, source: Path | None) -> _Fetch:
    from huggingface_hub import hf_hub_download

    repository, revision = _REPOSITORIES[name]
    if source:
        return lambda file: source / name / file
    return lambda file: Path(hf_hub_download(repository, file, revision=revision))


def _build_small(fetch: _Fetch, folder: Path) -> None:
    import onnx

    model = onnx.load(fetch("onnx/model_quantized.onnx"))
    for tap in _TAPS:
        output = onnx.helper.make_tensor_value_info(tap, onnx.TensorProto.FLOAT, None)
        model.graph.output.append(output)
    onnx.save(model, folder / MODEL)


def _build_large(fetch: _Fetch, folder: Path) -> None:
    import torch
    import transformers
    from onnxruntime.quantization import quantize_dynamic

    class Tokens(torch.nn.Module):
        def __init__(self, network: torch.nn.Module) -> None:
            super().__init__()
            self.network = network

        def forward(self, input_ids: torch.Tensor) -> torch.Tensor:
            return self.network(input_ids=input_ids).last_hidden_state

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    fetch("config.json")
    network = transformers.MPNetModel.from_pretrained(fetch("model.safetensors").parent)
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
