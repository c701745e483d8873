"""The study from end to end: read, sample, embed, group and score."""

from collections.abc import Sequence, Set

from wn_homonymy.core.sense import Base, in_papers_scope
from wn_homonymy.evaluate.gold import Gold, Label, read_gold
from wn_homonymy.evaluate.inputs import gold_base, gold_placements
from wn_homonymy.release import Release
from wn_homonymy.release.projection import project_word
from wn_homonymy.study import systems
from wn_homonymy.study.corpus import read_corpus
from wn_homonymy.study.embedding import TargetEncoder, sense_vectors
from wn_homonymy.study.output import Study
from wn_homonymy.study.results import judge
from wn_homonymy.study.settings import Inputs, Settings
from wn_homonymy.study.space import clouds
from wn_homonymy.study.words import LAYER, draw_sample, gold_of
from wn_homonymy.support.text import as_typed


def run(asked: Sequence[str], inputs: Inputs, settings: Settings) -> Study:
    corpus = read_corpus(inputs.corpus, inputs.keys)
    release = Release(inputs.release)
    base = gold_base(release.folder, str(inputs.wordnet or ""), glosses=True)
    gold, controls = (read_gold(path, base) if path else None for path in (inputs.gold, inputs.controls))
    tagged = (form for form, senses in base.words.items() if any(s.key in corpus.occurrences for s in senses))
    layer = _layer_as_gold(release, base, {*tagged, *map(as_typed, asked)})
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
    rows = gold_placements(release.layer, base, [gold_of(sample.scored)])
    compared = [
        *systems.baselines(sample),
        *systems.clusterers(sample, space),
        *systems.classifiers(sample, space),
        *(systems.layer_variants(sample, rows) if gold else ()),  # The layer is not scored against itself.
    ]
    results = {system.name: judge(system, sample, settings.seed) for system in compared}
    return Study(settings, corpus, base, sample, space, results)


def _layer_as_gold(release: Release, base: Base, wanted: Set[str]) -> Gold:
    """The release's default variant in the shape of gold data, for these words in the paper's scope."""
    scoped = (in_papers_scope(senses) for wordform, senses in base.words.items() if wordform in wanted)
    words = (project_word(release.layer, senses, release.manifest.variant) for senses in scoped if senses)
    lemmas = (lemma for word in words for lemma in word.lemmas)
    labels = {s.key: Label(s.wordform, s.pos, x.id, x.guideword) for x in lemmas for s in x.senses}
    return Gold(LAYER, "table", labels)
