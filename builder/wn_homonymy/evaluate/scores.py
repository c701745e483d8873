"""How well a grouping of senses matches the gold: by sense, by pair of senses and by word."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import comb
from typing import NamedTuple, TypeAlias

import numpy as np

from wn_homonymy.evaluate.gold import Gold, Item
from wn_homonymy.support.partitions import Partition, matched, partition

Grouping: TypeAlias = Mapping[str, Hashable]  # each sense key's lemma

MEASURES = ("accuracy", *(f"{unit}_{x}" for unit in ("pair", "word") for x in ("precision", "recall", "f1")))
BOOTSTRAP_ROUNDS = 2000


class Scores(NamedTuple):
    """Counts, which add up over items, and the measures that follow from them."""

    items: int = 0
    senses: int = 0
    correct: int = 0  # senses in the right group, under the best one-to-one matching of groups
    gold_pairs: int = 0  # pairs of senses in different lemmas
    predicted_pairs: int = 0
    shared_pairs: int = 0
    gold_splits: int = 0  # items with more than one lemma
    predicted_splits: int = 0
    shared_splits: int = 0

    @property
    def accuracy(self) -> float:
        return _ratio(self.correct, self.senses)

    @property
    def pair_precision(self) -> float:
        return _ratio(self.shared_pairs, self.predicted_pairs)

    @property
    def pair_recall(self) -> float:
        return _ratio(self.shared_pairs, self.gold_pairs)

    @property
    def pair_f1(self) -> float:
        return _ratio(2 * self.shared_pairs, self.gold_pairs + self.predicted_pairs)

    @property
    def word_precision(self) -> float:
        return _ratio(self.shared_splits, self.predicted_splits)

    @property
    def word_recall(self) -> float:
        return _ratio(self.shared_splits, self.gold_splits)

    @property
    def word_f1(self) -> float:
        return _ratio(2 * self.shared_splits, self.gold_splits + self.predicted_splits)


def _ratio(part: int, whole: int) -> float:
    return part / whole if whole else 0.0


def score(gold: Gold, grouping: Grouping, *, whole: bool = False) -> Scores:
    """With `whole`, an item is a wordform in all its parts of speech."""
    return _total(_item_scores(item.groups, predicted(item, grouping)) for item in gold.items(whole=whole))


def intervals(
    gold: Gold, grouping: Grouping, *, whole: bool = False, seed: int = 0
) -> dict[str, tuple[float, float]]:
    """Each measure's 95% percentile interval, from resampling wordforms."""
    by_word = defaultdict(list)
    for item in gold.items(whole=whole):
        by_word[item.wordform].append(_item_scores(item.groups, predicted(item, grouping)))
    counts = np.array([_total(by_word[wordform]) for wordform in sorted(by_word)])
    random, size = np.random.default_rng(seed), len(counts)
    draws = (np.bincount(random.integers(size, size=size), minlength=size) for _ in range(BOOTSTRAP_ROUNDS))
    samples = [Scores(*(draw @ counts).tolist()) for draw in draws]
    bounds = np.percentile([[getattr(s, name) for name in MEASURES] for s in samples], [2.5, 97.5], axis=0)
    return {name: (low, high) for name, (low, high) in zip(MEASURES, bounds.T.tolist(), strict=True)}


def predicted(item: Item, grouping: Grouping) -> Partition:
    """The item's lemmas. A sense that the grouping lacks makes no split: it joins the largest."""
    lemmas = [grouping.get(key) for key in item.keys]
    if None in lemmas:
        sizes = Counter(lemma for lemma in lemmas if lemma is not None)
        largest = max(sizes, key=sizes.__getitem__, default=None)
        lemmas = [largest if lemma is None else lemma for lemma in lemmas]
    return partition(lemmas)


def verdicts(gold: Gold, grouping: Grouping, *, whole: bool = False) -> Iterator[tuple[str, bool]]:
    """Each scored sense's key, and whether accuracy counts it as right."""
    for item in gold.items(whole=whole):
        yield from zip(item.keys, matched(item.groups, predicted(item, grouping)), strict=True)


@dataclass(frozen=True, slots=True)
class FalseSplits:
    words: int  # that were checked
    split: tuple[str, ...]


def false_splits(gold: Gold, grouping: Grouping, homonyms: Iterable[str] = ()) -> FalseSplits:
    """Of the wordforms that the gold leaves whole and `homonyms` omits, those that the grouping splits."""
    items = gold.items()
    excused = {*homonyms, *(item.wordform for item in items if any(item.groups))}
    plain = [item for item in items if item.wordform not in excused]
    split = {item.wordform for item in plain if any(predicted(item, grouping))}
    return FalseSplits(len({item.wordform for item in plain}), tuple(sorted(split)))


@lru_cache(maxsize=1 << 16)
def _item_scores(gold: Partition, lemmas: Partition) -> Scores:
    pairs = comb(len(gold), 2)
    gold_pairs, predicted_pairs = pairs - _pairs_together(gold), pairs - _pairs_together(lemmas)
    apart_in_either = pairs - _pairs_together(zip(gold, lemmas, strict=True))
    shared_pairs = gold_pairs + predicted_pairs - apart_in_either
    splits = any(gold), any(lemmas), any(gold) and any(lemmas)
    return Scores(
        1, len(gold), sum(matched(gold, lemmas)), gold_pairs, predicted_pairs, shared_pairs, *splits
    )


def _pairs_together(groups: Iterable[Hashable]) -> int:
    return sum(comb(size, 2) for size in Counter(groups).values())


def _total(scores: Iterable[Scores]) -> Scores:
    return Scores(*map(sum, zip(*scores, strict=True)))
