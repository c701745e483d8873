"""A projection as OntoLex RDF: the whole dump, or the same triples one document at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pyoxigraph import Literal, NamedNode, Triple

from wn_homonymy.core.ids import IdEvent
from wn_homonymy.core.lemma import Etymon, Lemma
from wn_homonymy.core.manifest import Manifest
from wn_homonymy.core.sense import Lexicon, Sense
from wn_homonymy.emit.iris import Iris, document_path, etymon_path
from wn_homonymy.emit.links import Links
from wn_homonymy.emit.rdf_descent import etymon_pieces, language_pieces
from wn_homonymy.emit.rdf_word import labeller_turtle, own_turtle, retired_turtle, synset_turtle
from wn_homonymy.emit.triples import ENGLISH, as_pieces, describe, link, term, text, write_turtle
from wn_homonymy.emit.turtle import document, parsed
from wn_homonymy.release.projection import Projection, Word


@dataclass(frozen=True)
class RdfCounts:
    """What one dump holds, for VoID and lime."""

    lexicon: Lexicon
    triples: int
    lemmas: int
    entries: int
    senses: int
    synsets: int
    ili_links: int


def write_rdf(
    projection: Projection, manifest: Manifest, path: Path, *, base_iri: str, retired: Sequence[IdEvent] = ()
) -> RdfCounts:
    """Write the dump as .ttl, .nt or .jsonld, each with or without .gz."""
    triples = write_turtle(layer_pieces(projection, manifest, base_iri, retired), path)
    lemmas = projection.lemmas
    synsets = _one_sense_a_synset(projection.words)
    return RdfCounts(
        projection.lexicon,
        triples,
        lemmas=len(lemmas),
        entries=sum(len({sense.pos for sense in lemma.senses}) for lemma in lemmas),
        senses=sum(len(lemma.senses) for lemma in lemmas),
        synsets=len(synsets),
        ili_links=sum(1 for sense in synsets if sense.ili),
    )


def layer_pieces(
    projection: Projection, manifest: Manifest, base_iri: str, retired: Sequence[IdEvent] = ()
) -> Iterator[str]:
    """Each triple of the dump, once."""
    iris, links = Iris(base_iri, projection.lexicon, projection.variant), Links.within(projection)
    yield from as_pieces(_lists(manifest, iris))
    yield from (own_turtle(word, iris, links) for word in projection.words)
    yield from retired_turtle(retired, iris)
    yield from _named(projection.words, iris, with_families=True)


def word_turtle(word: Word, iris: Iris, links: Links, retired: Sequence[IdEvent] = ()) -> bytes:
    """A wordform's document: its part of the dump, with the synsets, etymons and so on that it names.

    `retired` holds this wordform's retired ids. Where nothing else is left of it, pass `Word(wordform, ())`.
    """
    pieces = own_turtle(word, iris, links), *retired_turtle(retired, iris), *_named([word], iris)
    return document("".join(pieces), iris.base_iri, document_path(word.wordform))


def etymon_turtle(etymons: Sequence[Etymon], iris: Iris) -> bytes:
    """The document of the etymons that share an `etymon_path`."""
    pieces = *etymon_pieces(etymons, iris), *language_pieces((), etymons, with_families=True)
    return document("".join(pieces), iris.base_iri, etymon_path(etymons[0]))


def _named(words: Sequence[Word], iris: Iris, *, with_families: bool = False) -> Iterator[str]:
    lemmas = [lemma for word in words for lemma in word.lemmas]
    yield from synset_turtle(_one_sense_a_synset(words), iris)
    yield from etymon_pieces(steps := [step for lemma in lemmas for step in lemma.descent], iris)
    yield from language_pieces(lemmas, steps, with_families=with_families)
    yield from labeller_turtle(lemmas, iris)


def dataset_triples(lemmas: Iterable[Lemma], manifest: Manifest, iris: Iris) -> list[Triple]:
    """The part of the dump that is on the dataset's document. The lemmas give the labellers."""
    return [*_lists(manifest, iris), *parsed(labeller_turtle(lemmas, iris))]


def _lists(manifest: Manifest, iris: Iris) -> list[Triple]:
    """The lexicon and list of lemmas that the words belong to, and where they came from."""
    about_both = (
        ("wnh:variant", Literal(iris.variant)),
        ("dct:isPartOf", NamedNode(iris.dataset)),
        ("dct:license", link(manifest.license)),
        ("owl:versionInfo", text(manifest.version)),
        ("prov:wasGeneratedBy", NamedNode(iris.activity(manifest.version))),
    )
    return [
        *describe(
            NamedNode(iris.lime_lexicon),
            ("a", term("lime:Lexicon")),
            ("rdfs:label", text(f"Homonymy layer ({iris.variant}) for {iris.lexicon.label}", "en")),
            ("lime:language", ENGLISH),
            ("wnh:baseWordnet", NamedNode(iris.wordnet(iris.lexicon))),
            *about_both,
        ),
        *describe(
            NamedNode(iris.lemma_list),
            ("a", term("lexicog:LexicographicResource")),
            ("rdfs:label", text(f"Lemmas of the homonymy layer ({iris.variant})", "en")),
            ("dc:language", Literal("en")),  # lexicog requires this one, not dct:language
            *about_both,
        ),
        *provenance_triples(manifest, iris),
    ]


def provenance_triples(manifest: Manifest, iris: Iris) -> list[Triple]:
    """The dataset, the build that made it, and the wordnets and dictionaries that the build used."""
    sources = {
        iris.wordnet(w): (w.label, w.specifier, w.version, w.license, w.url)
        for w in (*(record.lexicon for record in manifest.wordnets), iris.lexicon)
    } | {
        iris.dictionary(d.name): (d.credit or d.name, d.name, d.version, d.license, d.url)
        for d in manifest.dictionaries
    }
    activity = NamedNode(iris.activity(manifest.version))
    triples = describe(
        NamedNode(iris.dataset),
        ("a", term("prov:Entity")),
        ("dct:title", text("WordNet homonymy layer", "en")),
        ("prov:wasGeneratedBy", activity),
    ) + describe(
        activity,
        ("a", term("prov:Activity")),
        ("rdfs:label", text(f"Build {manifest.version}", "en")),
        ("wnh:model", text(manifest.model)),
        *(("prov:used", NamedNode(source)) for source in sources),
    )
    for source, (label, identifier, version, license, url) in sources.items():
        triples += describe(
            NamedNode(source),
            ("a", term("prov:Entity")),
            ("rdfs:label", text(label or identifier)),
            ("dct:identifier", text(identifier)),
            ("owl:versionInfo", text(version)),
            ("dct:license" if isinstance(link(license), NamedNode) else "rdfs:comment", link(license)),
            ("rdfs:seeAlso", link(url)),
        )
    return triples


def _one_sense_a_synset(words: Iterable[Word]) -> list[Sense]:
    senses = (sense for word in words for lemma in word.lemmas for sense in lemma.senses)
    return list({sense.synset_id: sense for sense in senses}.values())
