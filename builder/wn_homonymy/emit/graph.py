"""The layer as an rdflib graph."""

from collections.abc import Collection

from rdflib import Graph

from wn_homonymy.core.sense import Base
from wn_homonymy.core.variant import Variant
from wn_homonymy.emit.iris import PREFIXES
from wn_homonymy.emit.rdf import layer_pieces
from wn_homonymy.emit.triples import to_bytes
from wn_homonymy.emit.turtle import parsed
from wn_homonymy.release import Release


def layer_graph(release: Release, wordnet: str | None, variant: Variant, wordforms: Collection[str]) -> Graph:
    """The triples of the dump; with `wordforms`, those of a dump that has no other words."""
    if wordforms:
        words = {form: senses for form in sorted(wordforms) if (senses := release.senses(form, wordnet))}
        base, retired = Base(release.lexicon(wordnet), words), []
    else:
        base, retired = release.base(wordnet), release.retired(variant)
    manifest = release.manifest
    pieces = layer_pieces(release.project(base, variant), manifest, manifest.base_iri, retired)
    graph = Graph(bind_namespaces="none")
    for prefix, namespace in PREFIXES.items():
        graph.bind(prefix, namespace)
    return graph.parse(data=to_bytes(parsed(pieces), ".nt"), format="nt")
