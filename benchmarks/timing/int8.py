"""How many int8 operations the encoder does, and how many a core can do."""

from functools import cache

import numpy as np
import onnx
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

from timing.bench import seconds

# Rows, depth and columns: long enough to hide a call's cost, and small enough for a core's cache.
_SHAPES = [(96, 1024, 512), (192, 768, 768), (384, 1536, 384), (768, 1024, 1024)]


def operations(usage):
    """A multiplication and an addition for each word piece and each weight of an int8 product."""
    return sum(2 * pieces * _weights(graph) for graph, pieces, _ in usage)


def peak():
    """Operations a second in one thread's best bare matrix product."""
    return max(map(_product_rate, _SHAPES))


@cache
def _weights(file):
    graph = onnx.load(file).graph
    products = (node for node in graph.node if _is_product(node.op_type))
    multiplied = {name for node in products for name in node.input}
    return sum(
        tensor.dims[0] * tensor.dims[1]
        for tensor in graph.initializer
        if tensor.name in multiplied and len(tensor.dims) == 2
        if tensor.data_type in (TensorProto.INT8, TensorProto.UINT8)
    )


def _is_product(operator):
    return any(part in operator for part in ("MatMul", "Gemm", "Attention"))


def _product_rate(shape):
    rows, depth, columns = shape
    chance = np.random.default_rng(0)
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["left", "right"], ["product"])],
        "peak",
        [helper.make_tensor_value_info("left", TensorProto.UINT8, [rows, depth])],
        [helper.make_tensor_value_info("product", TensorProto.INT32, [rows, columns])],
        [numpy_helper.from_array(chance.integers(-64, 64, (depth, columns), np.int8), "right")],
    )
    model = helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 17)])
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    inputs = {"left": chance.integers(0, 256, (rows, depth), np.uint8)}
    return 2 * rows * depth * columns / seconds(lambda: session.run(None, inputs))
