"""Write a trained student as int8 ONNX, one file for each stage."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from underway.models.multitask import STAGE_FILES
from underway.train.fuse import fuse_attention
from underway.train.student import Student


class _Stage(nn.Module):
    """For one unpadded sentence, with sentence outputs as probabilities.

    It runs some of a student's stages, and answers with the last one's heads and the first one's
    vector. A quick look also gives its embeddings, from which the second look starts again.
    """

    def __init__(
        self, student: Student, stages: range, *, embeds: bool, quick: bool = False
    ) -> None:
        super().__init__()
        self.student, self.stages, self.embeds, self.quick = student, stages, embeds, quick

    def forward(self, given: Tensor) -> tuple[Tensor, ...]:
        states = embedded = self.student.embeddings(input_ids=given) if self.embeds else given
        vectors = []
        for stage in self.stages:
            states = self.student.run_stage(stage, states)
            overall, pieces, vector = self.student.heads[stage](states)
            vectors.append(vector)
        scores = torch.cat([overall[:, :1].sigmoid(), overall[:, 1:].softmax(dim=1)], dim=1)
        return scores, pieces, vectors[0], states, *([embedded] if self.quick else [])


def export_student(student: Student, folder: Path, quick: Student | None = None) -> list[Path]:
    files = []
    for model, name in zip(trace_stages(student, quick), STAGE_FILES, strict=False):
        files.append(file := folder / name)
        _quantise(model, file)
        fuse_attention(quantised := onnx.load(file), student.attention_heads)
        onnx.save(quantised, file)
    return files


def trace_stages(student: Student, quick: Student | None = None) -> Iterator[onnx.ModelProto]:
    """In fp32. With a `quick` look as the first stage, the whole student is the second."""
    count = len(student.heads)
    stages = [_Stage(student, range(n, n + 1), embeds=n == 0) for n in range(count)]
    if quick:
        whole = _Stage(student, range(count), embeds=False)
        stages = [_Stage(quick, range(1), embeds=True, quick=True), whole]
    given = torch.ones((1, 12), dtype=torch.int64)
    for stage in stages:
        yield _trace(stage.eval(), given)
        given = stage(given)[-1].detach()


def _trace(stage: _Stage, given: Tensor) -> onnx.ModelProto:
    with tempfile.TemporaryDirectory() as scratch:
        plain = Path(scratch) / "fp32.onnx"
        torch.onnx.export(
            stage,
            (given,),
            plain,
            input_names=["ids" if stage.embeds else "earlier"],
            output_names=["overall", "pieces", "vector", "states", *["embedded"] * stage.quick],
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
    # The word head costs next to nothing in fp32, and its error would go straight into the scores.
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
