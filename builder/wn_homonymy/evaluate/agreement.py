"""Agreement between two annotation files, raw and as κ (§3.2)."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from wn_homonymy.evaluate.annotations import read_annotations
from wn_homonymy.evaluate.tasks import Level
from wn_homonymy.support.errors import HomonymyError


@dataclass(frozen=True, slots=True)
class Agreement:
    level: Level
    senses: int  # that both files have
    agreed: int
    raw: float
    pairs: int  # the paper's N: pairs of a sense and an option, "unassigned" being one option
    kappa: float | None  # None where there was nothing to choose between


def agreement(first: Path, second: Path, level: Level, pairs: int | None = None) -> Agreement:
    """Cohen's κ over yes-or-no pairs of a sense and an option.

    Only the dictionary knows all the options. Without `pairs`, a word's options are those that either file
    uses for it, which are no more than the true ones, so that κ is a lower bound.
    """
    left, right = read_annotations(first), read_annotations(second)
    shared = [key for key in left if key in right]
    if not shared:
        raise HomonymyError(f"{first} and {second} have no sense in common")
    options: dict[tuple[str, str], set[str]] = defaultdict(lambda: {""})
    for key in shared:
        options[left[key].item] |= {left[key].labels[level], right[key].labels[level]}
    seen = sum(len(options[left[key].item]) for key in shared)
    if pairs is not None and pairs < seen:
        raise HomonymyError(f"the files themselves show {seen:,} {level} pairs, so there cannot be {pairs:,}")
    pairs = pairs or seen
    agreed = sum(left[key].labels[level] == right[key].labels[level] for key in shared)
    # Each annotator says yes once a sense, and a disagreement spoils two pairs.
    yes = len(shared) / pairs
    observed, by_chance = 2 * (len(shared) - agreed) / pairs, 2 * yes * (1 - yes)
    kappa = 1 - observed / by_chance if by_chance else None
    return Agreement(level, len(shared), agreed, agreed / len(shared), pairs, kappa)
