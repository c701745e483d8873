"""Whether `confidence` means what it says: of the senses given .9, nine in ten should be right."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from wn_homonymy.core.layer import Placement
from wn_homonymy.core.variant import DEFAULT_VARIANT
from wn_homonymy.evaluate.gold import Gold
from wn_homonymy.evaluate.scores import verdicts
from wn_homonymy.support.errors import HomonymyError

# Narrower towards 1, where most senses are.
EDGES = (0.0, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 1.0)


@dataclass(frozen=True, slots=True)
class Bin:
    start: float
    end: float
    senses: int
    confidence: float  # their mean
    accuracy: float
    interval: tuple[float, float]  # Wilson's 95% interval of the accuracy


@dataclass(frozen=True, slots=True)
class Reliability:
    bins: tuple[Bin, ...]  # those that have senses
    calibration_error: float  # the gap between confidence and accuracy, averaged over the senses' bins
    brier: float


def judged_confidences(gold: Gold, rows: Mapping[str, Placement]) -> Iterator[tuple[float, bool]]:
    """The confidence of each gold sense that has one, and whether the default variant has it right."""
    for key, correct in verdicts(gold, {key: row.lemma_ids[DEFAULT_VARIANT] for key, row in rows.items()}):
        if key in rows and (confidence := rows[key].confidence) is not None:
            yield confidence, correct


def reliability(pairs: Iterable[tuple[float, bool]]) -> Reliability:
    """The table for pairs of a confidence and whether the answer was right."""
    pairs = list(pairs)
    if not pairs:
        raise HomonymyError("none of the gold senses has a confidence")
    binned = defaultdict(list)
    for confidence, correct in pairs:
        binned[bisect_right(EDGES[1:-1], confidence)].append((confidence, correct))
    bins = tuple(_bin(EDGES[index], EDGES[index + 1], binned[index]) for index in sorted(binned))
    gap = fmean([abs(b.confidence - b.accuracy) for b in bins], [b.senses for b in bins])
    return Reliability(bins, gap, fmean((confidence - correct) ** 2 for confidence, correct in pairs))


def _bin(start: float, end: float, pairs: list[tuple[float, bool]]) -> Bin:
    from scipy.stats import binomtest  # slow to import, and most runs draw no plot

    right = sum(bool(correct) for _, correct in pairs)
    low, high = binomtest(right, len(pairs)).proportion_ci(method="wilson")
    mean = fmean(confidence for confidence, _ in pairs)
    return Bin(start, end, len(pairs), mean, right / len(pairs), (float(low), float(high)))


def plot_reliability(curves: Mapping[str, Reliability], path: Path) -> None:
    """Draw each named curve against the diagonal, as SVG. The same curves give the same bytes."""
    if not curves:
        raise HomonymyError("The plot needs a gold set of etymological lemmas, which ChainNet is not.")
    try:
        from matplotlib import rc_context
        from matplotlib.figure import Figure
    except ImportError as error:
        raise HomonymyError("The plot needs matplotlib: pip install 'wn-homonymy[evaluate]'") from error
    with rc_context({"svg.hashsalt": "reliability", "svg.fonttype": "none", "text.parse_math": False}):
        figure = Figure(figsize=(5.5, 5), layout="constrained")
        axes = figure.subplots()
        for name, curve in curves.items():
            xs, ys = [b.confidence for b in curve.bins], [b.accuracy for b in curve.bins]
            spread = [[abs(b.interval[side] - b.accuracy) for b in curve.bins] for side in (0, 1)]
            label = f"{name} ({sum(b.senses for b in curve.bins):,} senses)"
            axes.errorbar(xs, ys, spread, marker="o", markersize=4, capsize=2, elinewidth=0.7, label=label)
        axes.axline((1, 1), slope=1, color="grey", linestyle="--", linewidth=1, label="perfect calibration")
        axes.set(xlabel="Mean confidence", ylabel="Share of senses in the right lemma")
        axes.legend(loc="lower right")
        figure.savefig(path, format="svg", metadata={"Date": None, "Creator": None})
