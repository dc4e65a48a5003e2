"""Write a trained network as an int8 ONNX encoder."""

import tempfile
from pathlib import Path
from typing import Any

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from underway.train.network import Network


class _Served(nn.Module):
    """A BERT-shaped network for one unpadded sentence, with sentence outputs as probabilities.

    The stock layers export masks and shape arithmetic that cost a short sentence a fifth more time.
    """

    def __init__(self, network: Network) -> None:
        super().__init__()
        encoder: Any = network.encoder
        self.network = network
        self.embeddings = encoder.embeddings
        heads = encoder.config.num_attention_heads
        self.layers = nn.Sequential(*(_Layer(layer, heads) for layer in encoder.encoder.layer))

    def forward(self, ids: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        states = self.layers(self.embeddings(input_ids=ids))
        overall, pieces, vector = self.network.apply_heads(states)
        scores = torch.cat([overall[:, :1].sigmoid(), overall[:, 1:].softmax(dim=1)], dim=1)
        return scores, pieces, vector


class _Layer(nn.Module):
    """One BERT layer, with its query, key and value projections as a single product."""

    def __init__(self, layer: Any, heads: int) -> None:
        super().__init__()
        self.layer = layer
        parts = [getattr(layer.attention.self, name) for name in ("query", "key", "value")]
        self.width = parts[0].out_features
        self.heads = heads
        scales = ((self.width // heads) ** -0.5, 1, 1)
        self.projection = nn.Linear(self.width, 3 * self.width)
        for name in ("weight", "bias"):
            scaled = [
                getattr(part, name) * scale for part, scale in zip(parts, scales, strict=True)
            ]
            setattr(self.projection, name, nn.Parameter(torch.cat(scaled)))

    def forward(self, states: Tensor) -> Tensor:
        by_head = self.projection(states).reshape(-1, 3 * self.heads, self.width // self.heads)
        query, key, value = by_head.transpose(0, 1).split(self.heads)  # (heads, pieces, size)
        mixed = (query @ key.transpose(1, 2)).softmax(dim=-1) @ value
        states = self.layer.attention.output(
            mixed.transpose(0, 1).reshape(1, -1, self.width), states
        )
        output: Tensor = self.layer.output(self.layer.intermediate(states), states)
        return output


def export_encoder(network: Network, path: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        plain = Path(scratch) / "fp32.onnx"
        torch.onnx.export(
            _Served(network).eval(),
            (torch.ones((1, 12), dtype=torch.int64),),
            plain,
            input_names=["ids"],
            output_names=["overall", "pieces", "vector"],
            dynamic_shapes=({1: torch.export.Dim.DYNAMIC},),
            opset_version=20,
            external_data=False,
            verbose=False,
        )
        model = onnx.load(plain)
    _strip_metadata(model)
    # The heads cost next to nothing in fp32, and their error would go straight into the scores.
    heads = [node.name for node in model.graph.node if node.op_type in ("MatMul", "Gemm")][-2:]
    quantize_dynamic(
        model,
        path,
        op_types_to_quantize=["MatMul", "Gather"],
        nodes_to_exclude=heads,
        weight_type=QuantType.QInt8,
        per_channel=True,
        reduce_range=True,  # 7-bit weights can't saturate on AVX2 CPUs that lack VNNI
    )


def _strip_metadata(model: onnx.ModelProto) -> None:
    """The exporter records stack traces, with the paths of the machine that ran it."""
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.initializer):
        del part.metadata_props[:]
    del graph.value_info[:]
