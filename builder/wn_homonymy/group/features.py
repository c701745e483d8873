"""What is known about each pair of a wordform's senses, as one matrix a feature."""

from collections.abc import Iterable, Mapping

import numpy as np

from wn_homonymy.evidence import STATED
from wn_homonymy.group.case import Case
from wn_homonymy.group.votes import Array, soften, trust, vote

# Every other kind lists modern senses by etymology, and shares the weights of the first.
_WEIGHED_AS = {"gcide": "gcide", "chambers": "chambers"}


def similarity(case: Case) -> Array:
    matrix = np.eye(len(case.keys))
    for i, row in enumerate(case.siblings.similarity):
        matrix[i, :i] = matrix[:i, i] = np.array(row) / 100
    return matrix


def own_features(case: Case) -> dict[str, Array]:
    size = len(case.keys)
    pos = np.array(case.pos)
    across = (pos[:, None] != pos).astype(float)
    features = {
        "bias": np.ones((size, size)),
        "other_pos": across,
        "similarity": similarity(case),
        "derivation": _marked(size, case.siblings.derivations),
        "related": _marked(size, case.siblings.related),
        "sound_apart": _marked(size, case.siblings.sound_apart),
    }
    for witness in case.witnesses:
        cast = vote(witness)
        weight, together = np.outer(cast.quality, cast.quality), cast.shares @ cast.shares.T
        kind = _WEIGHED_AS.get(witness.kind, "modern")
        for name, value in (("apart", weight * (1 - together)), ("together", weight * together)):
            features[f"{kind}_{name}"] = features.get(f"{kind}_{name}", 0) + value
    return features


def stem_features(case: Case, stems: Mapping[str, Array]) -> dict[str, Array]:
    """Senses are as far apart as the senses of the stem on which they are built."""
    apart = together = np.zeros((len(case.keys),) * 2)
    for stem, rows in case.siblings.stems.items():
        if stem in stems:
            closeness = np.where(np.array(rows) == STATED, 0.9, np.array(rows) / 100)
            shares, quality = soften(closeness), trust(closeness.max(axis=1))
            split, weight = shares @ stems[stem] @ shares.T, np.outer(quality, quality)
            apart, together = np.maximum(apart, weight * split), np.maximum(together, weight * (1 - split))
    return {"stem_apart": apart, "stem_together": together}


def _marked(size: int, pairs: Iterable[tuple[int, int]]) -> Array:
    matrix = np.zeros((size, size))
    for i, j in pairs:
        matrix[i, j] = matrix[j, i] = 1
    return matrix
