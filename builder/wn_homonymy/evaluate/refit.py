"""Refit `consensus` and `confidence`, and measure both on wordforms that the fit did not see."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from wn_homonymy.core.review import Reviews
from wn_homonymy.evaluate.gold import Gold, Label
from wn_homonymy.evaluate.reliability import Reliability, reliability
from wn_homonymy.evaluate.report import GoldReport, chainnet_false_splits, gold_reports
from wn_homonymy.evaluate.scores import FalseSplits, Grouping, verdicts
from wn_homonymy.group.consensus import Consensus, confidence
from wn_homonymy.group.curated import confirmations
from wn_homonymy.group.fit import FOLDS, Fitter, Labels, fold_of, labels_of
from wn_homonymy.group.parameters import Parameters, read_parameters
from wn_homonymy.group.word_evidence import word_evidence
from wn_homonymy.release import Release
from wn_homonymy.support.partitions import matched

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
    confirmation: str
    correct: bool


def refit(release: Release, reviews: Reviews, golds: Sequence[Gold] = ()) -> Refit:
    """The weights come from the reviews. Gold fits only the three confidences of reviewed senses."""
    words = list(word_evidence(release.evidence))
    labels, start = labels_of(words, reviews), read_parameters()
    fitter = Fitter(words, labels)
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
        curves["reviewed, against gold"] = reliability(
            (rates[j.fold][j.confirmation], j.correct) for j in judged
        )
    systems: dict[str, Grouping] = {
        "raw": release.layer.grouping("raw"),
        HELD_OUT: {key: group for v in held_out for key, group in zip(v.word.keys, v.groups, strict=True)},
    }
    scored = [*(gold for gold in golds if gold.is_etymological), _as_gold(held_out, labels)]
    return Refit(fitted, gold_reports(scored, systems), chainnet_false_splits(golds, systems), curves)


def _judge_reviews(held_out: Sequence[Consensus], labels: Labels, golds: Sequence[Gold]) -> Iterator[_Judged]:
    grouping: dict[str, int] = {}
    confirmation: dict[str, str] = {}
    for estimate in held_out:
        if groups := labels.get(estimate.word.wordform):
            grouping.update(zip(estimate.word.keys, groups, strict=True))
            confirmation.update(zip(estimate.word.keys, confirmations(groups, estimate.groups), strict=True))
    listed = {form for gold in golds if gold.is_etymological for form in gold.wordforms}
    for gold in golds:
        if not gold.is_etymological:  # it adds the ordinary words that the others do not sample
            gold = gold.only(
                gold.wordforms - listed - {item.wordform for item in gold.items() if any(item.groups)}
            )
        for key, correct in verdicts(gold, grouping):
            if key in confirmation:
                yield _Judged(fold_of(gold.labels[key].wordform), confirmation[key], correct)


def _rates(judged: Sequence[_Judged]) -> dict[str, float]:
    total = Counter(j.confirmation for j in judged)
    right = Counter(j.confirmation for j in judged if j.correct)
    return {name: round((right[name] + 1) / (total[name] + 2), 3) for name in sorted(total)}


def _held_out_confidences(
    fitter: Fitter, held_out: Sequence[Consensus], labels: Labels, fitted: Parameters
) -> Iterator[tuple[float, bool]]:
    by_fold = [replace(fitted, confidence=fitter.calibrate(held_out, fold)) for fold in range(FOLDS)]
    for estimate in held_out:
        if (form := estimate.word.wordform) in labels:
            chances = confidence(estimate, by_fold[fold_of(form)])
            yield from zip(chances, matched(labels[form], estimate.groups), strict=True)


def _as_gold(held_out: Sequence[Consensus], labels: Mapping[str, Sequence[int]]) -> Gold:
    senses = {
        key: Label(word.wordform, pos, str(group))
        for word in (estimate.word for estimate in held_out if estimate.word.wordform in labels)
        for key, pos, group in zip(word.keys, word.pos, labels[word.wordform], strict=True)
    }
    return Gold("the reviews", "table", senses)
