"""MiniLM rebuilt for speed on a CPU: unpadded texts of one length in, a vector for each out.

- Matrix products are in 8-bit integers. The scales are constants, so no text affects another.
- Until the last layer, [CLS] attends to almost nothing but itself. Its states are worked out once.
- The last feed-forward product comes after pooling: once a text, not once a token.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wn_homonymy.encoders.model import Vectors
from wn_homonymy.encoders.onnx_graph import Graph

WIDTH = 384
_LAYERS, _HEADS = 6, 12
_CLS = 101
_EPSILON = 1e-12


@dataclass(frozen=True)
class _Scale:
    """Maps activations to bytes. `step` is one number, or one for each channel."""

    step: Any
    zero: int = 128


def _by_channel(usual: float, outliers: dict[int, float]) -> _Scale:
    return _Scale(np.array([outliers.get(channel, usual) for channel in range(WIDTH)]) / 127)


# The ranges that this model's activations keep to. Only in the last layer do they include those of [CLS].
_LAYER_INPUT = _by_channel(4, {63: 6, 99: 10, 157: 7, 223: 6, 338: 6})
_ATTENDED = _Scale(2.5 / 127)
_FEED_FORWARD_INPUT = _by_channel(
    4.5, {63: 10, 99: 12, 127: 12, 157: 7.5, 223: 16, 267: 7, 303: 6.5, 319: 12, 338: 6}
)
_GELU_OUTPUT = _Scale(5 / 246, zero=9)

# Four channels hold most of the variance at the last normalisation. A sample stands for the rest.
_LOUD_CHANNELS = [99, 127, 223, 319]
_SAMPLED_CHANNELS = list(range(0, WIDTH, 14))


class MiniLMGraph:
    """Builds a model whose input, `words`, is the word vectors of each text's tokens after [CLS]."""

    def __init__(self, weights: dict[str, Vectors]) -> None:
        self.weights, self.op = weights, Graph()
        self.words = weights["embeddings.word_embeddings.weight"]

    def build(self) -> bytes:
        op = self.op
        places = self.weights["embeddings.position_embeddings.weight"]
        places = places + self.weights["embeddings.token_type_embeddings.weight"][0]
        length = op("Shape", "words", start=1, end=2)
        x = self.norm("words", op("Slice", places[1:], [0], length), "embeddings")
        cls = self.cls_norm(self.words[_CLS] + places[0].astype(np.float64), "embeddings")

        *inner, last = (f"encoder.layer.{number}" for number in range(_LAYERS))
        for layer in inner:
            x = self.attend(x, layer, cls)
            [output] = self.dense(self.widen(x, layer), _GELU_OUTPUT, f"{layer}.output.dense")
            x = self.norm(output, x, f"{layer}.output")
            cls = self.cls_layer(cls, layer)
        x = self.attend(self.prepend(cls, x), last)
        return op.serialise("words", self.pool(x, self.widen(x, last), f"{last}.output"))

    def attend(self, x: str, layer: str, cls: NDArray[np.float64] | None = None) -> str:
        names = [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
        query, key, value = self.dense(x, _LAYER_INPUT, *names)
        if cls is not None:
            key = self.prepend(self.cls_dense(cls, names[1]), key)
            value = self.prepend(self.cls_dense(cls, names[2]), value)
        attended = self.op("MultiHeadAttention", query, key, value, num_heads=_HEADS)
        [output] = self.dense(attended, _ATTENDED, f"{layer}.attention.output.dense")
        return self.norm(output, x, f"{layer}.attention.output")

    def widen(self, x: str, layer: str) -> str:
        return self.op("FastGelu", *self.dense(x, _FEED_FORWARD_INPUT, f"{layer}.intermediate.dense"))

    def pool(self, x: str, wide: str, name: str) -> str:
        """The mean over tokens of LayerNorm(x + dense(wide)). It is linear but for each token's deviation."""
        op, (matrix, bias) = self.op, self.parameters(f"{name}.dense")
        channels = _LOUD_CHANNELS + _SAMPLED_CHANNELS
        stands_for = np.ones((len(channels), 1))
        stands_for[len(_LOUD_CHANNELS) :] = (WIDTH - len(_LOUD_CHANNELS)) / len(_SAMPLED_CHANNELS)

        x = op("Add", x, bias)
        sample = op("Add", op("MatMul", wide, matrix[:, channels]), op("Gather", x, channels, axis=2))
        variance = op("MatMul", op("Mul", sample, sample), stands_for / WIDTH)
        shares = op("Transpose", op("Reciprocal", op("Sqrt", variance)), perm=[0, 2, 1])
        total = op("Add", op("MatMul", op("MatMul", shares, wide), matrix), op("MatMul", shares, x))

        gain, shift = self.parameters(f"{name}.LayerNorm")
        centred = op("Sub", total, op("ReduceMean", total, axes=[2]))
        length = op("Cast", op("Shape", x, start=1, end=2), to=1)
        return op("Squeeze", op("Add", op("Mul", op("Div", centred, length), gain), shift), [1])

    def dense(self, x: str, scale: _Scale, *names: str) -> list[str]:
        op, zero = self.op, np.uint8(scale.zero)
        if np.ndim(scale.step):
            quantised = op("QuantizeLinear", op("Mul", x, 1 / scale.step), 1.0, zero)
        else:
            quantised = op("QuantizeLinear", x, scale.step, zero)
        products = []
        for matrix, bias in map(self.parameters, names):
            integers, steps = _quantise(matrix * np.float32(scale.step).reshape(-1, 1))
            products.append(op("MatMulIntegerToFloat", quantised, integers, 1.0, steps, zero, "", bias))
        return products

    def norm(self, x: str, skip: str, name: str) -> str:
        gain, shift = self.parameters(f"{name}.LayerNorm")
        return self.op("LayerNormalization", self.op("Add", x, skip), gain, shift, epsilon=_EPSILON)

    def prepend(self, state: NDArray[np.float64], x: str) -> str:
        op = self.op
        shape = op("Concat", op("Shape", "words", end=1), [1, WIDTH], axis=0)
        return op("Concat", op("Expand", state, shape), x, axis=1)

    def parameters(self, name: str) -> tuple[Vectors, Vectors]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def cls_layer(self, x: NDArray[np.float64], layer: str) -> NDArray[np.float64]:
        """One layer, for a token that attends only to itself."""
        dense, norm = self.cls_dense, self.cls_norm
        value = dense(x, f"{layer}.attention.self.value")
        x = norm(x + dense(value, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        wide = dense(x, f"{layer}.intermediate.dense")
        wide *= (1 + np.tanh(np.sqrt(2 / np.pi) * (wide + 0.044715 * wide**3))) / 2
        return norm(x + dense(wide, f"{layer}.output.dense"), f"{layer}.output")

    def cls_dense(self, x: NDArray[np.float64], name: str) -> NDArray[np.float64]:
        matrix, bias = self.parameters(name)
        return np.asarray(np.einsum("i,ij->j", x, matrix) + bias)

    def cls_norm(self, x: NDArray[np.float64], name: str) -> NDArray[np.float64]:
        gain, shift = self.parameters(f"{name}.LayerNorm")
        return np.asarray((x - x.mean()) / x.std() * gain + shift)


def _quantise(matrix: Vectors) -> tuple[NDArray[np.int8], Vectors]:
    """Integers, and a step for each column.

    AVX2 adds the products of two neighbouring rows in 16 bits, and saturates. Keeping each pair of weights
    within 128 makes the product exact, and so the same on every processor.
    """
    reach = np.maximum(np.abs(matrix).max(axis=0), np.abs(matrix[::2] + matrix[1::2]).max(axis=0))
    steps = reach / np.float32(127)
    return np.rint(matrix / steps).astype(np.int8), steps
