"""`curated`: `consensus` with the reviews applied."""

from collections.abc import Hashable, Sequence

import numpy as np

from wn_homonymy.core.review import ReviewedLemma
from wn_homonymy.group.consensus import Consensus
from wn_homonymy.group.features import similarity
from wn_homonymy.support.partitions import Partition


def curate(
    keys: Sequence[str], automatic: Partition, estimate: Consensus | None, review: Sequence[ReviewedLemma]
) -> list[Hashable]:
    """Each sense's reviewed lemma. One that the review does not name follows its nearest sibling.

    A name or an acronym with no reviewed sibling in its automatic lemma keeps that lemma's number instead.
    """
    named = {key: lemma for lemma in review for key in lemma.senses}
    if estimate and any(reviewed := [key in named for key in estimate.word.keys]) and not all(reviewed):
        closeness = similarity(estimate.word) - (0 if estimate.apart is None else estimate.apart)
        nearest = np.where(reviewed, closeness, -np.inf).argmax(axis=1)
        aligned = estimate.word.keys
        named = {key: named[aligned[i]] for key, i in zip(aligned, nearest, strict=True)} | named
    first = {
        group: named[key] for key, group in reversed([*zip(keys, automatic, strict=True)]) if key in named
    }
    return [named.get(key) or first.get(group, group) for key, group in zip(keys, automatic, strict=True)]
