"""Rebuilds MiniLM's graph for batches without padding, with integer matrix products."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

LAYERS, HEADS = 6, 12


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        names = [self.name(value) for value in inputs]
        output = f"{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def name(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        self.constants.append(numpy_helper.from_array(np.asarray(value), f"constant{len(self.constants)}"))
        return self.constants[-1].name


def read_weights(path: Path) -> dict[str, Any]:
    graph = onnx.load(path).graph
    weights = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    for node in graph.node:
        if node.op_type == "MatMul" and node.input[1] in weights:
            name = node.name.strip("/").replace("/", ".").replace("MatMul", "weight")
            weights[name] = weights.pop(node.input[1])
    return weights


def quantised_model(path: Path) -> bytes:
    w, g = read_weights(path), _Graph()
    ms = {"domain": "com.microsoft"}

    def quantise(x: str) -> tuple[str, str]:
        scale = g.op("Div", g.op("ReduceMax", g.op("Abs", x), axes=[-1]), np.float32(127))
        return g.op("QuantizeLinear", g.op("Div", x, scale), np.float32(1), np.uint8(128)), scale

    def dense(x: tuple[str, str], name: str) -> str:
        matrix = w[f"{name}.weight"]
        step = np.abs(matrix).max(axis=0) / 64
        integers = np.rint(matrix / step).astype(np.int8)
        product = g.op("MatMulIntegerToFloat", x[0], integers, np.float32(1), step, np.uint8(128), **ms)
        return g.op("Add", g.op("Mul", product, x[1]), w[f"{name}.bias"])

    def norm(x: str, skip: str, name: str) -> str:
        gain, shift = w[f"{name}.LayerNorm.weight"], w[f"{name}.LayerNorm.bias"]
        return g.op("LayerNormalization", g.op("Add", x, skip), gain, shift, epsilon=1e-12)

    places = w["embeddings.position_embeddings.weight"] + w["embeddings.token_type_embeddings.weight"][0]
    x = g.op("Gather", w["embeddings.word_embeddings.weight"], "tokens")
    x = norm(x, g.op("Slice", places, [0], g.op("Shape", "tokens", start=1)), "embeddings")
    for layer in range(LAYERS):
        at, q = f"encoder.layer.{layer}", quantise(x)
        qkv = [dense(q, f"{at}.attention.self.{part}") for part in ("query", "key", "value")]
        mixed = g.op("MultiHeadAttention", *qkv, num_heads=HEADS, **ms)
        x = norm(dense(quantise(mixed), f"{at}.attention.output.dense"), x, f"{at}.attention.output")
        wide = g.op("Gelu", dense(quantise(x), f"{at}.intermediate.dense"), **ms)
        x = norm(dense(quantise(wide), f"{at}.output.dense"), x, f"{at}.output")
    inputs = [helper.make_tensor_value_info("tokens", TensorProto.INT64, ["texts", "length"])]
    outputs = [helper.make_tensor_value_info(x, TensorProto.FLOAT, None)]
    graph = helper.make_graph(g.nodes, "minilm", inputs, outputs, g.constants)
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()
