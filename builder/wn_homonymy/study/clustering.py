"""Ward, MeanShift and DBSCAN over one word's sense vectors, at every setting that tuning may choose."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, ward
from scipy.spatial.distance import pdist, squareform
from sklearn import config_context
from sklearn.cluster import DBSCAN, MeanShift

from wn_homonymy.support.cache import cached
from wn_homonymy.support.partitions import Partition, partition

Points: TypeAlias = NDArray[np.float64]  # a row a sense
Clusters: TypeAlias = tuple[int | None, ...]  # None for an outlier

# In units of the median distance between two senses of a word, so that they suit any encoder.
RADII = tuple(step / 20 for step in range(10, 31))
HEIGHTS = tuple(step / 20 for step in range(10, 61))


class Setting(NamedTuple):
    method: str
    distance: float  # Ward's threshold, MeanShift's bandwidth or DBSCAN's eps
    min_samples: int = 0

    def __str__(self) -> str:
        core = f", min_samples {self.min_samples}" if self.min_samples else ""
        return f"{self.method} at {self.distance:.2f}{core}"


_Sweep: TypeAlias = Iterator[tuple[Setting, Clusters]]


def cut_into(tree: Points, count: int) -> Clusters:
    return partition(fcluster(tree, count, "maxclust").tolist())


def cut(tree: Points, heights: Sequence[float]) -> dict[float, Partition]:
    """A linkage's groups at each height. Heights between the same two merges share one cut."""
    merges = {height: int((tree[:, 2] <= height).sum()) for height in heights}
    distinct = {count: height for height, count in merges.items()}
    groups = {count: partition(fcluster(tree, at, "distance").tolist()) for count, at in distinct.items()}
    return {height: groups[count] for height, count in merges.items()}


def _ward(points: Points) -> _Sweep:
    for height, groups in cut(ward(pdist(points)), HEIGHTS).items():
        yield Setting("Ward", height), groups


def _mean_shift(points: Points) -> _Sweep:
    distances = squareform(pdist(points))

    def clusters(bandwidth: float) -> Clusters:
        # Senses with the same neighbours climb to the same mode, so one of them will do as a seed.
        _, seeds = np.unique(distances <= bandwidth, axis=0, return_index=True)
        return partition(MeanShift(bandwidth=bandwidth, seeds=points[seeds]).fit_predict(points).tolist())

    key = points.tobytes(), RADII  # It takes most of the time of a study whose vectors are cached.
    found = cached("mean-shift", key, list[Clusters], lambda: [*map(clusters, RADII)])
    return zip((Setting("MeanShift", bandwidth) for bandwidth in RADII), found, strict=True)


def _dbscan(points: Points) -> _Sweep:
    distances = squareform(pdist(points))
    for min_samples in (1, 2):
        by_links: dict[int, Clusters] = {}  # A wider radius that links no more pairs changes nothing.
        for eps in RADII:
            if (links := int((distances <= eps).sum())) not in by_links:
                labels = DBSCAN(eps, min_samples=min_samples, metric="precomputed").fit_predict(distances)
                by_links[links] = tuple(None if label < 0 else label for label in labels.tolist())
            yield Setting("DBSCAN", eps, min_samples), by_links[links]


METHODS: dict[str, Callable[[Points], _Sweep]] = {"Ward": _ward, "MeanShift": _mean_shift, "DBSCAN": _dbscan}


def sweep(points: Points) -> dict[Setting, Clusters]:
    """The clusters at every setting of every method."""
    # n points span at most n dimensions, and all three methods see only distances.
    flat = np.linalg.qr((points - points.mean(axis=0)).T).R.T
    with config_context(assume_finite=True, skip_parameter_validation=True):
        return {setting: clusters for method in METHODS.values() for setting, clusters in method(flat)}
