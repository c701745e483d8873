"""The manifest's account of what a release was made from."""

from collections.abc import Mapping

from wn_homonymy.core.evidence import Evidence
from wn_homonymy.core.manifest import LICENSE, NOT_REDISTRIBUTABLE, DictionaryRecord, Manifest, WordnetRecord
from wn_homonymy.core.sense import Base
from wn_homonymy.core.variant import Variant
from wn_homonymy.pipeline.recipe import Recipe, WordnetSource


def describe(
    recipe: Recipe,
    variant: Variant,
    wordnets: Mapping[WordnetSource, Base],
    dictionaries: tuple[DictionaryRecord, ...],
    evidence: Evidence,
) -> Manifest:
    is_open = all(file.stamp.redistributable for file in evidence.dictionaries)
    return Manifest(
        version="",
        variant=variant,
        model=evidence.dictionaries[0].stamp.model,
        proximity=recipe.proximity,
        wordnets=tuple(
            WordnetRecord(x.lexicon, x.digest, s.how, len(x.words), sum(map(len, x.words.values())), s.credit)
            for s, x in wordnets.items()
        ),
        dictionaries=dictionaries,
        rdf_base=recipe.rdf_bases(list(wordnets.values()))[-1].lexicon.specifier,
        redistributable=is_open,
        license=LICENSE if is_open else NOT_REDISTRIBUTABLE,
    )
