"""Groupings of a few things, and how two of them compare."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

H = TypeVar("H", bound=Hashable)
# Each sense's group, numbered from 0 in order of first appearance.
Partition = tuple[int, ...]


def partition(labels: Iterable[Hashable]) -> Partition:
    numbers: dict[Hashable, int] = {}
    return tuple(numbers.setdefault(label, len(numbers)) for label in labels)


def components(items: Iterable[H], links: Iterable[tuple[H, H]]) -> dict[H, H]:
    """One member of each item's group, once the links are closed transitively."""
    groups = {item: [item] for item in items}
    for left, right in links:
        if left in groups and right in groups and groups[left] is not groups[right]:
            kept, joined = groups[left], groups[right]
            kept += joined
            groups.update(dict.fromkeys(joined, kept))
    return {item: group[0] for item, group in groups.items()}


def matched(left: Partition, right: Partition) -> list[bool]:
    """Whether each sense is in the same group in both, under the best one-to-one matching of groups."""
    if left == right:
        return [True] * len(left)
    # These take half a second to import, and aligning has no use for them.
    import numpy as np
    from scipy.optimize import linear_sum_assignment

    overlap = np.zeros((max(left) + 1, max(right) + 1), int)
    np.add.at(overlap, (list(left), list(right)), 1)
    matches = set(zip(*linear_sum_assignment(overlap, maximize=True), strict=True))
    return [pair in matches for pair in zip(left, right, strict=True)]
