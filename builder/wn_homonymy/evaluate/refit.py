"""Refit `consensus` and `confidence`, and measure both on wordforms that the fit did not see."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from wn_homonymy.core.review import Reviews
from wn_homonymy.evaluate.gold import Gold, Label
from wn_homonymy.evaluate.reliability import Reliability, reliability
from wn_homonymy.evaluate.report import GoldReport, chainnet_false_splits, gold_reports
from wn_homonymy.evaluate.scores import FalseSplits, Grouping
from wn_homonymy.group.confidence import review_features
from wn_homonymy.group.consensus import Consensus, confidence, weigh
from wn_homonymy.group.fit import FOLDS, Example, Fitter, Labels, fold_of, labels_of, regress
from wn_homonymy.group.parameters import Parameters, read_parameters
from wn_homonymy.group.word_evidence import word_evidence
from wn_homonymy.release import Release
from wn_homonymy.support.partitions import matched, partition

HELD_OUT = "consensus, held out"


@dataclass(frozen=True)
class Refit:
    parameters: Parameters
    reports: list[GoldReport]
    false_splits: dict[str, FalseSplits]
    curves: dict[str, Reliability]


def refit(release: Release, reviews: Reviews, golds: Sequence[Gold] = ()) -> Refit:
    """The weights come from the reviews. Gold fits only those for the confidence of a reviewed sense."""
    words = list(word_evidence(release.evidence))
    labels, start = labels_of(words, reviews), read_parameters()
    fitter = Fitter(words, labels)
    held_out = fitter.held_out(start)
    fitted = replace(fitter.fit(start), confidence=fitter.calibrate(held_out))
    curves = {
        "no review, against reviews": reliability(_held_out_confidences(fitter, held_out, labels, fitted))
    }
    if judged := list(_judge_reviews(held_out, reviews, labels, golds)):
        fitted = replace(fitted, reviewed=regress(example for _, example in judged))
        curves["reviewed, against gold"] = reliability(_held_out_reviewed(judged))
    systems: dict[str, Grouping] = {
        "raw": release.layer.grouping("raw"),
        HELD_OUT: {key: group for v in held_out for key, group in zip(v.word.keys, v.groups, strict=True)},
    }
    scored = [*(gold for gold in golds if gold.is_etymological), _as_gold(held_out, labels)]
    return Refit(fitted, gold_reports(scored, systems), chainnet_false_splits(golds, systems), curves)


def _judge_reviews(
    held_out: Sequence[Consensus], reviews: Reviews, labels: Labels, golds: Sequence[Gold]
) -> Iterator[tuple[int, Example]]:
    """For each reviewed item of the gold, its fold, and its senses' features and whether they are right."""
    estimates = {estimate.word.wordform: estimate for estimate in held_out}
    listed = {form for gold in golds if gold.is_etymological for form in gold.wordforms}
    for gold in golds:
        # ChainNet adds only the ordinary words, which the others do not sample.
        barred = (
            set() if gold.is_etymological else listed | {x.wordform for x in gold.items() if any(x.groups)}
        )
        for item in gold.items():
            form = item.wordform
            if form in labels and form not in barred and {*item.keys} <= {*estimates[form].word.keys}:
                keys, groups = estimates[form].word.keys, labels[form]
                certainty = {key: lemma.certainty for lemma in reviews[form] for key in lemma.senses}
                features = review_features(groups, [certainty[key] for key in keys], estimates[form].apart)
                places = [keys.index(key) for key in item.keys]
                right = matched(item.groups, partition(groups[place] for place in places))
                yield fold_of(form), ({name: x[places] for name, x in features.items()}, np.array(right), 1)


def _held_out_reviewed(judged: Sequence[tuple[int, Example]]) -> Iterator[tuple[float, bool]]:
    weights = [regress(x for fold, x in judged if fold != left_out) for left_out in range(FOLDS)]
    for fold, (features, right, _) in judged:
        yield from zip(expit(weigh(features, weights[fold])).tolist(), right.tolist(), strict=True)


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
