"""A dictionary's soft vote: how likely each sense is to belong to each of its words."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wn_homonymy.dictionaries.kin import kin
from wn_homonymy.evidence import Candidate
from wn_homonymy.group.case import Witness
from wn_homonymy.partitions import partition

Array = NDArray[np.float64]

TEMPERATURE = 0.05
MARGINAL_DISCOUNT = 0.08  # taken off the score of an obsolete, dialect or rare definition
PLAIN_SHARE = 0.3  # of the bare gloss's score, beside that of the gloss in context
SIZE_WEIGHT = 0.01
FAIR_MATCH, MATCH_SPREAD = 0.35, 0.08  # a match of FAIR_MATCH counts half


@dataclass(frozen=True, slots=True)
class Vote:
    shares: Array  # senses by the dictionary's words; a row sums to 1, or to 0 with no entry
    quality: Array  # how well each sense matched anything, from 0 to 1


def vote(witness: Witness) -> Vote:
    words = dict(
        zip(witness.entries, partition(map(kin(witness.entries.values()).get, witness.entries)), strict=True)
    )
    scores = np.full((len(witness.candidates), max(words.values()) + 1), -9.0)
    for i, candidates in enumerate(witness.candidates):
        for candidate in candidates:
            size = SIZE_WEIGHT * np.log1p(witness.entries[candidate.entry].current)
            word = words[candidate.entry]
            scores[i, word] = max(scores[i, word], strength(candidate) + size)
    best = scores.max(axis=1)
    heard = best > -9
    return Vote(soften(scores) * heard[:, None], trust(best) * heard)


def strength(candidate: Candidate) -> float:
    if candidate.context_score is None:
        return 0.5
    return max(candidate.context_score - MARGINAL_DISCOUNT, candidate.current_score or -1)


def soften(scores: Array) -> Array:
    weights = np.exp((scores - scores.max(axis=1, keepdims=True)) / TEMPERATURE)
    shares: Array = weights / weights.sum(axis=1, keepdims=True)
    return shares


def trust(scores: Array) -> Array:
    return 1 / (1 + np.exp((FAIR_MATCH - scores) / MATCH_SPREAD))
