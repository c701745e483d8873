"""Reads the weights of an exported ONNX model, and writes a new graph as nested calls."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from wn_homonymy.encoders.model import Vectors

_CONTRIB = "com.microsoft"
_CONTRIB_OPERATORS = {"FastGelu", "MatMulIntegerToFloat", "MultiHeadAttention"}


def read_weights(path: Path) -> dict[str, Vectors]:
    """Weights by their PyTorch names. The export keeps a matrix's name only on the node that uses it."""
    graph = onnx.load(path).graph
    weights = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    for node in graph.node:
        if node.op_type == "MatMul" and node.input[1] in weights:
            name = node.name.strip("/").replace("/", ".").replace("MatMul", "weight")
            weights[name] = weights.pop(node.input[1])
    return weights


class Graph:
    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def __call__(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Adds a node and returns its output's name. An input is such a name, or a constant."""
        output = f"{operator}{len(self._nodes)}"
        domain = _CONTRIB if operator in _CONTRIB_OPERATORS else ""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self._nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def serialise(self, source: str, result: str) -> bytes:
        """The model from one array of floats to another."""
        ends = [[helper.make_tensor_value_info(name, TensorProto.FLOAT, None)] for name in (source, result)]
        graph = helper.make_graph(self._nodes, "encoder", ends[0], ends[1], self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)]
        return bytes(helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString())

    def _constant(self, value: Any) -> str:
        array = np.asarray(value)
        name = f"constant{len(self._constants)}"
        self._constants.append(
            numpy_helper.from_array(array.astype(np.float32) if array.dtype.kind == "f" else array, name)
        )
        return name
