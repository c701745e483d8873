"""One variant of the layer as one base wordnet sees it. LMF, RDF and pages are all written from this."""

from dataclasses import dataclass

from wn_homonymy.errors import HomonymyError
from wn_homonymy.layer import Layer, Lemma, Placement, Variant, recognise
from wn_homonymy.manifest import LICENSE, Manifest
from wn_homonymy.wordnets.model import Base, Lexicon, Sense


@dataclass(frozen=True, slots=True)
class Member:
    sense: Sense
    placement: Placement


@dataclass(frozen=True, slots=True)
class Group:
    """A lemma with those of its senses that the base has. The first is its head."""

    lemma: Lemma
    members: tuple[Member, ...]


@dataclass(frozen=True, slots=True)
class Word:
    wordform: str
    groups: tuple[Group, ...]

    def homonyms(self, group: Group) -> tuple[Group, ...]:
        """The wordform's other lemmas. `within_pos` says nothing of those in another part of speech."""
        others = [other for other in self.groups if other.lemma.id != group.lemma.id]
        if group.lemma.variant == "within_pos":
            return tuple(
                other for other in others if other.members[0].sense.pos == group.members[0].sense.pos
            )
        return tuple(others)


@dataclass(frozen=True)
class Projection:
    lexicon: Lexicon
    variant: Variant
    version: str
    credits: tuple[str, ...]
    words: tuple[Word, ...]
    uncovered: tuple[Sense, ...] = ()  # in scope, but unknown to the layer
    license: str = LICENSE


def project_word(
    layer: Layer, senses: tuple[Sense, ...], variant: Variant, *, trust_key: bool = False
) -> Word:
    """One wordform's senses in a base, under their lemmas. Those that the layer lacks are left out."""
    wordform = senses[0].wordform
    rows = layer.placements.get(wordform, ())
    by_key = {row.sense_key: [row] for row in rows}
    members: dict[str, list[Member]] = {}
    for sense in senses:
        row = recognise(sense, by_key.get(sense.key, ()), trust_key=False)
        if row := row or recognise(sense, rows, trust_key=trust_key):
            members.setdefault(row.lemma_ids[variant], []).append(Member(sense, row))
    lemmas = {lemma.id: lemma for lemma in layer.lemmas.get(wordform, ()) if lemma.variant == variant}
    if missing := members.keys() - lemmas.keys():
        raise HomonymyError(f"layer.tsv names the {variant} lemma {min(missing)}, which lemmas.tsv lacks")
    return Word(wordform, tuple(Group(lemmas[id], tuple(found)) for id, found in members.items()))


def project(layer: Layer, base: Base, variant: Variant, manifest: Manifest) -> Projection:
    words = []
    uncovered: list[Sense] = []
    trust_key = not base.has_ilis
    for senses in base.words.values():
        word = project_word(layer, senses, variant, trust_key=trust_key)
        covered = {member.sense.id for group in word.groups for member in group.members}
        uncovered += (sense for sense in senses if sense.id not in covered)
        if word.groups:
            words.append(word)
    return Projection(
        base.lexicon,
        variant,
        manifest.version,
        manifest.credits,
        tuple(words),
        tuple(uncovered),
        manifest.license,
    )
