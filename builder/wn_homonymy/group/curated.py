"""`curated`: `consensus` with the reviews applied."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wn_homonymy.core.review import ReviewedLemma
from wn_homonymy.group.consensus import Consensus
from wn_homonymy.group.features import similarity
from wn_homonymy.support.partitions import Partition, matched, partition


@dataclass(frozen=True, slots=True)
class Curation:
    groups: Partition
    lemmas: tuple[ReviewedLemma, ...]  # of each group
    reviewed: tuple[bool, ...]  # of each sense; one that came after the review is placed automatically


def curate(estimate: Consensus, review: Sequence[ReviewedLemma]) -> Curation:
    named = {key: lemma for lemma in review for key in lemma.senses}
    lemmas = [named.get(key) for key in estimate.word.keys]
    reviewed = tuple(lemma is not None for lemma in lemmas)
    if not all(reviewed):
        closeness = similarity(estimate.word) - (0 if estimate.apart is None else estimate.apart)
        nearest = np.where(reviewed, closeness, -np.inf).argmax(axis=1)
        lemmas = [lemma or lemmas[i] for lemma, i in zip(lemmas, nearest, strict=True)]
    return Curation(partition(lemmas), tuple(filter(None, dict.fromkeys(lemmas))), reviewed)


def confirmations(reviewed: Partition, consensus: Partition) -> list[str]:
    """How each reviewed sense stands with `consensus`. Its confidence depends on this alone."""
    agreed = "confirmed_split" if any(reviewed) or any(consensus) else "confirmed_whole"
    return [agreed if same else "review_alone" for same in matched(reviewed, consensus)]
