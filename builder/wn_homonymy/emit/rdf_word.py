"""What the RDF says about one wordform: its form, lemmas, entries and senses, and what they point to."""

from collections.abc import Iterable, Iterator
from functools import cache

from pyoxigraph import Literal, NamedNode, Triple

from wn_homonymy.core.ids import IdEvent
from wn_homonymy.core.lemma import Lemma, PlacedSense
from wn_homonymy.core.sense import POS_NAMES, Pos, Sense
from wn_homonymy.emit.iris import ILI, Iris, escape
from wn_homonymy.emit.triples import ENGLISH, describe, term, text
from wn_homonymy.languages import language_iri
from wn_homonymy.release.projection import Word

_AGENTS = {"model": "prov:SoftwareAgent", "human": "prov:Person"}


def own_triples(word: Word, iris: Iris) -> list[Triple]:
    """The triples that no other wordform shares. None of them depends on the release's version."""
    if not word.lemmas:
        return []
    label = Literal(word.wordform, language="en")
    senses = (sense for lemma in word.lemmas for sense in lemma.senses)
    sounds = sorted({sense.pronunciations for sense in senses if sense.pronunciations})
    spoken = {sound: NamedNode(iris.spoken_form(word.wordform, n)) for n, sound in enumerate(sounds, 1)}
    form = NamedNode(iris.form(word.wordform))
    triples = []
    for sound, node in {(): form, **spoken}.items():
        phonetic = (("ontolex:phoneticRep", text(each, "en-fonipa")) for each in dict.fromkeys(sound))
        triples += describe(node, ("a", term("ontolex:Form")), ("ontolex:writtenRep", label), *phonetic)

    entries = {lemma.id: _entries(lemma, iris) for lemma in word.lemmas}
    lexicon = NamedNode(iris.lime_lexicon)
    for lemma in word.lemmas:
        triples += _lemma_triples(lemma, label, entries[lemma.id].values(), iris)
        homographs = [entry for other in word.homonyms(lemma) for entry in entries[other.id].values()]
        for pos, entry in entries[lemma.id].items():
            members = [(NamedNode(iris.sense(m)), m) for m in lemma.senses if m.pos == pos]
            heard = dict.fromkeys(m.pronunciations for _, m in members)
            triples += describe(lexicon, ("lime:entry", entry))
            triples += describe(
                entry,
                ("a", term("ontolex:LexicalEntry")),
                ("rdfs:label", label),
                ("lime:language", ENGLISH),
                ("lexinfo:partOfSpeech", term(f"lexinfo:{POS_NAMES[pos]}")),
                ("ontolex:canonicalForm", form),
                *(("ontolex:lexicalForm", spoken.get(sound)) for sound in heard),
                *(("lexinfo:homograph", other) for other in homographs),
                *(("ontolex:sense", node) for node, _ in members),
            )
            for node, sense in members:
                triples += _sense_triples(node, sense, entry, iris)
    return triples


def _entries(lemma: Lemma, iris: Iris) -> dict[Pos, NamedNode]:
    parts = dict.fromkeys(sense.pos for sense in lemma.senses)
    return {pos: NamedNode(iris.entry(lemma.wordform, lemma.id, pos)) for pos in parts}


