"""Why each sense is in its `curated` lemma, and the chance that it belongs there."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from scipy.special import expit

from wn_homonymy.core.lemma import Basis
from wn_homonymy.core.review import CERTAINTIES, ReviewedLemma
from wn_homonymy.group.consensus import Consensus, borne_out, confidence, has_entry, weigh
from wn_homonymy.group.parameters import Parameters
from wn_homonymy.group.votes import Array
from wn_homonymy.support.partitions import Partition, matched, partition

_SUREST = 0.999  # nothing here is certain, not even a review
_RULES_RIGHT = 0.9  # the shipped reviews put 89% of pairs as the rules do
_UNCONTESTED = 0.02  # the chance of a split that no entry suggests


def confidences(
    keys: Sequence[str],
    automatic: Partition,
    curated: Partition,
    estimate: Consensus | None,
    review: Sequence[ReviewedLemma],
    parameters: Parameters,
) -> Iterator[tuple[float | None, Basis]]:
    """Each sense's confidence and basis. `estimate` covers the senses in the paper's scope."""
    if len(keys) == 1:
        yield 1.0, Basis.ONLY_SENSE
        return
    certainty = {key: lemma.certainty for lemma in review for key in lemma.senses}
    aligned = _aligned(estimate, parameters) if estimate and not certainty.keys() >= {*keys} else {}
    reviewed = _reviewed(keys, automatic, curated, estimate, certainty, parameters) if review else {}
    for key, is_as_estimated in zip(keys, matched(curated, automatic), strict=True):
        if key in certainty:
            yield min(reviewed[key], _SUREST), Basis.REVIEWED
        else:
            chance, basis = aligned.get(key, (None, Basis.RULE))
            # The chance is for its lemma of `consensus`, from which a review may have drawn it away.
            yield (0.5 if chance and not is_as_estimated else chance), basis


def review_features(groups: Partition, certainties: Sequence[str], apart: Array | None) -> dict[str, Array]:
    """Of each sense that a review places. `apart` is the evidence, and None if none of it is for a split."""
    size = len(groups)
    return {
        "bias": np.ones(size),
        "doubt": np.array([CERTAINTIES.index(certainty or "sure") for certainty in certainties], float),
        "split": np.full(size, float(any(groups))),
        **borne_out(groups, _UNCONTESTED * (1 - np.eye(size)) if apart is None else apart),
    }


def _reviewed(
    keys: Sequence[str],
    automatic: Partition,
    curated: Partition,
    estimate: Consensus | None,
    certainty: Mapping[str, str],
    parameters: Parameters,
) -> dict[str, float]:
    """The evidence for a sense is the estimate, or outside the paper's scope the rules."""
    lemmas, views = dict(zip(keys, curated, strict=True)), []
    if not estimate or len(estimate.groups) < len(keys):
        by_rule = np.where(np.equal.outer(automatic, automatic), 1 - _RULES_RIGHT, _RULES_RIGHT)
        np.fill_diagonal(by_rule, 0)
        views.append((keys, by_rule))
    chances: dict[str, float] = {}
    for senses, apart in (*views, *([(estimate.word.keys, estimate.apart)] if estimate else ())):
        certainties = [certainty.get(key, "") for key in senses]
        features = review_features(partition(map(lemmas.get, senses)), certainties, apart)
        chances.update(zip(senses, expit(weigh(features, parameters.reviewed)).tolist(), strict=True))
    return chances


def _aligned(estimate: Consensus, parameters: Parameters) -> dict[str, tuple[float | None, Basis]]:
    word = estimate.word
    several = any(len({c.entry for found in d.candidates for c in found}) > 1 for d in word.dictionaries)
    basis = Basis.INHERITED if estimate.inherited else Basis.ALIGNED if several else Basis.ONE_ENTRY
    judged = zip(word.keys, has_entry(word), confidence(estimate, parameters), strict=True)
    return {
        key: (min(chance, _SUREST), basis) if is_aligned else (None, Basis.NO_ENTRY)
        for key, is_aligned, chance in judged
    }
