"""Replace runs of small operators in a quantised stage by ONNX Runtime's fused ones.

Its own optimiser misses the attention, whose three projections are one product here.
"""

import onnx
from onnx import NodeProto, helper

_RUNTIME = "com.microsoft"


def fuse_attention(model: onnx.ModelProto, heads: int) -> None:
    nodes = list(model.graph.node)
    for split in [node for node in nodes if node.op_type == "Split"]:
        biased = _before(nodes, split, "Add")
        product = _before(nodes, biased, "MatMulInteger")
        quantised, weights, zero, _ = product.input
        scales = next(n for n in nodes if n.output[0] == _before(nodes, biased, "Mul").input[1])
        last = _after(nodes, _after(nodes, split, "Softmax"), "Reshape")
        inputs = [quantised, weights, biased.input[1], *scales.input, "", zero]
        fused = helper.make_node(
            "QAttention", inputs, last.output, domain=_RUNTIME, num_heads=heads
        )
        nodes[nodes.index(last)] = fused
    _keep_needed(model.graph, nodes)
    if all(opset.domain != _RUNTIME for opset in model.opset_import):
        model.opset_import.append(helper.make_opsetid(_RUNTIME, 1))


def _before(nodes: list[NodeProto], node: NodeProto, kind: str) -> NodeProto:
    """The nearest node of that kind, going back by first inputs."""
    earlier = next(other for other in nodes if node.input[0] in other.output)
    return earlier if earlier.op_type == kind else _before(nodes, earlier, kind)


def _after(nodes: list[NodeProto], node: NodeProto, kind: str) -> NodeProto:
    later = next(other for other in nodes if node.output[0] in other.input)
    return later if later.op_type == kind else _after(nodes, later, kind)


def _keep_needed(graph: onnx.GraphProto, nodes: list[NodeProto]) -> None:
    needed, kept = {output.name for output in graph.output}, []
    for node in reversed(nodes):
        if needed.intersection(node.output):
            needed.update(node.input)
            kept.append(node)
    constants = [constant for constant in graph.initializer if constant.name in needed]
    graph.CopyFrom(helper.make_graph(kept[::-1], graph.name, graph.input, graph.output, constants))
