"""The study from end to end: read, sample, embed, group and score."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from wn_homonymy.core.layer import Placement
from wn_homonymy.core.sense import Base
from wn_homonymy.evaluate.gold import Gold, Label, read_gold
from wn_homonymy.evaluate.inputs import gold_base, gold_placements
from wn_homonymy.evaluate.layout import columns
from wn_homonymy.release import Release
from wn_homonymy.study import systems
from wn_homonymy.study.corpus import Corpus, read_corpus
from wn_homonymy.study.embedding import TargetEncoder, sense_vectors
from wn_homonymy.study.results import HEADINGS, Result, judge
from wn_homonymy.study.settings import Inputs, Settings
from wn_homonymy.study.space import Cloud, clouds
from wn_homonymy.study.words import Sample, Word, draw_sample

LAYER = "the layer"


@dataclass(frozen=True, repr=False)
class Study:
    settings: Settings
    corpus: Corpus
    base: Base
    sample: Sample
    clouds: Mapping[str, Cloud]  # by wordform
    results: Mapping[str, Result]  # by method

    def summary(self) -> list[str]:
        """What was studied, in a few sentences."""
        sample, settings = self.sample, self.settings
        occurrences = sum(sum(self.clouds[word.wordform].counts) for word in sample.scored)
        cap = f", at most {settings.cap} a sense" if settings.cap else ""
        lines = [
            f"Homonyms: {_describe(sample.homonyms)}. Controls: {_describe(sample.controls)}. "
            f"Only for tuning: {len(sample.tuning)}.",
            f"Corpus: {self.corpus.name}, {occurrences:,} occurrences{cap}. "
            f"Model: {settings.model}, {settings.window} tokens a side.",
        ]
        if sample.homonyms[0].source != LAYER and (own := sum(w.source == LAYER for w in sample.controls)):
            lines.append(f"The layer chose {own} of the controls, which flatters its own precision.")
        return lines

    def table(self) -> str:
        """The methods side by side."""
        return columns([HEADINGS, *([name, *result.cells()] for name, result in self.results.items())])

    def write(self, out: Path | str) -> Path:
        """Write the plots, the scores and the HTML report into a folder, and return the report's path."""
        from wn_homonymy.study.output import write_study

        return write_study(self, Path(out))


def _describe(words: Sequence[Word]) -> str:
    if not words:
        return "none"
    sources = " and ".join(dict.fromkeys(word.source for word in words))
    return f"{len(words)} from {sources}, {fmean(len(word.labels) for word in words):.1f} senses a word"


def run(asked: Sequence[str], inputs: Inputs, settings: Settings) -> Study:
    corpus = read_corpus(inputs.corpus, inputs.keys)
    release = Release(inputs.release)
    base = gold_base(release.folder, str(inputs.wordnet or ""), glosses=True)
    gold, controls = (read_gold(path, base) if path else None for path in (inputs.gold, inputs.controls))
    layer, rows = _layer_as_gold(release, base)
    truth = gold or layer
    sample = draw_sample(
        asked,
        corpus,
        gold=truth,
        controls=controls or truth,
        layer=layer,
        tuning=settings.tuning,
        seed=settings.seed,
    )
    systems.require_training_words(sample)

    keys = [key for word in sample.words for key in word.labels]
    vectors = sense_vectors(TargetEncoder(settings.model), corpus, keys, settings.window, settings.cap)
    space = clouds(sample.words, vectors, corpus, settings.cap)
    compared = [
        *systems.baselines(sample),
        *systems.clusterers(sample, space),
        *systems.classifiers(sample, space),
        *(systems.layer_variants(sample, rows) if gold else ()),  # The layer is not scored against itself.
    ]
    results = {system.name: judge(system, sample, settings.seed) for system in compared}
    return Study(settings, corpus, base, sample, space, results)


def _layer_as_gold(release: Release, base: Base) -> tuple[Gold, dict[str, Placement]]:
    """The release's default variant in the shape of gold data, and its rows under the keys of `base`."""
    lemmas = release.project(base).lemmas
    labels = {s.key: Label(s.wordform, s.pos, lemma.id) for lemma in lemmas for s in lemma.senses}
    gold = Gold(LAYER, "table", labels)
    return gold, gold_placements(release.layer, base, [gold])
