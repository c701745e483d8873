"""The paper's three measures of how close two embeddings are. Higher is closer."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.floating]


def dot(left: Matrix, right: Matrix) -> Matrix:
    # Double precision keeps the stored three decimals clear of the order in which a processor adds.
    return left.astype(np.float64) @ right.astype(np.float64).T


def cosine(left: Matrix, right: Matrix) -> Matrix:
    lengths: Matrix = np.outer(np.linalg.norm(left, axis=1), np.linalg.norm(right, axis=1))
    return dot(left, right) / np.maximum(lengths, 1e-12)


def euclidean(left: Matrix, right: Matrix) -> Matrix:
    squares = np.add.outer(np.square(left).sum(axis=1), np.square(right).sum(axis=1)) - 2 * dot(left, right)
    distances: Matrix = np.sqrt(np.maximum(squares, 0))
    return -distances


PROXIMITIES: dict[str, Callable[[Matrix, Matrix], Matrix]] = {
    "dot": dot,
    "cosine": cosine,
    "euclidean": euclidean,
}
