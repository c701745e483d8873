"""The groupings to compare. Whatever is tuned or trained never sees the word that it groups."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import numpy as np
from scipy.cluster.hierarchy import average, ward

from wn_homonymy.core.layer import Placement
from wn_homonymy.core.variant import Variant
from wn_homonymy.evaluate.scores import Scores, score
from wn_homonymy.study.classifier import cuts, train_pairs, train_words
from wn_homonymy.study.clustering import METHODS, Clusters, Setting, cut_into, sweep
from wn_homonymy.study.space import Cloud
from wn_homonymy.study.words import Sample, Word
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.support.partitions import partition
from wn_homonymy.support.progress import progress

S = TypeVar("S", bound=Hashable)

LAYER_VARIANTS: tuple[Variant, ...] = ("raw", "between_pos", "consensus", "curated")
_BASELINES: dict[str, Callable[[Word], Clusters]] = {
    "Never split": lambda word: (0,) * len(word.labels),
    "Every sense apart": lambda word: partition(word.labels),
    "By part of speech": lambda word: partition(label.pos for label in word.labels.values()),
}


@dataclass(frozen=True)
class System:
    name: str
    clusters: Mapping[str, Clusters]  # by wordform
    settings: Mapping[str, str] = field(default_factory=dict)  # what its fold chose for each wordform


def grouping(word: Word, clusters: Clusters) -> dict[str, int | None]:
    return dict(zip(word.labels, clusters, strict=True))


def require_training_words(sample: Sample) -> None:
    if not all(any(word.is_homonym for word in training) for training, _ in sample.folds()):
        raise HomonymyError(
            f"There is no homonym besides {sample.homonyms[0].wordform!r} to choose the settings on. "
            "Raise --tuning, or use a corpus that attests another word in two groups."
        )


def baselines(sample: Sample) -> list[System]:
    return [System(name, {w.wordform: rule(w) for w in sample.scored}) for name, rule in _BASELINES.items()]


def clusterers(sample: Sample, clouds: Mapping[str, Cloud]) -> Iterator[System]:
    options = {w.wordform: sweep(clouds[w.wordform].points) for w in progress(sample.words, "Clustering")}
    tuner = _Tuner(sample.words, options)
    goals = {method: ([s for s in tuner.settings if s.method == method], _pair_f1) for method in METHODS}
    goals["Any of them, tuned for words"] = tuner.settings, _words_right
    for name, (settings, goal) in goals.items():
        chosen: dict[str, Setting] = {}
        for training, held_out in sample.folds():
            chosen |= dict.fromkeys((w.wordform for w in held_out), tuner.best(training, settings, goal))
        clusters = {wordform: options[wordform][setting] for wordform, setting in chosen.items()}
        yield System(name, clusters, {wordform: str(setting) for wordform, setting in chosen.items()})
    told = {w.wordform: cut_into(ward(clouds[w.wordform].points), max(w.groups) + 1) for w in sample.scored}
    yield System("Ward, told how many groups", told)


def classifiers(sample: Sample, clouds: Mapping[str, Cloud]) -> list[System]:
    """The word classifier says only whether to split. The pair classifier then says where."""
    clusters: dict[str, dict[str, Clusters]] = defaultdict(dict)
    settings: dict[str, dict[str, str]] = defaultdict(dict)
    for training, held_out in progress(sample.folds(), "Training"):
        seen, unseen = ([clouds[word.wordform] for word in words] for words in (training, held_out))
        pairs, words = train_pairs(seen), train_words(seen)
        options = {w.wordform: cuts(apart) for w, apart in zip(training, pairs.chances(seen), strict=True)}
        tuner = _Tuner(training, options)
        threshold = tuner.best(training, tuner.settings, _pair_f1)
        for word, apart, (chance,) in zip(
            held_out, pairs.chances(unseen), words.chances(unseen), strict=True
        ):
            whole = (0,) * len(word.labels)
            clusters["Pair classifier"][word.wordform] = cuts(apart)[threshold]
            settings["Pair classifier"][word.wordform] = f"threshold {threshold:.2f}"
            clusters["Word classifier"][word.wordform] = (
                cut_into(average(apart), 2) if chance > 0.5 else whole
            )
            settings["Word classifier"][word.wordform] = f"P(homonym) {chance:.2f}"
    return [System(name, clusters[name], settings[name]) for name in clusters]


def layer_variants(sample: Sample, rows: Mapping[str, Placement]) -> Iterator[System]:
    def lemmas(word: Word, variant: Variant) -> Clusters:
        numbers = partition(rows[key].lemma_ids[variant] if key in rows else None for key in word.labels)
        return tuple(n if key in rows else None for key, n in zip(word.labels, numbers, strict=True))

    for variant in LAYER_VARIANTS:
        yield System(f"Layer: {variant}", {word.wordform: lemmas(word, variant) for word in sample.scored})


def _pair_f1(scores: Scores) -> float:
    return scores.pair_f1


def _words_right(scores: Scores) -> float:
    # Word F1 would reward splitting every word, since half of them are homonyms.
    return scores.items - scores.gold_splits - scores.predicted_splits + 2 * scores.shared_splits


class _Tuner(Generic[S]):
    """Scores each word once at each setting. The counts then add up over any set of words."""

    def __init__(self, words: Sequence[Word], options: Mapping[str, Mapping[S, Clusters]]) -> None:
        self.settings = list(options[words[0].wordform])
        self._counts = {}
        for word in words:
            found = options[word.wordform]
            scores = {
                each: score(word.gold, grouping(word, each), whole=True) for each in set(found.values())
            }
            self._counts[word.wordform] = np.array([scores[found[setting]] for setting in self.settings])

    def best(self, words: Sequence[Word], settings: Sequence[S], goal: Callable[[Scores], float]) -> S:
        """The middle one of the settings that do best."""
        totals = np.sum([self._counts[word.wordform] for word in words], axis=0).tolist()
        values = {setting: goal(Scores(*row)) for setting, row in zip(self.settings, totals, strict=True)}
        top = max(values[setting] for setting in settings)
        tied = [setting for setting in settings if values[setting] == top]
        return tied[len(tied) // 2]
