"""Several groupings against several gold sets, in one go."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from wn_homonymy.evaluate.gold import Gold
from wn_homonymy.evaluate.scores import MEASURES, FalseSplits, Grouping, false_splits, intervals, score


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class SystemScores:
    measures: dict[str, Estimate]
    missing: int  # gold senses that the system does not place


@dataclass(frozen=True, slots=True)
class GoldReport:
    gold: str
    whole: bool  # by whole wordform
    items: int
    senses: int
    skipped: int
    systems: dict[str, SystemScores]


def gold_reports(golds: Sequence[Gold], systems: Mapping[str, Grouping]) -> list[GoldReport]:
    """One report a gold set, and a second by whole wordform where its groups join parts of speech."""
    views = [(gold, whole) for gold in golds for whole in (False, True) if gold.spans_pos or not whole]
    return [_report(gold, systems, whole) for gold, whole in views]


def _report(gold: Gold, systems: Mapping[str, Grouping], whole: bool) -> GoldReport:
    items = gold.items(whole=whole)
    keys = [key for item in items for key in item.keys]
    results = {}
    for name, grouping in systems.items():
        scores, bounds = score(gold, grouping, whole=whole), intervals(gold, grouping, whole=whole)
        measures = {measure: Estimate(getattr(scores, measure), *bounds[measure]) for measure in MEASURES}
        results[name] = SystemScores(measures, sum(key not in grouping for key in keys))
    return GoldReport(gold.name, whole, len(items), len(keys), gold.skipped, results)


def chainnet_false_splits(golds: Sequence[Gold], systems: Mapping[str, Grouping]) -> dict[str, FalseSplits]:
    """Splits among ChainNet's unsplit words that Hauer and Kondrak do not list. It takes both sets."""
    by_source = {gold.source: gold for gold in golds}
    if not {"chainnet", "hauer-kondrak"} <= by_source.keys():
        return {}
    listed = by_source["hauer-kondrak"].wordforms
    return {name: false_splits(by_source["chainnet"], grouping, listed) for name, grouping in systems.items()}
