"""Supervised classifiers on the embeddings alone: is a word a homonym, and are two senses apart?"""

import warnings
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from scipy.cluster.hierarchy import average, ward
from scipy.spatial.distance import pdist, squareform
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from wn_homonymy.study.clustering import Points, cut
from wn_homonymy.study.space import Cloud
from wn_homonymy.support.partitions import Partition

THRESHOLDS = tuple(step / 20 for step in range(2, 19))
_COMPONENTS = 8
_REGULARISATION = 0.1

# A row an example: a few measures of its geometry, then how much each dimension of the embedding differs.
_Features: TypeAlias = Callable[[Cloud], Points]


def pair_features(cloud: Cloud) -> Points:
    left, right = np.triu_indices(len(cloud.points), 1)
    distances = pdist(cloud.points)
    remoteness = squareform(distances).sum(axis=1) / (len(cloud.points) - 1)
    noise = 1 / np.array(cloud.counts)  # The mean of few occurrences lies far from everything.
    geometry = distances, remoteness[left] + remoteness[right], noise[left] + noise[right]
    return np.column_stack((*geometry, abs(cloud.points[left] - cloud.points[right])))


def word_features(cloud: Cloud) -> Points:
    distances = pdist(cloud.points)
    widest_gap = squareform(distances)
    np.fill_diagonal(widest_gap, np.inf)
    spread = distances.max(), distances.mean(), distances.min(), widest_gap.min(axis=1).max()
    geometry = *spread, ward(distances)[-1, 2], np.mean(1 / np.array(cloud.counts))
    return np.concatenate((geometry, cloud.points.std(axis=0, ddof=1)))[None]


class Classifier:
    """Logistic regression on the geometry and on the principal components of the differences."""

    def __init__(self, features: _Features, clouds: Sequence[Cloud], truth: Sequence[bool]) -> None:
        self._features = features
        rows = np.vstack([features(cloud) for cloud in clouds])
        dimensions = clouds[0].points.shape[1]
        components = PCA(min(_COMPONENTS, len(rows), dimensions), random_state=0)
        reduce = make_column_transformer((components, slice(-dimensions, None)), remainder="passthrough")
        self._model: Any = DummyClassifier()
        if len(set(truth)) > 1:
            self._model = make_pipeline(reduce, StandardScaler(), LogisticRegression(C=_REGULARISATION))
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # from rows with no variance
            self._model.fit(rows, truth)

    def chances(self, clouds: Sequence[Cloud]) -> list[Points]:
        """For each word, the probability of each of its examples."""
        rows = [self._features(cloud) for cloud in clouds]
        chances = self._model.predict_proba(np.vstack(rows)) @ self._model.classes_
        return np.split(chances, np.cumsum([len(each) for each in rows])[:-1])


def train_pairs(clouds: Sequence[Cloud]) -> Classifier:
    apart = [pdist(np.array(cloud.word.groups)[:, None]) > 0 for cloud in clouds]
    return Classifier(pair_features, clouds, np.concatenate(apart).tolist())


def train_words(clouds: Sequence[Cloud]) -> Classifier:
    return Classifier(word_features, clouds, [cloud.word.is_homonym for cloud in clouds])


def cuts(apart: Points) -> dict[float, Partition]:
    """The groups at each threshold, by average linkage over the pairs' probabilities."""
    return cut(average(apart), THRESHOLDS)
