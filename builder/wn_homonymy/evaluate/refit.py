"""Refit `consensus` and `confidence`, and measure both on wordforms that the fit did not see."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from wn_homonymy.evaluate.gold import Gold, Label
from wn_homonymy.evaluate.reliability import Reliability, reliability
from wn_homonymy.evaluate.report import GoldReport, chainnet_false_splits, gold_reports
from wn_homonymy.evaluate.scores import FalseSplits, Grouping, verdicts
from wn_homonymy.group.case import cases
from wn_homonymy.group.consensus import Verdict, confidence
from wn_homonymy.group.curated import standings
from wn_homonymy.group.fit import FOLDS, Fitter, Labels, fold_of, labels_of
from wn_homonymy.group.parameters import Parameters, read_parameters
from wn_homonymy.partitions import matched
from wn_homonymy.release import Release
from wn_homonymy.review.model import Reviews

HELD_OUT = "consensus, held out"


@dataclass(frozen=True)
class Refit:
    parameters: Parameters
    reports: list[GoldReport]
    false_splits: dict[str, FalseSplits]
    curves: dict[str, Reliability]


class _Judged(NamedTuple):
    """A reviewed sense that gold has too."""

    fold: int
    standing: str
    correct: bool


def refit(release: Release, reviews: Reviews, golds: Sequence[Gold] = ()) -> Refit:
    """The weights come from the reviews. Gold fits only the three confidences of reviewed senses."""
    all_cases = list(cases(release.evidence))
    labels, start = labels_of(all_cases, reviews), read_parameters()
    fitter = Fitter(all_cases, labels)
    held_out = fitter.held_out(start)
    judged = list(_judge_reviews(held_out, labels, golds))
    fitted = replace(
        fitter.fit(start), confidence=fitter.calibrate(held_out), reviewed=start.reviewed | _rates(judged)
    )

    curves = {
        "no review, against reviews": reliability(_held_out_confidences(fitter, held_out, labels, fitted))
    }
    if judged:
        rates = [fitted.reviewed | _rates([j for j in judged if j.fold != fold]) for fold in range(FOLDS)]
        curves["reviewed, against gold"] = reliability((rates[j.fold][j.standing], j.correct) for j in judged)
    systems: dict[str, Grouping] = {
        "raw": release.layer.grouping("raw"),
        HELD_OUT: {key: group for v in held_out for key, group in zip(v.case.keys, v.groups, strict=True)},
    }
    scored = [*(gold for gold in golds if gold.is_etymological), _as_gold(held_out, labels)]
    return Refit(fitted, gold_reports(scored, systems), chainnet_false_splits(golds, systems), curves)


def _judge_reviews(held_out: Sequence[Verdict], labels: Labels, golds: Sequence[Gold]) -> Iterator[_Judged]:
    grouping: dict[str, int] = {}
    standing: dict[str, str] = {}
    for verdict in held_out:
        if groups := labels.get(verdict.case.wordform):
            grouping.update(zip(verdict.case.keys, groups, strict=True))
            standing.update(zip(verdict.case.keys, standings(groups, verdict.groups), strict=True))
    listed = {form for gold in golds if gold.is_etymological for form in gold.wordforms}
    for gold in golds:
        if not gold.is_etymological:  # it adds the ordinary words that the others do not sample
            gold = gold.only(
                gold.wordforms - listed - {item.wordform for item in gold.items() if any(item.groups)}
            )
        for key, correct in verdicts(gold, grouping):
            if key in standing:
                yield _Judged(fold_of(gold.labels[key].wordform), standing[key], correct)


def _rates(judged: Sequence[_Judged]) -> dict[str, float]:
    total, right = Counter(j.standing for j in judged), Counter(j.standing for j in judged if j.correct)
    return {standing: round((right[standing] + 1) / (total[standing] + 2), 3) for standing in sorted(total)}


def _held_out_confidences(
    fitter: Fitter, held_out: Sequence[Verdict], labels: Labels, fitted: Parameters
) -> Iterator[tuple[float, bool]]:
    by_fold = [replace(fitted, confidence=fitter.calibrate(held_out, fold)) for fold in range(FOLDS)]
    for verdict in held_out:
        if (form := verdict.case.wordform) in labels:
            chances = confidence(verdict, by_fold[fold_of(form)])
            yield from zip(chances, matched(labels[form], verdict.groups), strict=True)


def _as_gold(held_out: Sequence[Verdict], labels: Mapping[str, Sequence[int]]) -> Gold:
    senses = {
        key: Label(case.wordform, pos, str(group))
        for case in (verdict.case for verdict in held_out if verdict.case.wordform in labels)
        for key, pos, group in zip(case.keys, case.pos, labels[case.wordform], strict=True)
    }
    return Gold("the reviews", "table", senses)
