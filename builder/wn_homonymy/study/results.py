"""A system's scores, over all the scored words and word by word. None depends on what a group is called."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from sklearn.metrics import adjusted_rand_score

from wn_homonymy.evaluate.layout import fraction
from wn_homonymy.evaluate.scores import BOOTSTRAP_ROUNDS, MEASURES, Scores, intervals, predicted, score
from wn_homonymy.study.clustering import Clusters
from wn_homonymy.study.systems import System, grouping
from wn_homonymy.study.words import Sample, Word, gold_of

_ari = lru_cache(maxsize=1 << 14)(adjusted_rand_score)

HEADINGS = ("Method", "ARI", "Accuracy", "Pair F1", "In POS", "Word P", "Word R", "Word F1")
_SHOWN = ("ari", "accuracy", "pair_f1", "within_pos", "word_precision", "word_recall", "word_f1")
_WITH_INTERVALS = ("ari", "pair_f1", "word_precision")


@dataclass(frozen=True)
class WordResult:
    clusters: Clusters
    setting: str
    ari: float  # the adjusted Rand index; for a control, 1 if it is left whole and else 0
    scores: Scores


@dataclass(frozen=True)
class Result:
    ari: float  # the mean over the homonyms
    scores: Scores  # an item is a whole wordform
    within_pos: Scores  # an item is a wordform and part of speech
    intervals: Mapping[str, tuple[float, float]]  # 95%, of `ari` and the measures of `scores`
    words: Mapping[str, WordResult]

    def cells(self) -> list[str]:
        """The figures under `HEADINGS`."""
        values = {"ari": self.ari, "within_pos": self.within_pos.pair_f1}
        values |= {name: getattr(self.scores, name) for name in MEASURES}
        bounds = {name: f" [{', '.join(map(_figure, self.intervals[name]))}]" for name in _WITH_INTERVALS}
        return [_figure(values[name]) + bounds.get(name, "") for name in _SHOWN]


def _figure(value: float) -> str:
    return ("-" if round(value, 2) < 0 else "") + fraction(abs(value), 2)


def judge(system: System, sample: Sample, seed: int) -> Result:
    words = {word.wordform: _judge_word(system, word) for word in sample.scored}
    gold = gold_of(sample.scored)
    groups = {k: g for w in sample.scored for k, g in grouping(w, system.clusters[w.wordform]).items()}
    aris = np.array([words[word.wordform].ari for word in sample.homonyms])
    means = np.random.default_rng(seed).choice(aris, (BOOTSTRAP_ROUNDS, len(aris))).mean(axis=1)
    low, high = np.percentile(means, [2.5, 97.5]).tolist()
    bounds = intervals(gold, groups, whole=True, seed=seed) | {"ari": (low, high)}
    return Result(float(aris.mean()), score(gold, groups, whole=True), score(gold, groups), bounds, words)


def _judge_word(system: System, word: Word) -> WordResult:
    clusters = system.clusters[word.wordform]
    groups, (item,) = grouping(word, clusters), word.gold.items(whole=True)
    ari = float(_ari(word.groups, predicted(item, groups)))
    setting = system.settings.get(word.wordform, "")
    return WordResult(clusters, setting, ari, score(word.gold, groups, whole=True))
