"""Writing the RDF, beside building the same graph in rdflib and serialising it.

Usage: bench_rdf.py [N [RELEASE]], to take every Nth wordform (20) of a release (the shipped one).
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import pyoxigraph
import rdflib
from harness import report, time_call

from wn_homonymy.emit.iris import PREFIXES, Iris
from wn_homonymy.emit.links import Links
from wn_homonymy.emit.rdf import layer_pieces, word_turtle, write_rdf
from wn_homonymy.emit.turtle import parsed
from wn_homonymy.release import Release


def sample(usual_step=20):
    release = Release(*sys.argv[2:3])
    projection = release.project()
    step = int(sys.argv[1]) if len(sys.argv) > 1 else usual_step
    return replace(projection, words=projection.words[::step]), release.manifest


def plain(term):
    if isinstance(term, pyoxigraph.NamedNode):
        return sys.intern(term.value)
    is_text = term.language or term.datatype.value.endswith("#string")
    return term.value, term.language, None if is_text else term.datatype.value


def with_rdflib(rows, path):
    graph = rdflib.Graph()
    for prefix, namespace in PREFIXES.items():
        graph.bind(prefix, namespace)
    for subject, predicate, value in rows:
        node = rdflib.URIRef(value) if isinstance(value, str) else rdflib.Literal(*value)
        graph.add((rdflib.URIRef(subject), rdflib.URIRef(predicate), node))
    graph.serialize(path, "turtle")


def main():
    projection, manifest = sample()
    home = manifest.base_iri
    iris, links = Iris(home, projection.lexicon, projection.variant), Links.within(projection)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "dump.ttl"
        ours = time_call(lambda: write_rdf(projection, manifest, path, base_iri=home))
        documents = time_call(lambda: sum(len(word_turtle(w, iris, links)) for w in projection.words))
        # rdflib is handed its strings ready made; our time includes working them out.
        rows = [tuple(map(plain, triple)) for triple in parsed(layer_pieces(projection, manifest, home))]
        theirs = time_call(lambda: with_rdflib(rows, path))
    report("Write the RDF as Turtle", ours, "rdflib", theirs, f"{len(rows):,} triples")
    report("One Turtle document a wordform", documents, note=f"{len(projection.words):,} documents")


if __name__ == "__main__":
    main()
