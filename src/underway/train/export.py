"""Write a trained network as an int8 ONNX encoder."""

import tempfile
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from underway.train.network import Network


class _Served(nn.Module):
    """The network for one unpadded sentence, with its sentence outputs as probabilities."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, ids: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        overall, pieces, vector = self.network(ids)
        scores = torch.cat([overall[:, :1].sigmoid(), overall[:, 1:].softmax(dim=1)], dim=1)
        return scores, pieces, vector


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
            opset_version=18,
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
