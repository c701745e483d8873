"""Fit the parameters of `consensus` to reviews."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from zlib import crc32

import numpy as np

from wn_homonymy.core.review import Reviews
from wn_homonymy.group.consensus import Consensus, confidence_features, consensus
from wn_homonymy.group.features import Features, own_features, stem_features
from wn_homonymy.group.parameters import Parameters
from wn_homonymy.group.votes import Array
from wn_homonymy.group.word_evidence import WordEvidence
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.support.partitions import Partition, matched, partition

FOLDS = 5
FEWEST_REVIEWS = 50
_SUBSETS_WEIGHT = 0.3  # of all a wordform's copies with fewer dictionaries, beside the whole
_SIZE_DAMPING = 0.7  # so that a few wordforms with many senses, and so very many pairs, do not decide all

Labels = Mapping[str, Partition]  # by wordform
Example = tuple[Mapping[str, Array], Array, float]  # some pairs' or senses' features, truth and weight


def labels_of(words: Iterable[WordEvidence], reviews: Reviews) -> dict[str, Partition]:
    """The groups of each wordform whose senses have all been reviewed."""
    labels = {}
    for word in words:
        lemmas = {key: n for n, lemma in enumerate(reviews.get(word.wordform, ())) for key in lemma.senses}
        if lemmas.keys() >= set(word.keys):
            labels[word.wordform] = partition(lemmas[key] for key in word.keys)
    return labels


def fold_of(wordform: str) -> int:
    return crc32(wordform.encode()) % FOLDS


class Fitter:
    """Works out each wordform's features once, for any number of fits."""

    def __init__(self, words: Sequence[WordEvidence], labels: Labels) -> None:
        self._words, self._labels = words, labels
        self._features: dict[tuple[str, ...], Features] = {}
        self._contested = [word for word in words if word.dictionaries and word.siblings.similarity]
        if sum(word.wordform in labels for word in self._contested) < FEWEST_REVIEWS:
            raise HomonymyError(f"fitting needs reviews of at least {FEWEST_REVIEWS} doubtful wordforms")

    def fit(self, start: Parameters, without_fold: int | None = None) -> Parameters:
        """New weights for pairs. They are fitted twice, since what a word inherits depends on its stem's."""
        taught = [
            c for c in self._contested if c.wordform in self._labels and fold_of(c.wordform) != without_fold
        ]
        first = replace(start, apart=regress(self._pairs(taught, {})))
        stems = {
            v.word.wordform: v.apart for v in self.consensus(first, self._contested) if v.apart is not None
        }
        return replace(start, apart=regress(self._pairs(taught, stems)))

    def consensus(self, parameters: Parameters, words: Sequence[WordEvidence] = ()) -> Iterator[Consensus]:
        return consensus(words or self._words, parameters, self._features_of)

    def held_out(self, start: Parameters) -> list[Consensus]:
        """Each wordform's estimate by weights that never saw its review."""
        folds = ((fold, self.consensus(self.fit(start, fold))) for fold in range(FOLDS))
        return [v for fold, estimates in folds for v in estimates if fold_of(v.word.wordform) == fold]

    def calibrate(self, estimates: Iterable[Consensus], without_fold: int | None = None) -> dict[str, float]:
        """Weights for the confidence of a sense that has no review."""
        return regress(
            (confidence_features(estimate), np.array(matched(self._labels[form], estimate.groups)), 1)
            for estimate in estimates
            if (form := estimate.word.wordform) in self._labels and fold_of(form) != without_fold
        )

    def _features_of(self, word: WordEvidence) -> Features:
        key = word.wordform, *(dictionary.name for dictionary in word.dictionaries)
        if key not in self._features:
            self._features[key] = own_features(word)
        return self._features[key]

    def _pairs(self, words: Iterable[WordEvidence], stems: Mapping[str, Array]) -> Iterator[Example]:
        """Each wordform with all its dictionaries, and with each subset, so that the weights suit any."""
        for word in words:
            groups = np.array(self._labels[word.wordform])
            pairs = np.triu_indices(len(groups), 1)
            truth = groups[pairs[0]] != groups[pairs[1]]
            subsets = [
                s for n in range(1, len(word.dictionaries)) for s in combinations(word.dictionaries, n)
            ]
            shares = [1.0, *(_SUBSETS_WEIGHT / len(subsets) for _ in subsets)]
            inherited = stem_features(word, stems)
            for dictionaries, share in zip((word.dictionaries, *subsets), shares, strict=True):
                features = self._features_of(replace(word, dictionaries=dictionaries)) | inherited
                weight = share * (2 / len(groups)) ** _SIZE_DAMPING
                yield {name: f[pairs] for name, f in features.items()}, truth, weight


def regress(examples: Iterable[Example]) -> dict[str, float]:
    try:
        from sklearn.linear_model import LogisticRegression
    except ImportError as error:
        raise HomonymyError("fitting needs scikit-learn: install the `evaluate` extra") from error

    # The solver needs both classes. With no features, these two rows move no weight.
    both_classes: Example = {}, np.array([False, True]), 1
    features, truths, weights = zip(*examples, both_classes, strict=True)
    names = list(dict.fromkeys(name for found in features for name in found))
    ends = np.cumsum([len(truth) for truth in truths])
    table = np.zeros((ends[-1], len(names)), order="F")
    for found, truth, end in zip(features, truths, ends, strict=True):
        for name, values in found.items():
            table[end - len(truth) : end, names.index(name)] = values
    model = LogisticRegression(C=3, fit_intercept=False, solver="newton-cholesky")
    model.fit(table, np.concatenate(truths), np.repeat(weights, np.diff(ends, prepend=0)))
    return {name: round(float(weight), 2) for name, weight in zip(names, model.coef_[0], strict=True)}
