"""A dictionary's soft vote: how likely each sense is to belong to each of its words."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from wn_homonymy.core.evidence import Candidate, EntryFacts
from wn_homonymy.dictionaries.kin import kin
from wn_homonymy.group.word_evidence import AlignedEntries
from wn_homonymy.support.partitions import partition

Array = NDArray[np.float64]

# All are on the scale of a cosine.
TEMPERATURE = 0.04  # a lead of this much makes an entry e times as likely
MARGINAL_DISCOUNT = 0.08  # off the score of an obsolete, dialect or rare definition
SIZE_BONUS = 0.025  # for each e-fold of current definitions: a big entry is the likelier home
SIBLING_PULL = 0.1  # towards the entry that a sense's close siblings chose
FAIR_MATCH, MATCH_SPREAD = 0.25, 0.08  # the vote of a sense whose best match is FAIR_MATCH counts half
PLAIN_SHARE = 0.4  # of the bare gloss in a score; the rest is the gloss in context

_UNSCORED = 0.5  # there was no choice to make
_NO_ENTRY = -9.0


@dataclass(frozen=True, slots=True)
class Vote:
    words: list[list[EntryFacts]]  # the entries, joined where the dictionary itself relates them
    shares: Array  # senses by words; a row sums to 1, or to 0 with no entry
    weights: Array  # how well each sense matched anything, from 0 to 1

    def between(self, marked: Array) -> Array:
        """For each pair of senses, the weighted chance that their words are a marked pair."""
        weighted = self.shares * self.weights[:, None]
        return weighted @ marked @ weighted.T


def vote(dictionary: AlignedEntries, closeness: Array) -> Vote:
    """`closeness` says how strongly each sense should follow each of its siblings."""
    numbers = dict(zip(dictionary.entries, partition(kin(dictionary.entries.values()).values()), strict=True))
    words: list[list[EntryFacts]] = [[] for _ in set(numbers.values())]
    for id, number in numbers.items():
        words[number].append(dictionary.entries[id])
    scores = np.full((len(dictionary.candidates), len(words)), _NO_ENTRY)
    for i, candidates in enumerate(dictionary.candidates):
        for candidate in candidates:
            score = strength(candidate) + SIZE_BONUS * np.log1p(dictionary.entries[candidate.entry].current)
            scores[i, numbers[candidate.entry]] = max(scores[i, numbers[candidate.entry]], score)
    best = scores.max(axis=1)
    aligned = best > _NO_ENTRY
    weights = trust(best) * aligned
    pull = closeness * weights
    pull /= np.maximum(pull.sum(axis=1, keepdims=True), 1)
    return Vote(words, soften(scores + SIBLING_PULL * pull @ soften(scores)) * aligned[:, None], weights)


def strength(candidate: Candidate) -> float:
    if candidate.context_score is None:
        return _UNSCORED
    score = max(candidate.context_score - MARGINAL_DISCOUNT, candidate.current_score or -1)
    return score + PLAIN_SHARE * (_as_cosine(candidate) - candidate.context_score)


def _as_cosine(candidate: Candidate) -> float:
    """The plain score, unless it is missing or a Euclidean distance, which is on another scale."""
    return candidate.score if candidate.score and 0 < candidate.score <= 1 else candidate.context_score or 0


def soften(scores: Array) -> Array:
    weights = np.exp((scores - scores.max(axis=1, keepdims=True)) / TEMPERATURE)
    shares: Array = weights / weights.sum(axis=1, keepdims=True)
    return shares


def trust(scores: Array) -> Array:
    weights: Array = expit((scores - FAIR_MATCH) / MATCH_SPREAD)
    return weights
