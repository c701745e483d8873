"""The RDF behind each page, as Turtle."""

import re
from functools import cached_property, lru_cache

from pyoxigraph import NamedNode, RdfFormat, parse

from wn_homonymy.emit.iris import ETYMONS, PREFIXES, PUBLIC_SYNSETS, SYNSETS
from wn_homonymy.emit.links import Links
from wn_homonymy.emit.rdf import dataset_triples, etymon_turtle, word_turtle
from wn_homonymy.emit.triples import describe, term, text, to_bytes
from wn_homonymy.release import Release
from wn_homonymy.view import View, ontology_triples
from wn_homonymy.web.catalogue import Catalogue

VOCABULARY = "ontology/"
_PREFIXES = PREFIXES | {"vann": "http://purl.org/vocab/vann/"}


class Documents:
    def __init__(self, view: View, catalogue: Catalogue, dumps: Release) -> None:
        self._view, self._catalogue, self._dumps = view, catalogue, dumps
        self._links = Links(view.release.layer, view.variant, catalogue.senses)
        # The wordnets whose synsets have IRIs of ours, in the dump or in SPARQL.
        self.own_synsets = [
            x for x in (view.iris, *view.other_wordnets) if x.lexicon.id not in PUBLIC_SYNSETS
        ]

    def word(self, wordform: str) -> bytes:
        iris, word = self._view.iris, self._catalogue.word(wordform)
        assert word
        turtle = word_turtle(word, iris, self._links, self._catalogue.retired.get(wordform, ()))
        for id in self._catalogue.elsewhere(wordform):
            note = "rdfs:comment", text(f"None of its senses is in {iris.lexicon.specifier}.", "en")
            triples = describe(NamedNode(iris.lemma(wordform, id)), ("dct:identifier", text(id)), note)
            turtle += to_bytes(triples, ".nt")
        return turtle

    def other(self, path: str) -> bytes:
        if path.startswith(ETYMONS):
            return etymon_turtle([x.etymon for x in self._catalogue.etymons[path]], self._view.iris)
        if path == VOCABULARY:
            return to_bytes(ontology_triples())
        return self._synsets if path == SYNSETS else self._dataset

    @cached_property
    def _synsets(self) -> bytes:
        return to_bytes(triple for iris in self.own_synsets for triple in self._view.synsets(iris))

    @cached_property
    def _dataset(self) -> bytes:
        iris, manifest = self._view.iris, self._dumps.manifest
        is_described = (iris.base_iri, iris.variant) == (manifest.base_iri, manifest.variant)
        metadata = (
            self._dumps.read("metadata.ttl") if is_described and "metadata.ttl" in manifest.files else b""
        )
        label = text(f"What {iris.lexicon.label} says of its synsets: a named graph in SPARQL", "en")
        triples = (
            *(quad.triple for quad in parse(metadata, RdfFormat.TURTLE)),
            *dataset_triples((x for word in self._catalogue.words for x in word.lemmas), manifest, iris),
            *describe(NamedNode(iris.context_graph), ("a", term("void:Dataset")), ("rdfs:label", label)),
        )
        return to_bytes(dict.fromkeys(triples))


def resources(turtle: bytes) -> dict[str, dict[str, list[object]]]:
    """The values of each IRI, by property, as `rdfs:label`."""
    found: dict[str, dict[str, list[object]]] = {}
    for subject, predicate, value in (
        (x.subject, x.predicate, x.object) for x in parse(turtle, RdfFormat.TURTLE)
    ):
        if isinstance(subject, NamedNode):
            found.setdefault(subject.value, {}).setdefault(short_name(predicate.value), []).append(value)
    return found


@lru_cache(256)
def short_name(iri: str) -> str:
    if licence := re.fullmatch(r"https://creativecommons.org/licenses/([a-z-]+)/([\d.]+)/?", iri):
        return f"CC {licence[1].upper()} {licence[2]}"
    names = (
        f"{prefix}:{iri.removeprefix(start)}" for prefix, start in _PREFIXES.items() if iri.startswith(start)
    )
    return next(names, iri)
