"""Which words a study takes: homonyms, controls with as many senses, and more of both to tune on."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, cycle, islice, zip_longest
from random import Random

from wn_homonymy.evaluate.gold import Gold, Label
from wn_homonymy.study.corpus import Corpus
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.support.partitions import Partition, partition
from wn_homonymy.support.text import as_typed

log = logging.getLogger(__name__)

LAYER = "the layer"  # as a source of groups
FOLDS = 5
TUNING = 40  # words of each kind
MAX_SENSES = 200  # attested, of one word; the classifier's memory grows with their square


@dataclass(frozen=True)
class Word:
    wordform: str
    labels: Mapping[str, Label]  # its attested senses, by key
    source: str  # the name of the gold or layer that labels them

    @cached_property
    def groups(self) -> Partition:
        return partition(label.group for label in self.labels.values())

    @cached_property
    def gold(self) -> Gold:
        return gold_of([self])

    @property
    def names(self) -> list[str]:
        """What to call each group."""
        named = {x.group: x.guideword or f"group {x.group}" for x in self.labels.values()}
        return list(named.values())

    @property
    def is_homonym(self) -> bool:
        return any(self.groups)


@dataclass(frozen=True)
class Sample:
    homonyms: tuple[Word, ...]
    controls: tuple[Word, ...]
    tuning: tuple[Word, ...]  # never scored
    left_out: Mapping[str, str]  # words that were asked for, and why each is missing

    @property
    def scored(self) -> tuple[Word, ...]:
        return self.homonyms + self.controls

    @property
    def words(self) -> tuple[Word, ...]:
        return self.scored + self.tuning

    def folds(self) -> list[tuple[list[Word], list[Word]]]:
        """The words to learn from and the words to score. Each scored word is scored once."""
        folds = []
        for fold in range(min(FOLDS, len(self.scored))):
            others = [word for at, word in enumerate(self.scored) if at % FOLDS != fold]
            folds.append(([*others, *self.tuning], list(self.scored[fold::FOLDS])))
        return folds


def gold_of(words: Iterable[Word]) -> Gold:
    return Gold("study", "table", {key: label for word in words for key, label in word.labels.items()})


def attested(gold: Gold, corpus: Corpus) -> dict[str, Word]:
    """The gold's words, each with only the senses that the corpus has."""
    found: dict[str, dict[str, Label]] = defaultdict(dict)
    for key, label in gold.labels.items():
        if key in corpus.occurrences:
            found[label.wordform][key] = label
    if gold.source == "maudslay-teufel":  # Its groups never join parts of speech, so a word keeps only one.
        found = {wordform: _richest_pos(labels) for wordform, labels in found.items()}
    return {wordform: Word(wordform, found[wordform], gold.name) for wordform in sorted(found)}


def _richest_pos(labels: Mapping[str, Label]) -> dict[str, Label]:
    parts = ({k: v for k, v in labels.items() if v.pos == label.pos} for label in labels.values())
    return max(parts, key=lambda part: (len({label.group for label in part.values()}), len(part)))


def pick_homonyms(asked: Sequence[str], gold: Gold, corpus: Corpus) -> tuple[list[Word], dict[str, str]]:
    """The words attested in two or more groups, and why each of the others that were asked for is not."""
    words = attested(gold, corpus)
    wanted = dict.fromkeys(map(as_typed, asked)) or words
    reasons = {wordform: _why_not(wordform, words.get(wordform), gold, corpus) for wordform in wanted}
    homonyms = [words[wordform] for wordform, reason in reasons.items() if not reason]
    left_out = {wordform: reason for wordform, reason in reasons.items() if reason and asked}
    messages = [f"{wordform!r} {reason}" for wordform, reason in left_out.items()]
    if not homonyms:
        nothing = f"{corpus.name} attests no word in two groups of {gold.name}. Are both on one wordnet?"
        raise HomonymyError("\n".join(messages) or nothing)
    for message in messages:
        log.warning("Left out: %s", message)
    return homonyms, left_out


