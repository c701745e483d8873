"""Each word's senses as points, on one scale."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import pdist
from sklearn.preprocessing import normalize

from wn_homonymy.encoders import Vectors
from wn_homonymy.study.clustering import Points
from wn_homonymy.study.corpus import Corpus
from wn_homonymy.study.words import Word


@dataclass(frozen=True)
class Cloud:
    word: Word
    points: Points
    counts: tuple[int, ...]  # how many occurrences each point is the mean of


def clouds(
    words: Sequence[Word], vectors: Mapping[str, Vectors], corpus: Corpus, cap: int
) -> dict[str, Cloud]:
    """Vectors of one length, at which the median distance between two senses of a word is 1."""
    units = [normalize(np.array([vectors[key] for key in word.labels], float)) for word in words]
    scale = np.median(np.concatenate([pdist(points) for points in units])) or 1
    found = {}
    for word, points in zip(words, units, strict=True):
        counts = tuple(len(corpus.occurrences[key][: cap or None]) for key in word.labels)
        found[word.wordform] = Cloud(word, points / scale, counts)
    return found
