"""All that a release knows of one wordform, as plain data, for the command line and the pages to render."""

from collections.abc import Sequence
from dataclasses import dataclass

from wn_homonymy.dictionaries.model import Etymology, Formation
from wn_homonymy.evidence import Alignment, EntryFacts
from wn_homonymy.languages import language
from wn_homonymy.layer import DEFAULT_VARIANT, OWN_SOURCE, Basis, Status, Variant
from wn_homonymy.projection import Group, Member, Word, project_word
from wn_homonymy.release import Release
from wn_homonymy.wordnets.model import Pos, Sense

# How a formation reads alone, and before the word or language that it came from.
_FORMATIONS: dict[str, tuple[str, str]] = {
    Formation.UNKNOWN: ("origin unknown", "origin uncertain, perhaps from"),
    Formation.TAKEN: ("inherited or borrowed", "from"),
    Formation.DERIVED: ("formed in English", "formed from"),
    Formation.CLIPPING: ("a clipping", "a clipping of"),
    Formation.ACRONYM: ("an acronym", "an acronym of"),
    Formation.NAME: ("from a name", "from a name:"),
    Formation.IMITATIVE: ("imitative", "imitative, from"),
}
_NO_FORMATION = ("no etymology found", "from")


@dataclass(frozen=True, slots=True)
class ExplainedSense:
    key: str
    id: str
    synset_id: str
    ili: str
    pos: Pos
    number: int
    gloss: str  # empty, as are examples and synonyms, when no base is at hand
    examples: tuple[str, ...]
    synonyms: tuple[str, ...]
    lexfile: str
    pronunciations: tuple[str, ...]
    # These two speak of the default variant, and are None in the others.
    confidence: float | None
    basis: Basis | None


@dataclass(frozen=True, slots=True)
class ExplainedLemma:
    id: str
    etymology: str  # a phrase: "from Old Norse banki"
    formation: str
    origin: str
    origin_code: str
    etymon: str
    origin_source: str
    status: Status
    provenance: str  # a phrase: "automatic", "reviewed, model-labelled"
    labeller_kind: str
    labeller: str
    reason: str
    pronunciations: tuple[str, ...]
    homonyms: tuple[str, ...]  # lemma ids
    senses: tuple[ExplainedSense, ...]

    @property
    def origin_authority(self) -> str:
        """`origin_source` for a reader, who would take "reviewer" for a person."""
        return "the review" if self.origin_source == OWN_SOURCE else self.origin_source


@dataclass(frozen=True, slots=True)
class Match:
    """A sense that is closer to this entry than to the dictionary's others."""

    key: str
    pos: Pos
    number: int
    lemma: str
    definition: str
    score: float | None  # None where there was no choice of entry
    runner_up: str
    runner_up_score: float | None


@dataclass(frozen=True, slots=True)
class ExplainedEntry:
    id: str
    etymology: str  # a phrase
    definitions: dict[Pos, int]
    continues: str
    matches: tuple[Match, ...]


@dataclass(frozen=True, slots=True)
class DictionaryEvidence:
    dictionary: str
    entries: tuple[ExplainedEntry, ...]  # none if the dictionary lacks the word


@dataclass(frozen=True, slots=True)
class Explanation:
    wordform: str
    variant: Variant
    homonymous: bool
    lemmas: tuple[ExplainedLemma, ...]
    uncovered: tuple[ExplainedSense, ...]  # the base's senses that the layer does not know
    evidence: tuple[DictionaryEvidence, ...]  # only with `why`


def explain(
    release: Release, senses: Sequence[Sense], variant: Variant = DEFAULT_VARIANT, *, why: bool = False
) -> Explanation:
    """Explain one wordform, given its senses in one base: `base.words[form]` or `release.senses(form)`."""
    trust_key = not any(sense.ili for sense in senses)
    word = project_word(release.layer, tuple(senses), variant, trust_key=trust_key)
    lemmas = tuple(_lemma(word, group) for group in word.groups)
    covered = {sense.id for lemma in lemmas for sense in lemma.senses}
    return Explanation(
        word.wordform,
        variant,
        any(lemma.homonyms for lemma in lemmas),
        lemmas,
        tuple(_sense(sense) for sense in senses if sense.id not in covered),
        _evidence(release, word) if why else (),
    )


def describe_origin(formation: str, source: str) -> str:
    """A formation and the language or word behind it, in words."""
    alone, leading = _FORMATIONS.get(formation, _NO_FORMATION)
    return f"{leading} {source}" if source else alone


def _lemma(word: Word, group: Group) -> ExplainedLemma:
    lemma = group.lemma
    senses = tuple(_placed_sense(member, lemma.variant) for member in group.members)
    return ExplainedLemma(
        id=lemma.id,
        etymology=describe_origin(lemma.formation, f"{lemma.origin} {lemma.etymon}".strip()),
        formation=lemma.formation,
        origin=lemma.origin,
        origin_code=lemma.origin_code,
        etymon=lemma.etymon,
        origin_source=lemma.origin_source,
        status=lemma.status,
        provenance=f"{lemma.status}, {lemma.labeller_kind}-labelled" if lemma.labeller_kind else lemma.status,
        labeller_kind=lemma.labeller_kind,
        labeller=lemma.labeller,
        reason=lemma.reason,
        pronunciations=tuple(dict.fromkeys(sound for sense in senses for sound in sense.pronunciations)),
        homonyms=tuple(other.lemma.id for other in word.homonyms(group)),
        senses=senses,
    )


def _placed_sense(member: Member, variant: Variant) -> ExplainedSense:
    if variant != DEFAULT_VARIANT:
        return _sense(member.sense)
    return _sense(member.sense, member.placement.confidence, member.placement.basis)


def _sense(s: Sense, confidence: float | None = None, basis: Basis | None = None) -> ExplainedSense:
    prose = s.gloss, s.examples, s.synonyms
    return ExplainedSense(
        s.key,
        s.id,
        s.synset_id,
        s.ili,
        s.pos,
        s.number,
        *prose,
        s.lexfile,
        s.pronunciations,
        confidence,
        basis,
    )


def _evidence(release: Release, word: Word) -> tuple[DictionaryEvidence, ...]:
    return tuple(
        DictionaryEvidence(file.stamp.name, _entries(word, file.words.get(word.wordform)))
        for file in release.evidence.dictionaries
    )


def _entries(word: Word, alignment: Alignment | None) -> tuple[ExplainedEntry, ...]:
    if alignment is None:
        return ()
    matches: dict[str, list[Match]] = {}
    for group in word.groups:
        for member in group.members:
            if candidates := alignment.candidates.get(member.placement.sense_key):
                best, *others = candidates
                rival = (others[0].entry, others[0].score) if others else ("", None)
                sense = member.sense
                match = Match(
                    sense.key, sense.pos, sense.number, group.lemma.id, best.definition, best.score, *rival
                )
                matches.setdefault(best.entry, []).append(match)
    return tuple(_entry(facts, matches.get(facts.id, ())) for facts in alignment.entries)


def _entry(facts: EntryFacts, matches: Sequence[Match]) -> ExplainedEntry:
    etymology = describe_origin(facts.etymology.formation, _sources(facts.etymology))
    return ExplainedEntry(facts.id, etymology, facts.definitions, facts.continues, tuple(matches))


def _sources(etymology: Etymology) -> str:
    parents = " and ".join(reference.wordform for reference in etymology.derived_from)
    origins = " or ".join(
        f"{found.name if (found := language(etymon.language)) else etymon.language} {etymon.form}".strip()
        for etymon in etymology.origins
    )
    return origins or parents if etymology.formation == Formation.TAKEN else parents or origins
