"""A word's figure: a row a clustering method, a column a projection."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from wn_homonymy.study.clustering import Points
from wn_homonymy.study.projections import is_planar
from wn_homonymy.study.results import WordResult
from wn_homonymy.study.space import Cloud

# Paul Tol's bright and muted schemes, which stay distinct with colour blindness.
COLOURS = (
    *("#4477aa", "#ee6677", "#228833", "#ccbb44", "#66ccee", "#aa3377"),
    *("#332288", "#44aa99", "#999933", "#882255", "#ee7733", "#000000"),
)
OUTLIER = "#bbbbbb"
_MARKERS = "oX^sDvP*<>"
_METADATA = {"png": {"Software": None}, "svg": {"Date": None, "Creator": None}}
_PANEL = 2.5  # from one panel's centre to the next; a layout spans 2


def colour(cluster: int | None) -> str:
    return OUTLIER if cluster is None else COLOURS[cluster % len(COLOURS)]


def plot_word(
    cloud: Cloud, layouts: Mapping[str, Points], results: Mapping[str, WordResult], stem: Path
) -> None:
    """Write `stem.png` and `stem.svg`. The same input gives the same bytes."""
    with rc_context({"svg.hashsalt": "study", "svg.fonttype": "none", "text.parse_math": False}):
        figure = _figure(cloud, layouts, results)
        for kind, metadata in _METADATA.items():
            figure.savefig(f"{stem}.{kind}", metadata=metadata)


def _figure(cloud: Cloud, layouts: Mapping[str, Points], results: Mapping[str, WordResult]) -> Figure:
    figure = Figure(figsize=(12, 8))
    # The panels have no scales, so they share one pair of axes: fifteen pairs take far longer to draw.
    axes = figure.add_axes((0.05, 0.08, 0.94, 0.83), xticks=[], yticks=[], aspect="equal")
    across, down = ((np.arange(len(panels) + 1) - 0.5) * _PANEL for panels in (layouts, results))
    axes.set(xlim=(across[0], across[-1]), ylim=(down[-1], down[0]))
    axes.vlines(across, down[0], down[-1], colors="grey", linewidths=0.6)
    axes.hlines(down, across[0], across[-1], colors="grey", linewidths=0.6)
    for column, name in enumerate(layouts):
        axes.text(column * _PANEL, down[0] - 0.1, name, ha="center")
    for row, (name, result) in enumerate(results.items()):
        label = f"{name}\nARI {result.ari:.2f}"
        axes.text(across[0] - 0.3, row * _PANEL, label, ha="center", va="center", rotation=90)

    panels = [(column, row) for row in range(len(results)) for column in range(len(layouts))]
    places = np.array([*layouts.values()] * len(results)) + np.array(panels)[:, None] * _PANEL
    colours = np.array([[*map(colour, result.clusters)] for result in results.values() for _ in layouts])
    legend = []
    for group, name in enumerate(cloud.word.names):
        members, marker = np.array(cloud.word.groups) == group, _MARKERS[group % len(_MARKERS)]
        xs, ys = places[:, members].reshape(-1, 2).T
        axes.scatter(xs, ys, 70, colours[:, members].ravel(), marker=marker, edgecolors="white", lw=0.5)
        legend.append(Line2D([], [], marker=marker, color="black", linestyle="", label=name))
    key = "Marker: true group. Colour: cluster. Grey: outlier."
    legend.sort(key=lambda handle: str(handle.get_label()))
    figure.legend(handles=legend, title=key, loc="lower center", ncols=min(len(legend), 6), frameon=False)
    exact = ", which lie in a plane and are drawn exactly" if is_planar(cloud.points) else ""
    figure.suptitle(f"{cloud.word.wordform}: {len(cloud.points)} senses{exact}", fontsize="x-large")
    return figure
