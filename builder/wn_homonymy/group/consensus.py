"""`consensus`: a logistic model over pairs of senses, then clustering."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from scipy.special import expit, logit

from wn_homonymy.group.features import Features, own_features, similarity, stem_features
from wn_homonymy.group.parameters import Parameters
from wn_homonymy.group.votes import Array
from wn_homonymy.group.word_evidence import WordEvidence
from wn_homonymy.support.partitions import Partition, partition

# Two groups stay apart when the mean chance for their pairs of senses is above this. It is under a half
# because every doubt about where a sense belongs waters that mean down.
THRESHOLD = 0.4


@dataclass(frozen=True, slots=True)
class Consensus:
    word: WordEvidence
    groups: Partition
    apart: Array | None = None  # for each pair; None where nothing suggests more than one lemma
    inherited: bool = False  # only its stem's lemmas split it


def consensus(
    words: Iterable[WordEvidence],
    parameters: Parameters,
    features: Callable[[WordEvidence], Features] = own_features,
) -> Iterator[Consensus]:
    """Stems must come before the words built on them."""
    stems: dict[str, Array] = {}
    for word in words:
        if not (word.dictionaries and word.siblings.similarity):
            yield Consensus(word, (0,) * len(word.keys))
            continue
        own = weigh(features(word), parameters.apart)
        apart = stems[word.wordform] = probabilities(
            own + weigh(stem_features(word, stems), parameters.apart)
        )
        groups = cluster(word, apart)
        inherited = any(groups) and not any(cluster(word, probabilities(own)))
        yield Consensus(word, groups, apart, inherited)


def weigh(features: Mapping[str, Array], weights: Mapping[str, float]) -> Array:
    return np.asarray(sum(weights.get(name, 0) * value for name, value in features.items()))


def probabilities(log_odds: Array) -> Array:
    apart: Array = expit(log_odds).round(6)
    np.fill_diagonal(apart, 0)
    return apart


def cluster(word: WordEvidence, apart: Array) -> Partition:
    """Average linkage over the senses that have an entry. Each of the others joins its nearest sibling."""
    aligned = np.flatnonzero(has_entry(word))
    distances = apart[np.ix_(aligned, aligned)]
    if distances.max() <= THRESHOLD:
        return (0,) * len(word.keys)
    labels = fcluster(linkage(squareform(distances, checks=False), "average"), THRESHOLD, "distance")
    closeness = similarity(word) - apart
    return partition(labels[closeness[:, aligned].argmax(axis=1)].tolist())


def has_entry(word: WordEvidence) -> list[bool]:
    return [any(dictionary.candidates[i] for dictionary in word.dictionaries) for i in range(len(word.keys))]


def confidence_features(estimate: Consensus) -> dict[str, Array]:
    size = len(estimate.groups)
    others = max(size - 1, 1)
    if estimate.apart is None:
        return {"bias": np.ones(size), "uncontested": np.ones(size)}
    features = {"bias": np.ones(size), "kinship": (similarity(estimate.word).sum(axis=1) - 1) / others}
    return features | borne_out(estimate.groups, estimate.apart)


def borne_out(grouping: Partition, apart: Array) -> dict[str, Array]:
    """For each sense, the log-odds that its pairs are as the grouping has them, and if its group is small."""
    groups, sizes = np.array(grouping), np.bincount(grouping)
    agreed = np.where(groups[:, None] == groups, 1 - apart, apart)
    support = logit(((agreed.sum(axis=1) - 1) / max(len(groups) - 1, 1)).clip(0.001, 0.999))
    return {"support": support, "minority": (sizes[groups] < sizes.max()).astype(float)}


def confidence(estimate: Consensus, parameters: Parameters) -> list[float]:
    chances: list[float] = expit(weigh(confidence_features(estimate), parameters.confidence)).tolist()
    return chances
