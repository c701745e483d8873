"""Accuracy and F1 of one label for each sense, and the paper's permutation test between two systems."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wn_homonymy.support.partitions import partition

ROUNDS = 10_000
ALPHA = 0.01
_CELLS_AT_ONCE = 1 << 20

_Counts = NDArray[np.float64]


@dataclass(frozen=True, slots=True, order=True)
class Measures:
    accuracy: float
    macro_f1: float  # the mean over the labels in the gold or the predictions
    weighted_f1: float  # the same, weighted by each label's gold senses: what the paper's code computes


def measure(answers: Sequence[str], predictions: Sequence[str]) -> Measures:
    support, (tally,) = _tallies(answers, predictions)
    return Measures(*_measures(tally.sum(axis=0), support).tolist())


def permutation_test(
    answers: Sequence[str], first: Sequence[str], second: Sequence[str], rounds: int = ROUNDS, seed: int = 0
) -> Measures:
    """The two-tailed p-value of each measure's difference, when a coin swaps the systems' labels by sense."""
    support, (left, right) = _tallies(answers, first, second)
    change = (right - left)[np.flatnonzero([a != b for a, b in zip(first, second, strict=True)])]
    left_total, right_total = left.sum(axis=0), right.sum(axis=0)

    def gaps(moved: _Counts) -> _Counts:
        return np.abs(_measures(left_total + moved, support) - _measures(right_total - moved, support))

    observed = gaps(np.zeros_like(left_total)) - 1e-12  # so that rounding cannot break a tie
    random, as_large = np.random.default_rng(seed), np.zeros(len(fields(Measures)))
    batch = max(1, _CELLS_AT_ONCE // max(change.shape))
    for done in range(0, rounds, batch):
        swaps = random.random((min(batch, rounds - done), change.shape[0])) < 0.5
        as_large += (gaps(swaps @ change) >= observed).sum(axis=0)
    return Measures(*((as_large + 1) / (rounds + 1)).tolist())


def _tallies(answers: Sequence[str], *systems: Sequence[str]) -> tuple[_Counts, list[csr_array]]:
    """Each label's gold count, and for each system a row a sense: its label, and again if it is right."""
    numbers = partition(label for labels in (answers, *systems) for label in labels)
    gold, *predicted = np.reshape(numbers, (1 + len(systems), len(answers)))
    width, rows = max(numbers) + 1, np.tile(np.arange(len(answers)), 2)
    tallies = [
        csr_array(
            (np.r_[np.ones(len(gold)), labels == gold], (rows, np.r_[labels, width + labels])),
            shape=(len(gold), 2 * width),
        )
        for labels in predicted
    ]
    return np.bincount(gold, minlength=width).astype(float), tallies


def _measures(totals: _Counts, support: _Counts) -> _Counts:
    """From summed tallies, along the last axis."""
    predicted, hits = np.split(totals, 2, axis=-1)
    sizes = predicted + support
    f1 = 2 * hits / np.maximum(sizes, 1)
    macro = f1.sum(axis=-1) / np.count_nonzero(sizes, axis=-1)
    return np.stack([hits.sum(axis=-1) / support.sum(), macro, f1 @ support / support.sum()], axis=-1)
