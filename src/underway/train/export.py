"""Write a trained student as int8 ONNX, one file for each stage."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from underway.models.multitask import STAGE_FILES
from underway.train.student import Student


class _Stage(nn.Module):
    """For one unpadded sentence, with sentence outputs as probabilities."""

    def __init__(self, student: Student, stage: int) -> None:
        super().__init__()
        self.student, self.stage = student, stage

    def forward(self, given: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        states = given if self.stage else self.student.embeddings(input_ids=given)
        states = self.student.run_stage(self.stage, states)
        overall, pieces, vector = self.student.heads[self.stage](states)
        scores = torch.cat([overall[:, :1].sigmoid(), overall[:, 1:].softmax(dim=1)], dim=1)
        return scores, pieces, vector, states


def export_student(student: Student, folder: Path) -> list[Path]:
    files = [folder / name for name in STAGE_FILES[: len(student.heads)]]
    for model, file in zip(trace_stages(student), files, strict=True):
        _quantise(model, file)
    return files


def trace_stages(student: Student) -> Iterator[onnx.ModelProto]:
    """In fp32."""
    given = torch.ones((1, 12), dtype=torch.int64)
    for number in range(len(student.heads)):
        stage = _Stage(student, number).eval()
        yield _trace(stage, given)
        given = stage(given)[-1].detach()


def _trace(stage: _Stage, given: Tensor) -> onnx.ModelProto:
    with tempfile.TemporaryDirectory() as scratch:
        plain = Path(scratch) / "fp32.onnx"
        torch.onnx.export(
            stage,
            (given,),
            plain,
            input_names=["earlier" if stage.stage else "ids"],
            output_names=["overall", "pieces", "vector", "states"],
            dynamic_shapes=({1: torch.export.Dim.DYNAMIC},),
            opset_version=20,
            external_data=False,
            verbose=False,
        )
        model = onnx.load(plain)
    # The exporter records stack traces, with the paths of the machine that ran it.
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.initializer):
        del part.metadata_props[:]
    del graph.value_info[:]
    return model


def _quantise(model: onnx.ModelProto, file: Path) -> None:
    # The heads cost next to nothing in fp32, and their error would go straight into the scores.
    heads = [node.name for node in model.graph.node if node.op_type in ("MatMul", "Gemm")][-2:]
    quantize_dynamic(
        model,
        file,
        op_types_to_quantize=["MatMul", "Gather"],
        nodes_to_exclude=heads,
        weight_type=QuantType.QInt8,
        per_channel=True,
        reduce_range=True,  # 7-bit weights can't saturate on AVX2 CPUs that lack VNNI
    )
