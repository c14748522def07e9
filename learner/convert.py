"""Turns published weights into the ONNX file we serve. Run as a process: it imports torch.

Usage: python -m learner.convert NAME SOURCE DESTINATION
"""

import copy
import hashlib
import json
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.torch import load_file
from torch.nn.functional import layer_norm, normalize, scaled_dot_product_attention

from learner.encoder import Encoder
from learner.models import GRAPH, MANIFEST, MODELS, SIDE, WEIGHTS, Model
from media import CLASSES, draw

# The mean cosine with the float vectors that int8 must keep. Processors that add int8 products
# in 16 bits overflow, and fall far below it.
AGREEMENT = 0.96
PROBES = 12


class _Attend(torch.autograd.Function):
    """Exports as ONNX Runtime's own attention, which needs no transposes."""

    @staticmethod
    def forward(_: Any, queries: Any, keys: Any, values: Any, heads: int) -> torch.Tensor:
        split = (t.unflatten(-1, (heads, -1)).transpose(1, 2) for t in (queries, keys, values))
        return scaled_dot_product_attention(*split).transpose(1, 2).flatten(2)

    @staticmethod
    def symbolic(graph: Any, queries: Any, keys: Any, values: Any, heads: int) -> Any:
        name = "com.microsoft::MultiHeadAttention"
        return graph.op(name, queries, keys, values, num_heads_i=heads).setType(queries.type())


class _Attention(torch.nn.Module):
    def __init__(self, stock: Any) -> None:
        super().__init__()
        self.stock = stock

    def forward(self, hidden_states: torch.Tensor, **_: Any) -> tuple[torch.Tensor, None]:
        stock = self.stock
        inputs = (project(hidden_states) for project in (stock.q_proj, stock.k_proj, stock.v_proj))
        return stock.out_proj(_Attend.apply(*inputs, stock.num_heads)), None


class _SplitMlp(torch.nn.Module):
    """An MLP as the sum of two: its `loud` neurons, and the `quiet` rest. It computes the same."""

    def __init__(self, mlp: Any, loud: torch.Tensor) -> None:
        super().__init__()
        self.quiet, self.loud = copy.deepcopy(mlp), copy.deepcopy(mlp)
        # Silenced and not removed, which keeps the matrices at a size that multiplies quickly.
        self.quiet.fc1.weight.data[loud] = self.quiet.fc1.bias.data[loud] = 0
        self.quiet.fc2.weight.data[:, loud], self.quiet.fc2.bias = 0, None
        self.loud.fc1.weight.data = mlp.fc1.weight.data[loud]
        self.loud.fc1.bias.data = mlp.fc1.bias.data[loud]
        self.loud.fc2.weight.data = mlp.fc2.weight.data[:, loud]

    def forward(self, patches: torch.Tensor) -> torch.Tensor:
        fired = self.quiet.activation_fn(self.quiet.fc1(patches))
        # A scale for each patch, so that one striking patch does not coarsen all the others.
        scales = fired.amax(-1, keepdim=True).clamp(min=1)
        return self.quiet.fc2(fired * (1 / scales)) * scales + self.loud(patches)


class Siglip(torch.nn.Module):
    """SigLIP 2's pooled vector, joined with the mean patch of its tenth layer.

    The pooled vector was trained to match captions. The earlier layer keeps shape and texture
    that a caption would not mention, and costs nothing more.
    """

    DETAIL_LAYER = 9
    DETAIL_WEIGHT = 0.7
    # In these layers a few neurons, the same for every photo, fire up to hundreds of times harder
    # than the rest, which one int8 scale would round to zero.
    LOUD_LAYERS, LOUD_NEURONS = (5, 9), 32

    def __init__(self, source: Path) -> None:
        from transformers import SiglipVisionModel

        super().__init__()
        self.tower = _pretrained(SiglipVisionModel, source).vision_model
        # The pooling head has one fixed query. Folding it into the key weights, and pooling
        # before the value weights, gives the same result without projecting every patch twice.
        attention = self.tower.head.attention
        shape = (3, attention.num_heads, attention.head_dim, -1)
        queries, keys, self.values = attention.in_proj_weight.detach().view(shape)
        query_bias, _, self.value_bias = attention.in_proj_bias.detach().view(shape)
        query = queries @ self.tower.head.probe.detach().view(-1, 1) + query_bias
        self.keys = (query * keys).sum(1) / attention.head_dim**0.5
        self._split_off_loud_neurons()
        for layer in self.tower.encoder.layers:
            layer.self_attn = _Attention(layer.self_attn)

    def forward(self, pixels: torch.Tensor) -> torch.Tensor:
        patches = self.tower.embeddings(pixels)
        for index, layer in enumerate(self.tower.encoder.layers):
            patches = layer(patches, None)
            if index == self.DETAIL_LAYER:
                detail = layer_norm(patches, self.tower.post_layernorm.normalized_shape).mean(1)
        pooled = self.pool(self.tower.post_layernorm(patches)[0])
        return normalize(torch.cat([normalize(pooled), self.DETAIL_WEIGHT * normalize(detail)], 1))

    def pool(self, patches: torch.Tensor) -> torch.Tensor:
        head = self.tower.head
        mixed = (self.keys @ patches.T).softmax(-1) @ patches
        pooled = head.attention.out_proj(
            (self.values @ mixed[:, :, None] + self.value_bias).view(1, -1)
        )
        return pooled + head.mlp(head.layernorm(pooled))

    @torch.no_grad()
    def _split_off_loud_neurons(self) -> None:
        pixels = np.concatenate([MODELS["siglip2"].pixels(draw(name, 0)) for name in CLASSES[:2]])
        patches = self.tower.embeddings(torch.from_numpy(pixels))
        for index, layer in enumerate(self.tower.encoder.layers):
            if index in self.LOUD_LAYERS:
                attended = patches + layer.self_attn(layer.layer_norm1(patches))[0]
                peaks = layer.mlp.fc1(layer.layer_norm2(attended)).amax((0, 1))
                layer.mlp = _SplitMlp(layer.mlp, peaks.topk(self.LOUD_NEURONS).indices)
            patches = layer(patches, None)


