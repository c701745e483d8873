"""`consensus`: a logistic model over pairs of senses, then clustering."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from scipy.special import expit, logit

from wn_homonymy.group.case import Case
from wn_homonymy.group.features import Features, own_features, similarity, stem_features
from wn_homonymy.group.parameters import Parameters
from wn_homonymy.group.votes import Array
from wn_homonymy.partitions import Partition, partition

# Two groups stay apart when the mean chance for their pairs of senses is above this. It is under a half
# because every doubt about where a sense belongs waters that mean down.
THRESHOLD = 0.4


@dataclass(frozen=True, slots=True)
class Verdict:
    case: Case
    groups: Partition
    apart: Array | None = None  # for each pair; None where nothing suggests more than one lemma
    inherited: bool = False  # only its stem's lemmas split it


def decide(
    cases: Iterable[Case], parameters: Parameters, features: Callable[[Case], Features] = own_features
) -> Iterator[Verdict]:
    """Stems must come before the words built on them."""
    stems: dict[str, Array] = {}
    for case in cases:
        if not (case.witnesses and case.siblings.similarity):
            yield Verdict(case, (0,) * len(case.keys))
            continue
        own = weigh(features(case), parameters.apart)
        apart = stems[case.wordform] = probabilities(
            own + weigh(stem_features(case, stems), parameters.apart)
        )
        groups = cluster(case, apart)
        inherited = any(groups) and not any(cluster(case, probabilities(own)))
        yield Verdict(case, groups, apart, inherited)


def weigh(features: Mapping[str, Array], weights: Mapping[str, float]) -> Array:
    return np.asarray(sum(weights.get(name, 0) * value for name, value in features.items()))


def probabilities(log_odds: Array) -> Array:
    apart: Array = expit(log_odds).round(6)
    np.fill_diagonal(apart, 0)
    return apart


def cluster(case: Case, apart: Array) -> Partition:
    """Average linkage over the senses that have an entry. Each of the others joins its nearest sibling."""
    heard = np.flatnonzero(has_entry(case))
    distances = apart[np.ix_(heard, heard)]
    if distances.max() <= THRESHOLD:
        return (0,) * len(case.keys)
    labels = fcluster(linkage(squareform(distances, checks=False), "average"), THRESHOLD, "distance")
    closeness = similarity(case) - apart
    return partition(labels[closeness[:, heard].argmax(axis=1)].tolist())


def has_entry(case: Case) -> list[bool]:
    return [any(witness.candidates[i] for witness in case.witnesses) for i in range(len(case.keys))]


def confidence_features(verdict: Verdict) -> dict[str, Array]:
    groups = np.array(verdict.groups)
    size = len(groups)
    others = max(size - 1, 1)
    if verdict.apart is None:
        return {"bias": np.ones(size), "uncontested": np.ones(size)}
    features = {"bias": np.ones(size), "kinship": (similarity(verdict.case).sum(axis=1) - 1) / others}
    borne_out = np.where(groups[:, None] == groups, 1 - verdict.apart, verdict.apart)
    support = logit(((borne_out.sum(axis=1) - 1) / others).clip(0.001, 0.999))
    minority = np.bincount(groups)[groups] < np.bincount(groups).max()
    return features | {"support": support, "minority": minority.astype(float)}


def confidence(verdict: Verdict, parameters: Parameters) -> list[float]:
    chances: list[float] = expit(weigh(confidence_features(verdict), parameters.confidence)).tolist()
    return chances