def _lemma_triples(lemma: Lemma, label: Literal, entries: Iterable[NamedNode], iris: Iris) -> list[Triple]:
    def part(name: str) -> NamedNode:
        return NamedNode(iris.lemma_part(lemma.wordform, lemma.id, name))

    node = NamedNode(iris.lemma(lemma.wordform, lemma.id))
    origin = _language(lemma.origin_code) if lemma.origin_code else part("origin") if lemma.origin else None
    dictionaries = dict.fromkeys(entry.partition(":")[0] for entry in lemma.entries)
    triples = describe(NamedNode(iris.lemma_list), ("lexicog:entry", node)) + describe(
        node,
        ("a", term("lexicog:Entry")),
        ("rdfs:label", label),
        ("dct:identifier", Literal(lemma.id)),
        ("wnh:variant", Literal(iris.variant)),
        ("wnh:status", Literal(lemma.status.value)),
        ("wnh:formation", text(lemma.formation)),
        ("wnh:origin", origin),
        ("wnh:originSource", text(lemma.origin_source)),
        ("ety:etymology", part("etymology") if lemma.etymon else None),
        *(("wnh:dictionaryEntry", Literal(entry)) for entry in dict.fromkeys(lemma.entries)),
        *(("prov:wasDerivedFrom", NamedNode(iris.dictionary(name))) for name in dictionaries),
        ("wnh:labellerKind", text(lemma.labeller_kind)),
        ("prov:wasAttributedTo", _labeller(lemma, iris) if lemma.labeller_kind else None),
        ("rdfs:comment", text(lemma.reason)),
        *(("lexicog:describes", entry) for entry in entries),
    )
    if lemma.origin and not lemma.origin_code:
        triples += _describe_language(part("origin"), lemma.origin)
    if lemma.etymon:
        etymon = part("etymon")
        triples += describe(part("etymology"), ("a", term("ety:Etymology")), ("ety:etymon", etymon))
        triples += describe(etymon, ("a", term("ety:Etymon")), ("rdfs:label", Literal(lemma.etymon)))
    return triples


def _sense_triples(node: NamedNode, sense: PlacedSense, entry: NamedNode, iris: Iris) -> list[Triple]:
    synset = NamedNode(iris.synset(sense.synset_id))
    confidence = sense.confidence
    return describe(
        node,
        ("a", term("ontolex:LexicalSense")),
        ("ontolex:isSenseOf", entry),
        ("ontolex:reference", synset),
        ("ontolex:isLexicalizedSenseOf", synset),
        ("wnh:senseKey", Literal(sense.key)),
        ("wnh:baseSenseId", Literal(sense.id)),
        ("wnh:basis", text(sense.basis or "")),
        ("wn:confidenceScore", None if confidence is None else _decimal(f"{confidence:.3f}")),
    )


def retired_triples(events: Iterable[IdEvent], iris: Iris) -> Iterator[Triple]:
    for event in events:
        successor = NamedNode(iris.lemma(event.wordform, event.successor)) if event.successor else None
        yield from describe(
            NamedNode(iris.lemma(event.wordform, event.lemma)),
            ("a", term("wnh:RetiredLemma")),
            ("rdfs:label", Literal(event.wordform, language="en")),
            ("dct:identifier", Literal(event.lemma)),
            ("wnh:variant", Literal(iris.variant)),
            ("owl:deprecated", Literal(True)),
            ("dct:isReplacedBy", successor),
        )


def synset_triples(senses: Iterable[Sense], iris: Iris) -> Iterator[Triple]:
    for sense in senses:
        yield from describe(
            NamedNode(iris.synset(sense.synset_id)),
            ("a", term("ontolex:LexicalConcept")),
            ("wn:ili", NamedNode(ILI + escape(sense.ili)) if sense.ili else None),
        )


def language_triples(lemmas: Iterable[Lemma]) -> Iterator[Triple]:
    names = {
        _language(lemma.origin_code): lemma.origin or lemma.origin_code
        for lemma in lemmas
        if lemma.origin_code
    }
    for language, name in names.items():
        yield from _describe_language(language, name)


def labeller_triples(lemmas: Iterable[Lemma], iris: Iris) -> Iterator[Triple]:
    for node, lemma in {_labeller(lemma, iris): lemma for lemma in lemmas if lemma.labeller_kind}.items():
        kind = term(_AGENTS.get(lemma.labeller_kind, "prov:Agent"))
        yield from describe(node, ("a", kind), ("rdfs:label", text(lemma.labeller or lemma.labeller_kind)))


def _describe_language(node: NamedNode, name: str) -> list[Triple]:
    return describe(node, ("a", term("dct:LinguisticSystem")), ("rdfs:label", Literal(name, language="en")))


def _labeller(lemma: Lemma, iris: Iris) -> NamedNode:
    return NamedNode(iris.labeller(lemma.labeller_kind, lemma.labeller))


@cache
def _language(code: str) -> NamedNode:
    return NamedNode(language_iri(code))


@cache
def _decimal(digits: str) -> Literal:
    return Literal(digits, datatype=term("xsd:decimal"))
