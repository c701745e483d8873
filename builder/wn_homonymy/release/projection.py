"""One variant of the layer as one base wordnet sees it. LMF, RDF and pages are all written from this."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import astuple, replace

from wn_homonymy.core.layer import Layer, recognise_all
from wn_homonymy.core.lemma import Lemma, PlacedSense
from wn_homonymy.core.manifest import LICENSE, Manifest
from wn_homonymy.core.sense import Base, Lexicon, Sense, in_papers_scope, is_stated
from wn_homonymy.core.variant import VARIANTS, Variant


@dataclass(frozen=True, slots=True)
class Word:
    wordform: str
    lemmas: tuple[Lemma, ...]  # each with those of its senses that the base has
    uncovered: tuple[PlacedSense, ...] = ()  # the base's senses that the layer does not know

    @property
    def homonymous(self) -> bool:
        return any(lemma.homonyms for lemma in self.lemmas)

    def homonyms(self, lemma: Lemma) -> list[Lemma]:
        return [other for other in self.lemmas if other.id in lemma.homonyms]


@dataclass(frozen=True)
class Projection:
    lexicon: Lexicon
    variant: Variant
    version: str
    credits: tuple[str, ...]
    words: tuple[Word, ...]
    uncovered: tuple[Sense, ...] = ()  # in scope, but unknown to the layer
    license: str = LICENSE
    layer: Layer = field(default_factory=lambda: Layer({}, {}), repr=False)  # for ancestors in no word here

    @property
    def lemmas(self) -> list[Lemma]:
        return [lemma for word in self.words for lemma in word.lemmas]

    @property
    def grouping(self) -> dict[str, str]:
        """The lemma id of each of the base's sense ids."""
        return {sense.id: lemma.id for lemma in self.lemmas for sense in lemma.senses}


def project_word(layer: Layer, senses: Sequence[Sense], variant: Variant) -> Word:
    """One wordform's senses in a base, under their lemmas."""
    wordform, rules = senses[0].wordform, VARIANTS[variant]
    senses = in_papers_scope(senses) if rules.is_papers else senses
    members: dict[str, list[PlacedSense]] = {}
    uncovered = []
    for sense, row in zip(senses, recognise_all(senses, layer.rows(wordform, variant)), strict=True):
        if row is None:
            uncovered.append(PlacedSense(*astuple(sense)))
        else:
            judged = (row.confidence, row.basis) if rules.is_reviewed else (None, None)
            cells: tuple[Any, ...] = *astuple(sense), row.sense_key, *judged
            members.setdefault(row.lemma_ids[variant], []).append(PlacedSense(*cells))
    known, scopes = layer.word(wordform, variant), {id: rules.scope(members[id][0].pos) for id in members}
    lemmas = (
        replace(
            known[id],
            senses=tuple(members[id]),
            homonyms=tuple(other for other in scopes if other != id and scopes[other] == scopes[id]),
        )
        for id in members
    )
    return Word(wordform, tuple(lemmas), tuple(uncovered))


def project(layer: Layer, base: Base, variant: Variant, manifest: Manifest) -> Projection:
    in_scope = in_papers_scope if VARIANTS[variant].is_papers else is_stated
    words = [project_word(layer, senses, variant) for senses in base.words.values() if in_scope(senses)]
    return Projection(
        base.lexicon,
        variant,
        manifest.version,
        manifest.credits,
        tuple(word for word in words if word.lemmas),
        tuple(sense for word in words for sense in word.uncovered),
        manifest.license,
        layer,
    )
