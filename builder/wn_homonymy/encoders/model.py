"""What an encoder is, and how encoders batch their texts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

Vectors: TypeAlias = NDArray[np.float32]


class Encoder(Protocol):
    @property
    def stamp(self) -> str:
        """Names the model, runtime and tuning. Vectors with different stamps are never mixed."""

    def encode(self, texts: Sequence[str]) -> Vectors:
        """One row a text, uncached. A row does not depend on the other texts."""


def equal_length_batches(lengths: Iterable[int], batch_tokens: int) -> Iterator[list[int]]:
    """Positions of texts with the same number of tokens, longest first. Such a batch needs no padding."""
    by_length = defaultdict(list)
    for position, length in enumerate(lengths):
        by_length[length].append(position)
    for length, positions in sorted(by_length.items(), reverse=True):
        size = max(1, batch_tokens // max(1, length))
        for start in range(0, len(positions), size):
            yield positions[start : start + size]