class Dino(torch.nn.Module):
    """DINOv2's class token."""

    def __init__(self, source: Path) -> None:
        from transformers import Dinov2Model

        super().__init__()
        self.tower = _pretrained(Dinov2Model, source)
        # The positions were trained at 518 px. Resize them once, not for every photo.
        embeddings, config = self.tower.embeddings, self.tower.config
        tokens = torch.zeros(1, (SIDE // config.patch_size) ** 2 + 1, config.hidden_size)
        positions = embeddings.interpolate_pos_encoding(tokens, SIDE, SIDE).detach()
        embeddings.interpolate_pos_encoding = lambda *_: positions

    def forward(self, pixels: torch.Tensor) -> torch.Tensor:
        return normalize(self.tower(pixels).last_hidden_state[:, 0])


class Vgg(torch.nn.Module):
    """VGG-16's last hidden layer."""

    def __init__(self, source: Path) -> None:
        super().__init__()
        self.tower = vgg16(source)
        self.tower.classifier = self.tower.classifier[:5]

    def forward(self, pixels: torch.Tensor) -> torch.Tensor:
        return normalize(self.tower(pixels))


NETWORKS: dict[str, Callable[[Path], Any]] = {"siglip2": Siglip, "dinov2": Dino, "vgg16": Vgg}


def vgg16(source: Path) -> Any:
    """torchvision's VGG-16, from timm's copy of its weights, which names the last layers apart."""
    from torchvision.models import vgg16 as empty_vgg16

    renamed = {"pre_logits.fc1": 0, "pre_logits.fc2": 3, "head.fc": 6}
    weights = {}
    for key, tensor in load_file(source / WEIGHTS).items():
        layer, part = key.rsplit(".", 1)
        if layer in renamed:
            key = f"classifier.{renamed[layer]}.{part}"
            tensor = tensor.flatten(1) if part == "weight" else tensor
        weights[key] = tensor
    with torch.device("meta"):
        network = empty_vgg16()
    network.load_state_dict(weights, assign=True)
    return network.eval()


def _pretrained(architecture: Any, source: Path) -> Any:
    network, loading = architecture.from_pretrained(
        source,
        attn_implementation="eager",
        dtype=torch.float32,
        local_files_only=True,
        output_loading_info=True,
    )
    # transformers would fill the gaps with random weights, and only warn.
    if loading["missing_keys"]:
        raise ValueError("its weights belong to another network")
    return network


def quantise(model: Model, exact: Path, mixed: Path) -> None:
    """Put the products with weights into int8, per channel, except the model's float layers."""
    graph = onnx.load(exact)
    weights = {tensor.name for tensor in graph.graph.initializer}
    products = [
        node.name
        for node in graph.graph.node
        if node.op_type == "MatMul"
        and node.input[1] in weights
        and not re.search(model.float_layers or "", node.name)
    ]
    quantize_dynamic(
        exact,
        mixed,
        op_types_to_quantize=["MatMul"],
        nodes_to_quantize=products,
        per_channel=True,
        weight_type=QuantType.QInt8,
    )


def agreement(model: Model, exact: Path, mixed: Path) -> float:
    """The mean cosine between two graphs' vectors, on this processor."""
    probes = [draw(CLASSES[seed % len(CLASSES)], seed) for seed in range(PROBES)]
    first, second = (Encoder("", model, graph).encode(probes) for graph in (exact, mixed))
    return float(np.mean((first * second).sum(axis=1)))


def convert(name: str, source: Path, destination: Path, required: float = AGREEMENT) -> str:
    """Write the graph and its manifest, and return a line that says what was made."""
    model, graph, mixed = MODELS[name], destination / GRAPH, destination / "mixed.onnx"
    torch.onnx.export(
        NETWORKS[name](source).eval(),
        (torch.zeros(1, 3, SIDE, SIDE),),
        graph,
        input_names=["pixels"],
        opset_version=20,  # The first with GELU as one operator.
        dynamo=False,
    )
    precision, note = "float", ""
    if model.float_layers:
        quantise(model, graph, mixed)
        cosine = agreement(model, graph, mixed)
        note = f" (int8 agrees with float to a cosine of {cosine:.3f})"
        if cosine >= required:
            precision = "int8"
            mixed.replace(graph)
        mixed.unlink(missing_ok=True)
    digest = hashlib.sha256()
    with (source / WEIGHTS).open("rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    manifest = {"precision": precision, "weights": digest.hexdigest()}
    (destination / MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")
    return f"The {name} model is ready, in {precision}{note}."


if __name__ == "__main__":
    print(convert(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])))