def _why_not(wordform: str, word: Word | None, gold: Gold, corpus: Corpus) -> str:
    if wordform not in gold.wordforms:
        return f"is unknown to {gold.name}. Name an uninflected single word that has two or more senses."
    if not word:
        return f"is never tagged in {corpus.name} with a sense that {gold.name} has."
    if not word.is_homonym:
        return f"has only one group of {gold.name} attested in {corpus.name}, and the study needs two."
    return f"has more than {MAX_SENSES} attested senses." if len(word.labels) > MAX_SENSES else ""


class Reserve:
    """The words not yet taken, from which each draw takes those most like the homonyms in size."""

    def __init__(self, homonyms: Sequence[Word], corpus: Corpus, seed: int) -> None:
        self._sizes = sorted((len(word.labels) for word in homonyms), reverse=True)
        self._taken = {word.wordform for word in homonyms}
        self._corpus, self._seed = corpus, seed

    def draw(self, gold: Gold, count: int, *, homonyms: bool, never: Iterable[str] = ()) -> list[Word]:
        barred, by_size = self._taken.union(never), defaultdict(list)
        words = list(attested(gold, self._corpus).values()) if count > 0 else []
        Random(self._seed).shuffle(words)
        for word in words:
            fits = word.is_homonym == homonyms and 2 <= len(word.labels) <= MAX_SENSES
            if fits and word.wordform not in barred:
                by_size[len(word.labels)].append(word)
        drawn = []
        for size in islice(cycle(self._sizes), max(0, min(count, sum(map(len, by_size.values()))))):
            _, nearest = min((abs(other - size), other) for other, left in by_size.items() if left)
            drawn.append(by_size[nearest].pop())
        self._taken.update(word.wordform for word in drawn)
        return drawn


def draw_sample(
    asked: Sequence[str],
    corpus: Corpus,
    *,
    gold: Gold,
    controls: Gold,
    layer: Gold,
    tuning: int | None,
    seed: int,
) -> Sample:
    """Where the gold runs out of controls, or leaves a fold nothing to learn from, the layer fills in."""
    homonyms, left_out = pick_homonyms(asked, gold, corpus)
    reserve = Reserve(homonyms, corpus, seed)
    never = () if controls is gold else [i.wordform for i in gold.items(whole=True) if any(i.groups)]
    plain = reserve.draw(controls, len(homonyms), homonyms=False, never=never)
    plain += reserve.draw(layer, len(homonyms) - len(plain), homonyms=False, never=gold.wordforms)
    kinds, count = [], TUNING if tuning is None else tuning
    for scored, source, split in (homonyms, gold, True), (plain, controls, False):
        more = reserve.draw(source, count, homonyms=split, never=() if split else never)
        lacking = min(2 * FOLDS, count) - len(scored) - len(more)
        kinds.append(more + reserve.draw(layer, lacking, homonyms=split, never=gold.wordforms))
    extra = _affordable(kinds, [*homonyms, *plain], corpus) if tuning is None else chain(*kinds)
    return Sample(tuple(homonyms), tuple(sorted(plain, key=lambda w: w.wordform)), tuple(extra), left_out)


def _affordable(kinds: Sequence[Sequence[Word]], scored: Sequence[Word], corpus: Corpus) -> list[Word]:
    """The rarest of each kind, up to a third of the scored words' occurrences, but no fewer than `FOLDS`.

    Words with as many senses as *light* are common ones, so eighty of them would take nearly all the time.
    """

    def cost(*words: Word | None) -> int:
        return sum(len(corpus.occurrences[key]) for word in words if word for key in word.labels)

    pairs = list(zip_longest(*(sorted(words, key=cost) for words in kinds)))
    budget = cost(*scored) / 3
    count = max(FOLDS, sum(total <= budget for total in accumulate(cost(*pair) for pair in pairs)))
    kept = {word.wordform for pair in pairs[:count] for word in pair if word}
    return [word for word in chain(*kinds) if word.wordform in kept]
