"""The study from end to end: read, sample, embed, group and score."""

from collections.abc import Sequence

from wn_homonymy.core.layer import Placement
from wn_homonymy.core.sense import Base
from wn_homonymy.evaluate.gold import Gold, Label, read_gold
from wn_homonymy.evaluate.inputs import gold_base, gold_placements
from wn_homonymy.release import Release
from wn_homonymy.study import systems
from wn_homonymy.study.corpus import read_corpus
from wn_homonymy.study.embedding import TargetEncoder, sense_vectors
from wn_homonymy.study.output import Study
from wn_homonymy.study.results import judge
from wn_homonymy.study.settings import Inputs, Settings
from wn_homonymy.study.space import clouds
from wn_homonymy.study.words import LAYER, draw_sample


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
