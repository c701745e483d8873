"""Five ways to lay a word's senses out in the plane."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE, Isomap, LocallyLinearEmbedding, smacof
from sklearn.metrics import pairwise_distances

from wn_homonymy.study.clustering import Points

_NEIGHBOURS = 5
_FEWEST = 4  # Up to three points lie in a plane already, and are too few for t-SNE and LLE.


def _pca(points: Points, seed: int) -> Any:
    return PCA(2, svd_solver="full").fit_transform(points)


def _tsne(points: Points, seed: int) -> Any:
    perplexity = min(30, max(1.5, (len(points) - 1) / 3))
    # The default learning rate, 50 or more, flings a handful of points apart at random.
    tsne = TSNE(perplexity=perplexity, learning_rate=2, max_iter=500, method="exact", random_state=seed)
    return tsne.fit_transform(points)


def _isomap(points: Points, seed: int) -> Any:
    return Isomap(n_neighbors=min(_NEIGHBOURS, len(points) - 1), eigen_solver="dense").fit_transform(points)


def _lle(points: Points, seed: int) -> Any:
    lle = LocallyLinearEmbedding(n_neighbors=min(_NEIGHBOURS, len(points) - 2), eigen_solver="dense")
    return lle.fit_transform(points)


def _mds(points: Points, seed: int) -> Any:
    return smacof(pairwise_distances(points), init=_pca(points, seed), n_init=1)[0]


PROJECTIONS: dict[str, Callable[[Points, int], Any]] = {
    "t-SNE": _tsne,
    "PCA": _pca,
    "Isomap": _isomap,
    "LLE": _lle,
    "MDS": _mds,
}


def is_planar(points: Points) -> bool:
    """Whether every projection gives way to the exact layout."""
    return len(np.unique(points, axis=0)) < _FEWEST


def project(points: Points, seed: int = 0) -> dict[str, Points]:
    """Each projection's layout, centred and scaled to fit between -1 and 1."""
    with warnings.catch_warnings(action="ignore"):  # of graphs in two parts, as a homonym's may well be
        return {
            name: _fitted((_pca if is_planar(points) else method)(points, seed))
            for name, method in PROJECTIONS.items()
        }


def _fitted(layout: Points) -> Points:
    centred = layout - (layout.min(axis=0) + layout.max(axis=0)) / 2
    return np.asarray(centred / (abs(centred).max() or 1), float)
